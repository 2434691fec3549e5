//! A review, as plain data.

use fallibility::{Conditions, Judgement, MISTAKE, Variables};
use intuition::{Guess, Level};
use shogi::{Color, Move, Score};

/// The least loss of win rate that makes a turning point, and the least that is called a mistake.
pub const TURNING_POINT: f64 = 0.15;
const SLIP: f64 = 0.08;
/// A mistake is easy to avoid if at least the first share of players would find a move that holds,
/// and hard if less than the second would.
const EASY_SHARE: f64 = 0.4;
const HARD_SHARE: f64 = 0.15;

#[derive(Clone, Debug)]
pub struct Review {
    pub method: Method,
    /// The position before each move, and then the last position.
    pub entries: Vec<Entry>,
    pub formations: formations::Report,
}

/// How a review was made.
#[derive(Clone, Debug)]
pub struct Method {
    pub level: Level,
    pub used: Conditions,
    /// What the risk model was fitted to.
    pub fitted_to: Conditions,
}

/// One position, from the mover's side.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The number of the move to be played, from 1 at the record's start.
    pub ply: usize,
    pub mover: Color,
    /// May come from a deeper search that later moves prompted.
    pub judgement: Judgement,
    /// The chance that a person plays its best move.
    pub best_probability: f64,
    /// The forecasts, which know nothing of this move or later ones.
    pub risk: f64,
    pub variables: Option<Variables>,
    pub human: Vec<Guess>,
    pub mates: tsume::Moment,
    pub played: Option<Played>,
}

#[derive(Clone, Debug)]
pub struct Played {
    pub mv: Move,
    pub probability: f64,
    pub loss: f64,
    /// Given for turning points.
    pub avoidance: Option<Avoidance>,
}

/// Whether people would have kept clear of a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Avoidance {
    /// The chance of a move that loses less than half as much, among the best and the likeliest.
    pub share: f64,
}

/// A move that could be played, and where it leads.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub probability: f64,
    /// For the player who makes it.
    pub score: Score,
    /// The move, and the best play after it.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Moderate,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Slip,
    Mistake,
    Blunder,
}

impl Entry {
    pub fn win_rate(&self) -> f64 {
        self.judgement.score.win_rate().fraction()
    }

    pub fn black_win_rate(&self) -> f64 {
        if self.mover == Color::Black { self.win_rate() } else { 1.0 - self.win_rate() }
    }

    /// Whether the best thing to do is to declare an entering-king win.
    pub fn declares(&self) -> bool {
        self.judgement.line.is_empty() && self.judgement.score == Score::mate_in(1)
    }
}

impl Played {
    pub fn severity(&self) -> Option<Severity> {
        let grades = [
            (MISTAKE, Severity::Blunder),
            (TURNING_POINT, Severity::Mistake),
            (SLIP, Severity::Slip),
        ];
        grades.into_iter().find(|(least, _)| self.loss >= *least).map(|(_, severity)| severity)
    }
}

impl Avoidance {
    pub fn difficulty(self) -> Difficulty {
        match self.share {
            EASY_SHARE.. => Difficulty::Easy,
            HARD_SHARE.. => Difficulty::Moderate,
            _ => Difficulty::Hard,
        }
    }
}
