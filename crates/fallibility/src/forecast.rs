//! What is expected of one player in one position. It knows nothing of the move played or of later
//! ones.

use shogi::Move;

use crate::player::Options;
use crate::{Clock, Reading};

/// Who is to move, and with how much time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Situation {
    /// The mover's strength, and the opponent's.
    pub strengths: [f64; 2],
    pub clock: Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The chance of losing each of [`LOSSES`](crate::LOSSES), or more, on this move.
    pub risks: [f64; 3],
    /// The chance of losing 0.05 or more.
    pub hardness: f64,
    /// The chance of a blunder by the paper's variables.
    pub paper_risk: f64,
    /// The mover's chance of winning when these players play on.
    pub practical_win_rate: f64,
}

/// A move that a player might make after thinking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub mv: Move,
    pub probability: f64,
    /// The win rate that it is expected to give up.
    pub loss: f64,
}

impl Forecast {
    /// The chance of a [`BLUNDER_LOSS`](crate::BLUNDER_LOSS).
    pub fn risk(&self) -> f64 {
        self.risks[1]
    }
}

impl Choice {
    /// Every legal move, likeliest first.
    pub fn all(reading: &Reading, options: &Options, strength: f64) -> Vec<Self> {
        let places = 0..options.outputs.len();
        let losses: Vec<_> = places.map(|place| options.loss(place, strength)).collect();
        let choice = |(mv, place, probability)| Self { mv, probability, loss: losses[place] };
        let mut all: Vec<_> =
            reading.spread(&options.chances(strength)).into_iter().map(choice).collect();
        all.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        all
    }

    /// The chance of `mv` among `choices`.
    pub fn chance(choices: &[Self], mv: Move) -> f64 {
        choices.iter().find(|choice| choice.mv == mv).map_or(0.0, |choice| choice.probability)
    }
}
