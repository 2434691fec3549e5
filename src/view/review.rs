//! A review's figures and sentences, position by position.

use fallibility::{PlayerLevel, Rank};
use messages::{Text, message};
use review::render::sentences::{self, LINE_MOVES};
use review::{CHART_RANKS, Entry, Review};
use serde::{Deserialize, Serialize};
use shogi::{Game, Position};

use super::{Frame, line, move_name};
use crate::review::{Lesson, ReasonKind, Severity};
use crate::trial::Baseline;
use crate::{Level, Side};

/// A whole review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewView {
    /// Professional or amateur, whichever is nearer to the players that the forecasts are for.
    pub level: Level,
    /// The position before each move, and then the last position.
    pub entries: Vec<EntryView>,
    /// The key moments, in the order of the game.
    pub moments: Vec<MomentView>,
    /// How the figures were made.
    pub method: Vec<Text>,
    /// The game in a few sentences. A review that an earlier release stored has none.
    #[serde(default)]
    pub story: Vec<Text>,
    /// What each side should work on.
    #[serde(default)]
    pub advice: Vec<Text>,
    /// Each side's strength and accuracy, in a sentence.
    #[serde(default)]
    pub assessments: Vec<Text>,
}

/// One position's figures, from the mover's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EntryView {
    /// The number of the move to be played, from 1.
    pub ply: usize,
    /// The side to move.
    pub mover: Side,
    /// The chance of winning with an engine's play.
    pub win_rate: f64,
    /// The chance of winning when people play on.
    pub practical_win_rate: f64,
    /// The chance of losing 0.3 or more on this move.
    pub risk: f64,
    /// The engine's line as far as it can be trusted, or the whole of a mate.
    pub line: Vec<Frame>,
    /// The chance that a person thinks first of the engine's move.
    pub best_probability: f64,
    /// The moves that people think of first, likeliest first.
    pub human: Vec<CandidateView>,
    /// What this player is expected to do. A review that an earlier release stored lacks it.
    pub forecast: Option<PlayerForecastView>,
    /// The verdict on the move played, once there is one.
    pub played: Option<PlayedView>,
    /// What there is to say here of a turning point, a change in the engine's opinion, a mate or a threat.
    pub notes: Vec<Text>,
}

/// What the player model says of one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayerForecastView {
    /// Who it is for, such as "3 kyu players".
    pub players: Text,
    /// Their strength, as in [`Strength`](crate::review::Strength).
    pub strength: f64,
    /// Whether that rests on the game so far, and so may differ from what the whole game shows.
    #[serde(default)]
    pub provisional: bool,
    /// The chance that they lose 0.05 or more on this move.
    pub hardness: f64,
    /// What they play after thinking, likeliest first; and the engine's move and the one played.
    pub choices: Vec<CandidateView>,
    /// The chief moves' chances at other strengths.
    pub by_rank: Vec<CurveView>,
}

/// How one move's chance changes with the player's strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CurveView {
    /// The move.
    #[serde(rename = "move")]
    pub usi: String,
    /// The move as players write it.
    pub text: Text,
    /// Pairs of a strength and the chance, from 10 kyu to professional.
    pub chances: Vec<(f64, f64)>,
}

impl PlayerForecastView {
    fn new(entry: &Entry, position: &Position) -> Self {
        let choice = |mv: shogi::Move| CandidateView {
            usi: mv.to_usi(),
            text: move_name(position, mv),
            probability: entry.chance(mv),
        };
        let point = |(rank, chance): (Rank, f64)| (rank.strength(), (chance * 1e3).round() / 1e3);
        let curve = |&(mv, chances): &(shogi::Move, _)| CurveView {
            usi: mv.to_usi(),
            text: move_name(position, mv),
            chances: std::iter::zip::<_, [f64; _]>(CHART_RANKS, chances).map(point).collect(),
        };
        let named: Vec<_> = entry.named_moves().collect();
        Self {
            players: entry.players().into(),
            strength: entry.situation.strengths[0],
            provisional: entry.level == PlayerLevel::Auto,
            hardness: entry.forecast.hardness,
            choices: entry.likeliest_and(entry.listed, &named).into_iter().map(choice).collect(),
            by_rank: entry.by_rank.iter().map(curve).collect(),
        }
    }
}

/// A move that a person might play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CandidateView {
    /// The move.
    #[serde(rename = "move")]
    pub usi: String,
    /// The move as players write it.
    pub text: Text,
    /// Its chance.
    pub probability: f64,
}

/// The verdict on the move played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayedView {
    /// The chance that a person thinks first of it.
    pub probability: f64,
    /// The win rate that it gave up.
    pub loss: f64,
    /// What such a loss is called, if it is 0.08 or more.
    pub severity: Option<Severity>,
    /// Why it was bad, the main reason first.
    #[serde(default)]
    pub reasons: Vec<ReasonView>,
    /// The tesuji that it is, if it is a good move.
    pub tesuji: Option<Text>,
}

