//! The paper's player: case-based probabilistic distance clustering. It builds the game tree,
//! computes its value, and chooses among equal moves by their distances to a cluster of good moves
//! and one of bad. [`choose`] searches to a fixed depth with no table. [`WholePlayer`] has the
//! endgame database of the paper's conclusion, and a clock. Neither uses the engine's network.

pub(crate) mod clusters;
mod deepening;
pub(crate) mod features;
pub(crate) mod tree;

use std::sync::Arc;

use crate::hash::Hash;
use crate::{Game, Limits, Pit, Tables, cdg};

const HASH_MEGABYTES: usize = 16;

/// The plies that it searches unless told otherwise. The paper gives none.
pub const DEPTH: u32 = 12;

/// How to choose among moves of equal value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// By equation 8.
    Clusters,
    /// By lot, from this seed: the control that shows what the clusters add.
    Random(u64),
}

/// `None` once the game is over.
pub fn choose(game: &Game, depth: u32, ties: Ties) -> Option<Pit> {
    choose_among(game, ties, || tree::best_moves(game, depth))
}

/// The determined games and the endgame tables, a tree that deepens for the time allowed, and
/// equation 8 among equal moves.
pub struct WholePlayer {
    tables: Arc<Tables>,
    hash: Hash,
}

impl WholePlayer {
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { tables, hash: Hash::new(HASH_MEGABYTES) }
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.hash.clear();
    }

    /// `None` once the game is over.
    pub fn choose(&mut self, game: &Game, limits: Limits, ties: Ties) -> Option<Pit> {
        self.hash.new_search();
        choose_among(game, ties, || deepening::best_moves(game, &self.tables, &self.hash, limits))
    }
}

/// `equal_moves` gives the places of the moves that share the tree's best value.
fn choose_among(game: &Game, ties: Ties, equal_moves: impl FnOnce() -> Vec<usize>) -> Option<Pit> {
    if game.outcome().is_some() {
        return None;
    }
    let position = game.position();
    if let Some(determined) = cdg::recognise(&position) {
        return determined.line.first().copied();
    }
    let equal = equal_moves();
    let place = match ties {
        Ties::Clusters => clusters::BUILT_IN.choose(position.board, game.rules(), &equal),
        Ties::Random(seed) => fastrand::Rng::with_seed(seed).choice(equal),
    };
    place.map(|place| Pit::new(position.side(), place))
}
