//! The optimiser, Adam with decoupled weight decay, and its state on disk.

use std::iter::once;
use std::ops::Range;
use std::path::Path;

use engine::network::{Quantised, WIDTH};
use fastrand::Rng;
use messages::Error;
use storage::Format;

use super::model::{HALF, PRESSURE, REGIONAL, RELATIVE, SHARED, WEIGHTS, Weights};

const FORMAT: Format = Format { kind: "network-trainer", version: 3 };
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
    /// The state at `path`. If there is none, training starts from the network at `last`, or else from
    /// a new one.
    pub fn resume(path: &Path, last: &Path) -> Result<Self, Error> {
        let weights = match !path.exists() && last.exists() {
            true => Weights::of(&storage::read(last, Quantised::from_file)?),
            false => Weights::initial(&mut Rng::with_seed(0)),
        };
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
            let parts =
                stored_parts(numbers.len()).ok_or_else(|| FORMAT.damaged().in_file(path))?;
            (adam.generation, adam.step) =
                (u32::from_le_bytes(*generation), u32::from_le_bytes(*step));
            adam.weights.fill(0.0);
            adam.weights[HALF..WIDTH].fill(1.0);
            let mut numbers = numbers.iter().map(|&number| f32::from_le_bytes(number));
            for list in [&mut adam.weights, &mut adam.means, &mut adam.squares] {
                let places = parts.iter().cloned().flatten();
                places.zip(&mut numbers).for_each(|(place, number)| list[place] = number);
            }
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

/// Which of the weights a state of this many numbers has. Version 2 had only the first half of each
/// row, and version 1 no rows for attacks. Their second halves sum to 1, and so change nothing.
fn stored_parts(numbers: usize) -> Option<Vec<Range<usize>>> {
    let halves = |rows: Range<usize>| rows.step_by(WIDTH).map(|start| start..start + HALF);
    let layers = || once(PRESSURE.end..SHARED.start);
    let narrow = |end| halves(0..end).chain(layers()).chain(halves(SHARED)).collect();
    let versions = [once(0..WEIGHTS).collect(), narrow(PRESSURE.end), narrow(PRESSURE.start)];
    let length = |parts: &Vec<Range<usize>>| parts.iter().map(Range::len).sum::<usize>();
    versions.into_iter().find(|parts| 3 * length(parts) == numbers)
}

/// What is seldom updated decays towards subnormal numbers, on which processors are very slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-18 { 0.0 } else { number }
}
