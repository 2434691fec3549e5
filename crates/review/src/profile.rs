//! One player's errors over many games.

use std::collections::{BTreeMap, BTreeSet};

use fallibility::Belief;
use messages::Text;
use shogi::{Color, Game};

use crate::performance::{Errors, Performance, Slip, TIMES_LEFT};
use crate::{ReasonKind, names};

/// How many of the avoidable mistakes are listed, how many things there are to practise, and how many
/// mistakes illustrate each.
const LESSONS: usize = 5;
const HABITS: usize = 3;
const EXAMPLES: usize = 3;
/// The games are cut into at most this many periods, of at least this many games.
const PERIODS: usize = 5;
const PERIOD_GAMES: usize = 5;
/// A forecast draws on at most this many of its player's earlier games.
const RECENT_GAMES: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The names in the records that matched.
    pub names: BTreeSet<String>,
    pub games: Vec<PlayedGame>,
}

#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub title: String,
    /// Its id, if it is in a library.
    pub id: Option<String>,
    /// As the record writes it.
    pub date: Option<String>,
    pub performance: Performance,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub games: usize,
    pub wins: usize,
    pub losses: usize,
    pub all: Errors,
    /// In the order of [`Phase::ALL`](fallibility::Phase::ALL).
    pub phases: [Errors; 3],
    /// In the order of [`TIMES_LEFT`].
    pub by_time: [Errors; TIMES_LEFT.len()],
    /// What the games together say of the player's strength.
    pub shown: Belief,
    /// The mean of the games' accuracies.
    pub accuracy: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Opening {
    pub id: String,
    pub name: Text,
    pub record: Record,
}

/// The mistakes that have one main reason.
#[derive(Clone, Debug)]
pub struct ReasonCount {
    pub kind: ReasonKind,
    pub mistakes: usize,
    pub avoidable: usize,
    pub total_loss: f64,
}

/// The mates of one length that the player had.
#[derive(Clone, Copy, Debug)]
pub struct MateCount {
    /// `None` for those whose length is not established.
    pub plies: Option<usize>,
    pub chances: usize,
    pub missed: usize,
}

pub type Example<'a> = (&'a PlayedGame, &'a Slip);

impl Profile {
    /// The side that `player` has, if it has just one. Spaces and case do not count, and a rank or
    /// a title may follow the name.
    pub fn side_of(game: &Game, player: &str) -> Option<Color> {
        Self::side_among([Color::Black, Color::White].map(|side| game.player(side)), player)
    }

    /// The same, from Black's name and White's.
    pub fn side_among(players: [Option<&str>; 2], player: &str) -> Option<Color> {
        let after = |side: Color| names::after_name(players[side.to_index()]?, player);
        [str::is_empty, names::is_titles].into_iter().find_map(|fits| {
            let fits = |side: &Color| after(*side).is_some_and(|rest| fits(&rest));
            let sides: Vec<_> = Color::iter().filter(fits).collect();
            (sides.len() == 1).then(|| sides[0])
        })
    }

    /// What the latest of these games say of the player, leaving out any dated after `date`.
    pub fn before(&self, date: Option<&str>) -> Belief {
        let limit = date.and_then(day).map(|day| day.0);
        let is_earlier = |game: &&PlayedGame| {
            game.day().zip(limit.as_ref()).is_none_or(|((own, _), limit)| own <= *limit)
        };
        let mut games: Vec<_> = self.games.iter().filter(is_earlier).collect();
        games.sort_by_key(|game| game.day().map(|day| day.0));
        Record::of(games.into_iter().rev().take(RECENT_GAMES)).shown
    }

    pub fn overall(&self) -> Record {
        Record::of(&self.games)
    }

    /// By the player's own opening, the most played first.
    pub fn openings(&self) -> Vec<Opening> {
        self.grouped(|game| &game.opening)
    }

    /// The same by the opponent's.
    pub fn opponents_openings(&self) -> Vec<Opening> {
        self.grouped(|game| &game.against)
    }

