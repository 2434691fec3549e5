//! Efficiently updatable networks (NNUE): ours, and YaneuraOu's K-P and HalfKP.
//!
//! All have one shape. Each side's view of the position picks rows of a wide table, which are
//! summed; the two sums, the mover's first, go through two small hidden layers to one output.
//! What is public here is what the trainer needs.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod features;
mod file;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pressure;
mod reader;
mod scorer;
#[cfg(target_feature = "simd128")]
mod simd128;
mod snapshot;
#[cfg(test)]
mod tests;
mod yaneuraou;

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
pub use yaneuraou::stated_fv_scale;

use kernel::Layer;

/// The width of our network's table, and of its two hidden layers.
pub const WIDTH: usize = 256;
pub const HIDDEN: usize = 16;
pub const LAST_HIDDEN: usize = 32;

/// An activation of 1 is stored as this.
pub const ACTIVATION_ONE: i32 = 127;
/// Our network multiplies each sum in the first half of its table by one in the second. A sum of 1
/// is stored as these.
pub const FACTOR_ONES: [i16; 2] = [508, 512];
/// A hidden layer's weight of 1 is stored as 1 shifted left by this.
pub const WEIGHT_SHIFT: u32 = 6;
/// Our network's last sum is divided by this.
pub const OUTPUT_DIVISOR: i32 = 16;
/// The first column of our table also goes straight to the output, divided by this. It carries the
/// material, which leaves the hidden layers for everything else.
pub const DIRECT_DIVISOR: i32 = 2;

pub(crate) type OwnNetwork = Network<KingRelative, HIDDEN>;

/// A row of our table. One of a wider table is several of these.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([i16; WIDTH]);

/// Its layers are padded with zeros to whole tiles, `H` units, and whole heads.
pub(crate) struct Network<F, const H: usize> {
    biases: Vec<Tile>,
    rows: Vec<Tile>,
    first: Layer<H>,
    heads: Vec<Head>,
    output_bias: i32,
    divisor: i32,
    features: PhantomData<F>,
}

/// Some units of the second hidden layer, with their weights in the output.
struct Head {
    layer: Layer<LAST_HIDDEN>,
    weights: [i8; LAST_HIDDEN],
}
