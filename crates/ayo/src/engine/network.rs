//! The evaluation: a network with one hidden layer, which guesses the mover's net seeds from those
//! on the board. `models/ayo.md` is its card.
//!
//! The file holds little-endian `i16`: a vector for each count of each input, then an output vector
//! for each phase.

use std::sync::LazyLock;

use storage::Format;

use super::SEED;
use crate::board::{Board, at, total};
use crate::rules::{PITS, ROW, SEEDS};

pub const FORMAT: Format = Format { kind: "ayo-network", version: 1 };
pub const HIDDEN: usize = 32;
/// The twelve pits, and the two rows' totals.
pub const INPUTS: usize = PITS + 2;
pub const COUNTS: usize = SEEDS as usize + 1;
/// The output weights depend on the seeds left, in steps of this many.
const PHASE_SEEDS: usize = 4;
#[cfg(feature = "study")]
pub const PHASES: usize = SEEDS as usize / PHASE_SEEDS + 1;
/// A weight of 1.
pub const UNIT: i32 = 256;

pub static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
    let file = models::ayo_network();
    let payload = FORMAT.open(&file);
    let weights = payload.expect("the embedded network is sound").as_chunks().0;
    Network::new(&weights.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect::<Vec<_>>())
});

/// Aligned to a cache line, which it fills.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([i16; HIDDEN]);

/// Padded to powers of two, so that masks can stand in for bounds checks.
pub struct Network {
    first: Box<[[Vector; 64]; INPUTS]>,
    output: [Vector; 16],
}

#[inline]
pub fn inputs(board: Board) -> [u8; INPUTS] {
    std::array::from_fn(|input| match input {
        ..ROW => at(board.own, input),
        ROW..PITS => at(board.other, input - ROW),
        PITS => total(board.own) as u8,
        _ => total(board.other) as u8,
    })
}

#[inline]
pub fn phase(seeds: i32) -> usize {
    seeds as usize / PHASE_SEEDS
}

impl Network {
    /// From weights in the file's order.
    pub fn new(weights: &[i16]) -> Self {
        let zero = Vector([0; HIDDEN]);
        let mut network = Self { first: Box::new([[zero; 64]; INPUTS]), output: [zero; 16] };
        let first = network.first.iter_mut().flat_map(|counts| &mut counts[..COUNTS]);
        for (vector, &weights) in first.chain(&mut network.output).zip(weights.as_chunks().0) {
            *vector = Vector(weights);
        }
        network
    }

    /// In hundredths of a seed. Written so that compilers vectorise it for any processor.
    #[inline(never)]
    pub fn evaluate(&self, board: Board, seeds: i32) -> i32 {
        let mut hidden = [0i16; HIDDEN];
        for (counts, count) in self.first.iter().zip(inputs(board)) {
            let weights = &counts[usize::from(count & 63)].0;
            hidden = std::array::from_fn(|unit| hidden[unit].wrapping_add(weights[unit]));
        }
        let output = &self.output[phase(seeds) & 15].0;
        let mut sum = 0i32;
        for unit in 0..HIDDEN {
            sum = sum.wrapping_add(i32::from(hidden[unit].max(0)) * i32::from(output[unit]));
        }
        ((sum / UNIT) * SEED / UNIT).min(seeds * SEED).max(-seeds * SEED)
    }
}
