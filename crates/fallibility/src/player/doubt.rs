//! The search's own error. One engine both reads a position and gives the verdicts that the network
//! learns from, so it errs alike in both, and the network trusts it too far. A share of each large
//! loss's chance therefore comes from the board alone.

use serde::{Deserialize, Serialize};

use super::network::{STEPS, basis};
use crate::{Evidence, logistic};

/// It was chosen by another engine's verdicts on the validation games.
const SHARE: f64 = 0.5;
/// The first of [`STEPS`] that is doubted.
pub const FIRST_DOUBTED: usize = 2;
/// Below the first win rate, the board's chance shrinks with the rate, to the second share of itself.
const NEARLY_LOST: f64 = 0.27;
const LEAST_STAKE: f64 = 0.05;
/// Professionals err late, when their time has run out, which is from about this move.
const LATE: f64 = 80.0;
pub const TERMS: usize = 7;

/// For each doubted step, the log odds for each unit of the [`terms`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doubt(pub [[f64; TERMS]; STEPS.len() - FIRST_DOUBTED]);

/// The move number, the attacks around the kings, and their guards.
pub fn board(evidence: &Evidence) -> [f64; 3] {
    let danger = f64::from(evidence.own_danger) + f64::from(evidence.enemy_danger);
    [f64::from(evidence.move_number.clamp(20, 200)).ln(), danger.ln_1p(), evidence.guards.into()]
}

pub fn terms([stage, danger, guards]: [f64; 3], strength: f64) -> [f64; TERMS] {
    let [amateur, pro] = basis(strength);
    [1.0, stage, danger, guards, amateur, pro, (stage - LATE.ln()) * pro]
}

impl Doubt {
    /// Mixes the board's chances into an option's. `win_rate` is the mover's.
    pub(super) fn mix(&self, chances: &mut [f64; STEPS.len()], terms: [f64; TERMS], win_rate: f64) {
        let stake = (win_rate / NEARLY_LOST).powi(2).clamp(LEAST_STAKE, 1.0);
        for (chance, weights) in chances[FIRST_DOUBTED..].iter_mut().zip(self.0) {
            let board =
                logistic(terms.iter().zip(weights).map(|(term, weight)| term * weight).sum());
            *chance += SHARE * (stake * board - *chance);
        }
        (1..STEPS.len())
            .rev()
            .for_each(|step| chances[step - 1] = chances[step - 1].max(chances[step]));
    }
}