    fn grouped(&self, opening: fn(&Performance) -> &(String, Text)) -> Vec<Opening> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for game in &self.games {
            groups.entry(opening(&game.performance)).or_default().push(game);
        }
        let group = |((id, name), games): (&(String, Text), Vec<_>)| Opening {
            id: id.clone(),
            name: name.clone(),
            record: Record::of(games),
        };
        let mut openings: Vec<_> = groups.into_iter().map(group).collect();
        openings.sort_by_key(|opening| std::cmp::Reverse(opening.record.games));
        openings
    }

    /// Runs of games from the earliest to the latest, each with its first and last date. There are
    /// none unless enough games have dates that begin with a year.
    pub fn periods(&self) -> Vec<([&str; 2], Record)> {
        let mut dated: Vec<_> = self.games.iter().filter_map(|it| Some((it.day()?, it))).collect();
        dated.sort_by(|a, b| a.0.cmp(&b.0));
        let count = PERIODS.min(dated.len() / PERIOD_GAMES);
        let period = |index: usize| {
            let games = &dated[index * dated.len() / count..(index + 1) * dated.len() / count];
            let ends = [&games[0], &games[games.len() - 1]].map(|((_, text), _)| *text);
            (ends, Record::of(games.iter().map(|(_, game)| *game)))
        };
        (0..count).filter(|_| count > 1).map(period).collect()
    }

    fn mistakes(&self) -> impl Iterator<Item = Example<'_>> {
        self.games
            .iter()
            .flat_map(|game| game.performance.mistakes.iter().map(move |it| (game, it)))
    }

    /// The avoidable mistakes, those most worth avoiding first.
    fn avoidable(&self) -> Vec<Example<'_>> {
        let mut found: Vec<_> =
            self.mistakes().filter_map(|it| Some((it.1.avoidable_loss()?, it))).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, example)| example).collect()
    }

    pub fn lessons(&self) -> Vec<Example<'_>> {
        self.avoidable().into_iter().take(LESSONS).collect()
    }

    /// The costliest first.
    pub fn reasons(&self) -> Vec<ReasonCount> {
        let mut counts = BTreeMap::new();
        for (_, slip) in self.mistakes() {
            let none =
                ReasonCount { kind: slip.reason, mistakes: 0, avoidable: 0, total_loss: 0.0 };
            let count = counts.entry(slip.reason).or_insert(none);
            count.mistakes += 1;
            count.avoidable += usize::from(slip.probability.is_some());
            count.total_loss += slip.loss;
        }
        let mut counts: Vec<_> = counts.into_values().collect();
        counts.sort_by(|a, b| b.total_loss.total_cmp(&a.total_loss));
        counts
    }

    /// The things to practise, each with the mistakes that show it best.
    pub fn habits(&self) -> Vec<(ReasonKind, Vec<Example<'_>>)> {
        let mut avoidable = self.avoidable();
        avoidable.retain(|(_, slip)| slip.is_within_reach);
        let worths = avoidable.iter().filter_map(|(_, it)| Some((it.reason, it.avoidable_loss()?)));
        let habit = |kind| {
            let alike = avoidable.iter().copied().filter(|(_, slip)| slip.reason == kind);
            (kind, alike.take(EXAMPLES).collect())
        };
        ReasonKind::to_practise(worths).into_iter().take(HABITS).map(habit).collect()
    }

    /// The shortest first.
    pub fn mates(&self) -> Vec<MateCount> {
        let mut counts = BTreeMap::new();
        for mate in self.games.iter().flat_map(|game| &game.performance.mates) {
            let none = MateCount { plies: mate.plies, chances: 0, missed: 0 };
            let count = counts.entry(mate.plies.unwrap_or(usize::MAX)).or_insert(none);
            count.chances += 1;
            count.missed += usize::from(mate.missed);
        }
        counts.into_values().collect()
    }
}

impl PlayedGame {
    fn day(&self) -> Option<(Vec<u32>, &str)> {
        day(self.date.as_deref()?)
    }
}

/// The numbers in a date, to sort by; and the date without its time of day.
pub fn day(date: &str) -> Option<(Vec<u32>, &str)> {
    let numbers = date.split(|sign: char| !sign.is_ascii_digit());
    let numbers: Vec<u32> = numbers.filter_map(|number| number.parse().ok()).collect();
    let day = date.split([' ', 'T', '(']).next()?;
    (*numbers.first()? >= 1000).then_some((numbers, day))
}

impl Record {
    fn of<'a>(games: impl IntoIterator<Item = &'a PlayedGame>) -> Self {
        let mut record = Self::default();
        let (mut accuracies, mut all_shown) = (Vec::new(), Vec::new());
        for performance in games.into_iter().map(|game| &game.performance) {
            let Performance { won, phases, by_time, shown, accuracy, .. } = performance;
            all_shown.push(*shown);
            accuracies.extend(*accuracy);
            record.by_time.iter_mut().zip(by_time).for_each(|(sum, &errors)| *sum += errors);
            record.games += 1;
            record.wins += usize::from(*won == Some(true));
            record.losses += usize::from(*won == Some(false));
            for (sum, &errors) in record.phases.iter_mut().zip(phases) {
                *sum += errors;
                record.all += errors;
            }
        }
        record.shown = Belief::pooled(all_shown);
        let count = accuracies.len() as f64;
        record.accuracy = (count > 0.0).then(|| accuracies.iter().sum::<f64>() / count);
        record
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
