//! One player's errors over many games, by phase and by opening.

use std::collections::BTreeSet;

use fallibility::{BLUNDER_LOSS, Phase};
use messages::Text;
use shogi::notation::move_text;
use shogi::{Color, Game};

use crate::findings::TURNING_POINT;
use crate::{Difficulty, Entry, Review, names};

/// How many of the avoidable mistakes are listed.
const LESSONS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The names in the records that matched.
    pub names: BTreeSet<String>,
    pub overall: Record,
    /// The most played first.
    pub openings: Vec<Opening>,
    /// The avoidable mistakes that cost most.
    pub lessons: Vec<Slip>,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub games: usize,
    pub wins: usize,
    pub losses: usize,
    pub all: Errors,
    pub opening: Errors,
    pub middle: Errors,
    pub endgame: Errors,
}

#[derive(Clone, Debug)]
pub struct Opening {
    pub id: String,
    pub name: Text,
    pub record: Record,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub moves: usize,
    pub total_loss: f64,
    /// The mistakes, blunders included.
    pub mistakes: usize,
    pub avoidable: usize,
    pub blunders: usize,
    /// The sum of the risks: the blunders that a player of the chosen level would have made.
    pub expected_blunders: f64,
    pub good_moves: usize,
}

#[derive(Clone, Debug)]
pub struct Slip {
    pub game: String,
    pub ply: usize,
    pub played: String,
    pub loss: f64,
    /// The chance of a move that holds.
    pub probability: f64,
    pub text: Text,
}

impl Profile {
    /// The side that `player` has, if it has just one. Spaces and case do not count, and a rank or
    /// a title may follow the name.
    pub fn side_of(game: &Game, player: &str) -> Option<Color> {
        let after = |side: Color| names::after_name(game.player(side)?, player);
        [str::is_empty, names::is_titles].into_iter().find_map(|fits| {
            let fits = |side: &Color| after(*side).is_some_and(|rest| fits(&rest));
            let sides: Vec<_> = Color::iter().filter(fits).collect();
            (sides.len() == 1).then(|| sides[0])
        })
    }

    pub fn add(&mut self, title: &str, game: &Game, review: &Review, side: Color) {
        self.names.extend(game.player(side).map(String::from));
        self.overall.add(game, review, side);
        let (id, name) = opening(&review.formations, side);
        let place = self.openings.iter().position(|known| known.id == id).unwrap_or_else(|| {
            self.openings.push(Opening { id, name, record: Record::default() });
            self.openings.len() - 1
        });
        self.openings[place].record.add(game, review, side);
        self.openings.sort_by(|a, b| b.record.games.cmp(&a.record.games).then(a.id.cmp(&b.id)));

        let own = review.entries.iter().filter(|entry| entry.mover == side);
        self.lessons.extend(own.filter_map(|entry| Slip::of(title, game, entry)));
        let toll = |slip: &Slip| slip.loss * slip.probability;
        self.lessons.sort_by(|a, b| toll(b).total_cmp(&toll(a)));
        self.lessons.truncate(LESSONS);
    }
}

/// The player's own opening, or else the game's handicap or family.
fn opening(report: &formations::Report, side: Color) -> (String, Text) {
    let own = if side == Color::Black { &report.black } else { &report.white };
    match &own.opening {
        Some(opening) => (opening.id.clone(), opening.name.clone()),
        None if report.sides == shogi::Sides::Handicap => {
            (report.handicap.map_or("handicap", |handicap| handicap.id).into(), report.kind_name())
        }
        None => (report.family.id().into(), report.kind_name()),
    }
}

/// The chance of a move that holds, at a turning point that was not hard to avoid.
fn avoidable(entry: &Entry) -> Option<f64> {
    let avoidance = entry.played.as_ref()?.avoidance?;
    (avoidance.difficulty() != Difficulty::Hard).then_some(avoidance.share)
}

impl Record {
    fn add(&mut self, game: &Game, review: &Review, side: Color) {
        self.games += 1;
        self.wins += usize::from(game.winner() == Some(side));
        self.losses += usize::from(game.winner() == Some(side.flip()));
        for entry in review.entries.iter().filter(|entry| entry.mover == side) {
            self.all.add(entry);
            match entry.phase {
                Phase::Opening => self.opening.add(entry),
                Phase::Middle => self.middle.add(entry),
                Phase::Endgame => self.endgame.add(entry),
            }
        }
    }

    /// In the order of [`Phase::ALL`].
    pub fn phases(&self) -> [Errors; 3] {
        [self.opening, self.middle, self.endgame]
    }
}

impl Errors {
    fn add(&mut self, entry: &Entry) {
        let Some(played) = &entry.played else { return };
        self.moves += 1;
        self.total_loss += played.loss;
        self.mistakes += usize::from(played.loss >= TURNING_POINT);
        self.avoidable += usize::from(avoidable(entry).is_some());
        self.blunders += usize::from(played.loss >= BLUNDER_LOSS);
        self.expected_blunders += entry.forecast.risk();
        self.good_moves += usize::from(played.credit.is_some());
    }
}

impl Slip {
    fn of(title: &str, game: &Game, entry: &Entry) -> Option<Self> {
        let (probability, played) = (avoidable(entry)?, entry.played.as_ref()?);
        let history = game.history(entry.ply - 1);
        Some(Self {
            game: title.to_owned(),
            ply: entry.ply,
            played: played.mv.to_usi(),
            loss: played.loss,
            probability,
            text: Text::from_fn(|lang| move_text(history.position(), played.mv, lang)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_with_its_title_but_not_within_another() {
        let side = |black: &str, white: &str, player| {
            let mut game = Game::new(shogi::Position::start());
            game.headers = vec![("先手".into(), black.into()), ("後手".into(), white.into())];
            Profile::side_of(&game, player)
        };
        assert_eq!(side("山田 太郎 三段", "山本花子", "山田太郎"), Some(Color::Black));
        assert_eq!(side("bobby", "Bob 2-dan", "bob"), Some(Color::White));
        assert_eq!(side("山田太郎", "山田", "山田"), Some(Color::White));
        assert_eq!(side("山田太郎", "山田花子", "山田"), None);
        assert_eq!(side("ann", "", " "), None);
        for other in ["森下卓", "森内俊之 九段", "森 雞二", "森一三段", "森田"] {
            assert_eq!(side(other, "森九段", "森"), Some(Color::White), "{other}");
        }
        for other in ["Иванов", "Иван Петров", "Иван2", "Иван_2d"] {
            assert_eq!(side(other, "ИВАН (1500)", "иван"), Some(Color::White), "{other}");
        }
        for own in ["藤井聡太竜王・名人", "藤井 聡太 七冠", "藤井聡太（女流二段）", "藤井聡太 15級"]
        {
            assert_eq!(side(own, "藤井猛 九段", "藤井聡太"), Some(Color::Black), "{own}");
        }
    }
}
