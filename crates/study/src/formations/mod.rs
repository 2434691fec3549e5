//! The experiments on formations: the TACOS paper's round robins, and how well the engine keeps to
//! a plan.

mod plans;
mod player;
mod tournament;

pub use plans::{COMMON_PLANS, Completion, PlanTrial};
pub use tournament::{Cell, PAIRINGS, Pairing, START_MOVES, Tournament, Type};

use arena::{Elo, Tally};
use serde::Serialize;

/// Both engines must see a lead of about two rooks before a game is given up.
const ADJUDICATION: u16 = 2500;

/// One side's results, with 95% intervals.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The share of the points, where a draw counts half.
    pub share: f64,
    pub share_95: [f64; 2],
    pub elo: Elo,
}

impl Results {
    /// The results of several matches together.
    pub fn pooled<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Self {
        let mut all = Tally::default();
        for tally in tallies {
            (all.wins, all.draws) = (all.wins + tally.wins, all.draws + tally.draws);
            all.losses += tally.losses;
            all.pairs.iter_mut().zip(tally.pairs).for_each(|(sum, count)| *sum += count);
        }
        let (Tally { wins, draws, losses, .. }, elo) = (all, all.elo());
        let share_95 = [elo.low, elo.high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        Self { wins, draws, losses, share: all.score(), share_95, elo }
    }
}
