//! The small network that weighs one option. It does not see the strength: it says how the option's
//! appeal and its losses change with strength, so that every rank can be read off one pass.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::inputs::{INPUTS, Inputs};
use crate::logistic;

pub const HIDDEN: usize = 32;
/// The losses of win rate whose chances are given.
pub const STEPS: [f64; 6] = [0.05, 0.10, 0.20, 0.30, 0.50, 0.75];

/// The outputs: the option's log weight, and its slopes in the two [`basis`] numbers; such slopes for
/// its losses; and the log odds of reaching each of [`STEPS`] from the one before.
pub const APPEAL: usize = 0;
pub const APPEAL_SLOPES: Range<usize> = 1..3;
pub const LOSS_SLOPES: Range<usize> = 3..5;
pub const LOSS_ODDS: Range<usize> = 5..5 + STEPS.len();
pub const OUTPUTS: usize = LOSS_ODDS.end.next_multiple_of(4);

/// Above this strength lie the professionals, who also have far more time.
const KNEE: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// A row for each input.
    pub hidden: Vec<[f32; HIDDEN]>,
    /// A row for each input, and then one for each hidden unit.
    pub output: Vec<[f32; OUTPUTS]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Outputs(pub [f32; OUTPUTS]);

/// A strength as two numbers: how far it is from 3 dan among amateurs, and how near to professional.
pub fn basis(strength: f64) -> [f64; 2] {
    [(strength.min(KNEE) - 3.0) / 6.0, (strength - KNEE).max(0.0) / KNEE]
}

fn add_rows<const N: usize>(sums: &mut [f32; N], rows: &[[f32; N]], factors: &[f32]) {
    for (row, &factor) in rows.iter().zip(factors).filter(|(_, factor)| **factor != 0.0) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
    }
}

impl Network {
    pub fn zero() -> Self {
        Self { hidden: vec![[0.0; HIDDEN]; INPUTS], output: vec![[0.0; OUTPUTS]; INPUTS + HIDDEN] }
    }

    pub(super) fn is_sound(&self) -> bool {
        let mut weights = self.hidden.as_flattened().iter().chain(self.output.as_flattened());
        (self.hidden.len(), self.output.len()) == (INPUTS, INPUTS + HIDDEN)
            && weights.all(|weight| weight.abs() < 1e3)
    }

    /// The outputs, and the hidden units that training needs.
    pub fn run(&self, inputs: &Inputs) -> (Outputs, [f32; HIDDEN]) {
        let (mut hidden, mut outputs) = ([0.0; HIDDEN], [0.0; OUTPUTS]);
        add_rows(&mut hidden, &self.hidden, inputs);
        let hidden = hidden.map(|sum| sum.max(0.0));
        add_rows(&mut outputs, &self.output[..INPUTS], inputs);
        add_rows(&mut outputs, &self.output[INPUTS..], &hidden);
        (Outputs(outputs), hidden)
    }
}

impl Outputs {
    fn along(&self, slopes: Range<usize>, strength: f64) -> f64 {
        self.0[slopes].iter().zip(basis(strength)).map(|(&slope, far)| f64::from(slope) * far).sum()
    }

    pub fn appeal(&self, strength: f64) -> f64 {
        f64::from(self.0[APPEAL]) + self.along(APPEAL_SLOPES, strength)
    }

    /// The chance that the option's loss reaches one of [`STEPS`], if it reaches the one before.
    pub fn step_chance(&self, step: usize, strength: f64) -> f64 {
        logistic(f64::from(self.0[LOSS_ODDS][step]) + self.along(LOSS_SLOPES, strength))
    }

    /// The chance that it reaches each of [`STEPS`], when a player of this strength chooses it.
    pub fn loss_chances(&self, strength: f64) -> [f64; STEPS.len()] {
        let mut chance = 1.0;
        std::array::from_fn(|step| {
            chance *= self.step_chance(step, strength);
            chance
        })
    }
}
