//! Efficiently updatable networks (NNUE): ours, and YaneuraOu's K-P and HalfKP.
//!
//! All have one shape. Each side's view of the position picks rows of a wide table, which are
//! summed; the two sums, the mover's first, go through two small hidden layers to one output.
//! What is public here is what the trainer needs.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod features;
mod file;
mod kernel;
mod pressure;
mod scorer;
#[cfg(target_feature = "simd128")]
mod simd128;
mod snapshot;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

pub use features::{BUCKETS, Features, KingRelative, PIECE_NUMBERS, Picked, piece_number};
pub(crate) use features::{HalfKp, KingPiece};
pub(crate) use file::{Loaded, parse, read_file};
pub use file::{Quantised, rescale};
pub use pressure::PRESSURE_ROWS;
pub(crate) use pressure::Pressure;
pub(crate) use scorer::Scorer;
pub(crate) use snapshot::HANDS;
pub use snapshot::Snapshot;

use kernel::Layer;

/// The width of our network's table, and of its two hidden layers.
pub const WIDTH: usize = 128;
pub const HIDDEN: usize = 16;
pub const LAST_HIDDEN: usize = 32;

/// An activation of 1 is stored as this.
pub const ACTIVATION_ONE: i32 = 127;
/// A hidden layer's weight of 1 is stored as 1 shifted left by this.
pub const WEIGHT_SHIFT: u32 = 6;
/// Our network's last sum is divided by this.
pub const OUTPUT_DIVISOR: i32 = 16;
/// The first column of our table also goes straight to the output, divided by this. It carries the
/// material, which leaves the hidden layers for everything else.
pub const DIRECT_DIVISOR: i32 = 2;

pub(crate) type OwnNetwork = Network<KingRelative, WIDTH, HIDDEN>;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const W: usize>([i16; W]);

pub(crate) struct Network<F, const W: usize, const H: usize> {
    biases: Row<W>,
    rows: Vec<Row<W>>,
    first: Layer<H>,
    second: Layer<LAST_HIDDEN>,
    output_bias: i32,
    output_weights: [i8; LAST_HIDDEN],
    divisor: i32,
    features: PhantomData<F>,
}
