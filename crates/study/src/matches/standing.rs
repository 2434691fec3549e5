//! How a match stands.

use std::collections::BTreeMap;

use arena::Tally;
use serde::Serialize;

use super::{PlayedGame, Reason};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub tally: Tally,
    /// The first player's, then the second's.
    pub conduct: [Conduct; 2],
    /// How many games ended for each reason.
    pub reasons: BTreeMap<Reason, u64>,
}

/// One player's forfeits, and all its thinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Conduct {
    pub illegal_moves: u64,
    pub time_losses: u64,
    pub crashes: u64,
    pub searches: u64,
    pub nodes: u64,
    pub seconds: f64,
}

impl Standing {
    pub(super) fn add(&mut self, game: &PlayedGame) {
        *self.reasons.entry(game.reason).or_default() += 1;
        for (player, conduct) in self.conduct.iter_mut().enumerate() {
            let effort = game.effort[player ^ game.first as usize];
            conduct.searches += effort.searches;
            conduct.nodes = conduct.nodes.saturating_add(effort.nodes);
            conduct.seconds += effort.seconds;
            match game.reason {
                _ if game.loser() != Some(player) => {}
                Reason::IllegalMove | Reason::PerpetualCheck => conduct.illegal_moves += 1,
                Reason::Time => conduct.time_losses += 1,
                Reason::Crash => conduct.crashes += 1,
                _ => {}
            }
        }
    }
}
