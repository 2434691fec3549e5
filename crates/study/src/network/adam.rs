//! The optimiser, Adam with decoupled weight decay, and its state on disk.

use std::path::Path;

use fastrand::Rng;
use messages::Error;
use storage::Format;

use super::model::{PRESSURE, REGIONAL, RELATIVE, SHARED, WEIGHTS, Weights};

const FORMAT: Format = Format { kind: "network-trainer", version: 2 };
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Larger than usual, so that a row seen once or twice in a batch takes a small step.
const EPSILON: f32 = 1e-6;

pub struct Adam {
    pub weights: Weights,
    means: Weights,
    squares: Weights,
    /// The generation being trained, and the steps taken in it.
    pub generation: u32,
    pub step: u32,
}

impl Adam {
    /// The state at `path`, or a new network if there is none.
    pub fn resume(path: &Path) -> Result<Self, Error> {
        let weights = Weights::initial(&mut Rng::with_seed(0));
        let mut adam = Self {
            weights,
            means: Weights::zero(),
            squares: Weights::zero(),
            generation: 0,
            step: 0,
        };
        if path.exists() {
            let bytes = FORMAT.load(path)?;
            let ([generation, step, numbers @ ..], []) = bytes.as_chunks::<4>() else {
                return Err(FORMAT.damaged().in_file(path));
            };
            // Version 1 had no rows for attacks, which then start at zero.
            let missing = match numbers.len() {
                length if length == 3 * WEIGHTS => 0..0,
                length if length == 3 * (WEIGHTS - PRESSURE.len()) => PRESSURE,
                _ => return Err(FORMAT.damaged().in_file(path)),
            };
            (adam.generation, adam.step) =
                (u32::from_le_bytes(*generation), u32::from_le_bytes(*step));
            let lists = [&mut adam.weights, &mut adam.means, &mut adam.squares];
            let places = lists.into_iter().flat_map(|list| {
                let (before, rest) = list.split_at_mut(missing.start);
                before.iter_mut().chain(&mut rest[missing.len()..])
            });
            places.zip(numbers).for_each(|(place, number)| *place = f32::from_le_bytes(*number));
        }
        Ok(adam)
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let mut words = vec![self.generation.to_le_bytes(), self.step.to_le_bytes()];
        for numbers in [&self.weights, &self.means, &self.squares] {
            words.extend(numbers.iter().map(|number| number.to_le_bytes()));
        }
        FORMAT.save(path, words.as_flattened())
    }

    /// Takes a step down `gradient`, which it leaves zero. `decay` pulls the table towards zero:
    /// hardest the rows for one region of the king, which see the fewest positions.
    pub fn step(&mut self, gradient: &mut Weights, rate: f32, decay: f32) {
        let others = [0..REGIONAL.start, PRESSURE.end..SHARED.start].map(|part| (part, 0.0));
        for (part, decay) in [
            (REGIONAL, 4.0 * decay),
            (RELATIVE, decay),
            (PRESSURE, decay / 4.0),
            (SHARED, decay / 4.0),
        ]
        .into_iter()
        .chain(others)
        {
            let moments = self.means[part.clone()].iter_mut().zip(&mut self.squares[part.clone()]);
            let weights = self.weights[part.clone()].iter_mut().zip(&mut gradient[part]);
            for ((weight, slope), (mean, square)) in weights.zip(moments) {
                let slope = std::mem::take(slope);
                *mean = flushed(MOMENTUM * *mean + (1.0 - MOMENTUM) * slope);
                *square = flushed(MEMORY * *square + (1.0 - MEMORY) * slope * slope);
                *weight =
                    flushed(*weight - rate * (*mean / (square.sqrt() + EPSILON) + decay * *weight));
            }
        }
        self.weights.clip();
        self.step += 1;
    }
}

/// What is seldom updated decays towards subnormal numbers, on which processors are very slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-18 { 0.0 } else { number }
}