/// A reason, to step through and to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReasonView {
    /// What it is.
    pub kind: ReasonKind,
    /// Its name.
    pub name: Text,
    /// Its moves from the position before the mistake. Unless it was missed, the mistake comes first.
    pub line: Vec<Frame>,
    /// The attacking piece's square, and then those of its targets.
    pub squares: Vec<String>,
    /// The `squares` are those of the position after this many moves of the `line`.
    pub shown_after: usize,
}

impl ReasonView {
    pub(crate) fn all(entry: &Entry, position: &Position) -> Vec<Self> {
        let view = |reason: &review::Reason| {
            let mistake = entry.played.as_ref().filter(|_| !reason.kind.is_missed());
            let moves: Vec<_> =
                mistake.map(|it| it.mv).into_iter().chain(reason.moves.clone()).collect();
            Self {
                kind: ReasonKind::of(reason.kind),
                name: reason.kind.name().into(),
                line: line(position, &moves),
                squares: reason.squares.iter().map(ToString::to_string).collect(),
                shown_after: reason.shown_after + usize::from(mistake.is_some()),
            }
        };
        entry.diagnosis.reasons.iter().map(view).collect()
    }
}

/// A key moment, with what a coach would say of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MomentView {
    /// The move's number.
    pub ply: usize,
    /// What it has to teach.
    pub kind: Lesson,
    /// The lesson in words.
    pub sentences: Vec<Text>,
}

impl ReviewView {
    /// What this review says of the position before move `ply`, to judge other moves against.
    pub fn baseline(&self, ply: usize) -> Option<Baseline> {
        let of = |entry: &EntryView| {
            let line = entry.line.iter().filter_map(|frame| frame.usi.clone());
            Baseline::new(entry.win_rate, line.collect())
        };
        let next = self.entries.get(ply).map(of).map(Box::new);
        Some(Baseline { next, ..of(self.entries.get(ply.checked_sub(1)?)?) })
    }

    pub(crate) fn new(game: &Game, review: &Review) -> Self {
        let (level, mut entries, mut moments) =
            (Level::of(review.method.level()), Vec::new(), Vec::new());
        sentences::walk(game.start(), &review.entries, |entry, position| {
            entries.push(EntryView::new(entry, position));
            for &moment in review.key_moments.iter().filter(|moment| moment.ply == entry.ply) {
                let sentences =
                    Text::all_from_fn(|lang| sentences::key_moment(review, moment, position, lang));
                moments.push(MomentView {
                    ply: moment.ply,
                    kind: Lesson::of(moment.kind),
                    sentences,
                });
            }
        });
        Self {
            level,
            entries,
            moments,
            method: Text::all(sentences::method(&review.method)),
            story: Text::all_from_fn(|lang| sentences::story(game, review, lang)),
            assessments: Text::all(sentences::assessments(review)),
            advice: Text::all(sentences::advice(review)),
        }
    }
}

impl EntryView {
    pub(crate) fn new(entry: &Entry, position: &Position) -> Self {
        let human = entry.human.iter().map(|human| CandidateView {
            usi: human.mv.to_usi(),
            text: move_name(position, human.mv),
            probability: human.probability,
        });
        // What became of a mate can be told only once the move played has been judged.
        let is_settled = entry.played.is_some() || entry.mates.fate.is_none();
        let notes = Text::all_from_fn(|lang| {
            let mut notes = sentences::turning_point(entry, position, lang);
            notes.extend(sentences::overturn(entry).filter(|_| notes.is_empty()));
            notes.extend(sentences::revision(entry));
            notes.extend(sentences::tesuji(entry, position, lang));
            notes.extend(sentences::mate(entry, position, lang).filter(|_| is_settled));
            notes.extend(sentences::threat(entry, position, lang));
            notes.extend(entry.declares().then(|| message!("explain.declare")));
            notes
        });
        Self {
            ply: entry.ply,
            mover: Side::of(entry.mover),
            win_rate: entry.win_rate(),
            practical_win_rate: entry.forecast.practical_win_rate,
            risk: entry.forecast.risk(),
            line: best_line(entry, position),
            best_probability: entry.best_probability,
            human: human.collect(),
            forecast: entry.variables.map(|_| PlayerForecastView::new(entry, position)),
            played: entry.played.as_ref().map(|played| PlayedView {
                probability: played.probability,
                loss: played.loss,
                severity: played.severity().map(Severity::of),
                reasons: ReasonView::all(entry, position),
                tesuji: sentences::tesuji_names(entry).map(Text::from),
            }),
            notes,
        }
    }
}

/// An engine's line as far as it can be trusted, or the whole of a mate.
pub(crate) fn best_line(entry: &Entry, position: &Position) -> Vec<Frame> {
    let moves = &entry.judgement.line;
    let shown = if entry.mates.mate.is_some() { moves.len() } else { LINE_MOVES };
    line(position, &moves[..moves.len().min(shown)])
}
