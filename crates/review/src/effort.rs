//! How many nodes each of a review's searches gets.

use std::ops::Range;

use fallibility::Phase;
use shogi::Position;

/// The library's default, which stands for an adaptive review unless that is switched off.
pub const DEFAULT_NODES: u64 = 250_000;
/// In an adaptive review: the main search of an opening position and of a later one, and the ladder.
const OPENING_NODES: u64 = 20_000;
const USUAL_NODES: u64 = 40_000;
const LADDER: [(f64, u64); 2] = [(0.075, 100_000), (0.15, 400_000)];
/// A repeated search gets at most this many nodes, or twice the first search's if that is more.
/// Otherwise such searches would take most of a review's time.
const ENOUGH_NODES: u64 = 500_000;
/// The most nodes that go into showing that a mate is the shortest.
const MOST_SHORTENING_NODES: u64 = 200_000;
/// A move that a short search finds to lose this much may or may not hold.
const DOUBTFUL_LOSSES: Range<f64> = 0.05..0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Short searches, and long ones where the verdict is in doubt.
    Adaptive,
    /// This many nodes for the main search of every position.
    Even(u64),
}

impl Effort {
    /// The main search's nodes, once the opening is over.
    pub fn nodes(self) -> u64 {
        match self {
            Self::Adaptive => USUAL_NODES,
            Self::Even(nodes) => nodes,
        }
    }

    /// The main search's nodes in one position. The forecasts rest on that search, so nothing after
    /// the position has a say.
    pub fn nodes_in(self, position: &Position) -> u64 {
        match self {
            Self::Adaptive if Phase::of(position) == Phase::Opening => OPENING_NODES,
            _ => self.nodes(),
        }
    }

    /// Pairs of a swing in win rate and a number of nodes, with which the positions before and after
    /// such a swing are searched again.
    pub(crate) fn ladder(self) -> [(f64, u64); 2] {
        let Self::Even(nodes) = self else { return LADDER };
        let most = ENOUGH_NODES.max(nodes.saturating_mul(2));
        [(0.12, 3), (0.20, 12)].map(|(swing, times)| (swing, nodes.saturating_mul(times).min(most)))
    }

    /// For a move that was neither played nor the best.
    pub(crate) fn for_other_move(self) -> u64 {
        self.nodes().div_ceil(2)
    }

    /// The nodes with which such a move is searched again, if it seemed to lose `loss`.
    pub(crate) fn for_doubtful_move(self, loss: f64) -> Option<u64> {
        (self == Self::Adaptive && DOUBTFUL_LOSSES.contains(&loss)).then_some(LADDER[0].1)
    }

    pub(crate) fn for_shortening_a_mate(self) -> u64 {
        let nodes = if self == Self::Adaptive { DEFAULT_NODES } else { self.nodes() };
        (nodes / 2).min(MOST_SHORTENING_NODES)
    }
}
