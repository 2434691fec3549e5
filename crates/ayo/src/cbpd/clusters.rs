//! The paper's third part: a cluster of good moves and one of bad, and equation 8.
//!
//! The file holds little-endian `f32`. For endgames and then for fuller boards, for the good cluster
//! and then the bad: the centre, and the rows of the lower Cholesky factor of the covariance.

use std::sync::LazyLock;

use storage::Format;

use super::features::{Case, FEATURES, cases};
use crate::Rules;
use crate::board::Board;

pub const FORMAT: Format = Format { kind: "ayo-clusters", version: 1 };
/// Boards with up to this many seeds have clusters of their own.
pub const ENDGAME_SEEDS: i32 = 16;
/// A centre can land on a case, and the fitting divides by distances.
const LEAST_DISTANCE: f64 = 1e-3;

pub static BUILT_IN: LazyLock<Model> = LazyLock::new(|| {
    let file = models::ayo_clusters();
    let payload = FORMAT.open(&file);
    let numbers = payload.expect("the embedded clusters are sound").as_chunks().0;
    let mut model = Model::default();
    model.numbers().zip(numbers).for_each(|(to, &from)| *to = f32::from_le_bytes(from).into());
    model
});

#[derive(Clone)]
pub struct Cluster {
    pub centre: Case,
    /// L, where the covariance is L Lᵀ.
    pub factor: [Case; FEATURES],
}

/// Good, then bad.
pub type Pair = [Cluster; 2];

#[derive(Clone, Default)]
pub struct Model {
    pub endgame: Pair,
    pub earlier: Pair,
}

impl Default for Cluster {
    fn default() -> Self {
        Self { centre: [0.0; FEATURES], factor: [[0.0; FEATURES]; FEATURES] }
    }
}

impl Cluster {
    /// The Mahalanobis distance (equation 6): the length of L⁻¹ (x − c).
    pub fn distance(&self, case: &Case) -> f64 {
        let mut solved = [0.0; FEATURES];
        for (at, row) in self.factor.iter().enumerate() {
            let known: f64 = row[..at].iter().zip(&solved).map(|(a, b)| a * b).sum();
            solved[at] = (case[at] - self.centre[at] - known) / row[at];
        }
        solved.iter().map(|x| x * x).sum::<f64>().sqrt().max(LEAST_DISTANCE)
    }
}

/// Equation 8, the aggregate Mahalanobis distance: near 1 for a good move, near 0 for a bad one.
pub fn aggregate_distance(pair: &Pair, case: &Case) -> f64 {
    let [good, bad] = pair.each_ref().map(|cluster| cluster.distance(case));
    bad / (good + bad)
}

/// The index of the case with the highest aggregate distance.
pub fn best_case(pair: &Pair, cases: &[Case]) -> Option<usize> {
    let distances = cases.iter().map(|case| aggregate_distance(pair, case)).enumerate();
    distances.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

impl Model {
    pub fn choose(&self, board: Board, rules: Rules, places: &[usize]) -> Option<usize> {
        let pair = if board.seeds() <= ENDGAME_SEEDS { &self.endgame } else { &self.earlier };
        best_case(pair, &cases(board, rules, places)).map(|index| places[index])
    }

    #[cfg(feature = "study")]
    pub fn into_bytes(mut self) -> Vec<u8> {
        let payload: Vec<_> = self.numbers().flat_map(|x| (*x as f32).to_le_bytes()).collect();
        FORMAT.seal(&payload)
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f64> {
        self.endgame.iter_mut().chain(&mut self.earlier).flat_map(|Cluster { centre, factor }| {
            let lower = factor.iter_mut().enumerate().flat_map(|(at, row)| &mut row[..=at]);
            centre.iter_mut().chain(lower)
        })
    }
}
