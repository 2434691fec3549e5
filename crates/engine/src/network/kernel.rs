//! The steps that a processor's vector unit speeds up, in plain loops that a compiler can vectorise.

use super::{ACTIVATION_ONE, Snapshot, WEIGHT_SHIFT};

/// A hidden layer, laid out once for each kernel.
pub struct Layer<const OUT: usize> {
    pub biases: [i32; OUT],
    /// By output, then input.
    by_output: Vec<i8>,
    /// For each four inputs, every output's weights for them, so that four zeros can be skipped.
    #[cfg(target_arch = "x86_64")]
    pub by_input: Vec<Quad<OUT>>,
    #[cfg(target_feature = "simd128")]
    pub by_pair: Vec<super::simd128::Pairs>,
}

#[cfg(target_arch = "x86_64")]
#[repr(align(64))]
pub struct Quad<const OUT: usize>(pub [[i8; 4]; OUT]);

impl<const OUT: usize> Layer<OUT> {
    pub fn new(biases: [i32; OUT], by_output: Vec<i8>) -> Self {
        #[cfg(target_arch = "x86_64")]
        let by_input = {
            let quads = by_output.as_chunks::<4>().0;
            let count = quads.len() / OUT;
            (0..count)
                .map(|quad| Quad(std::array::from_fn(|out| quads[out * count + quad])))
                .collect()
        };
        Self {
            biases,
            #[cfg(target_feature = "simd128")]
            by_pair: super::simd128::by_pair::<OUT>(&by_output),
            by_output,
            #[cfg(target_arch = "x86_64")]
            by_input,
        }
    }
}

pub trait Kernel: Copy {
    /// A bit for each byte that differs.
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128;

    /// The layer's outputs. The inputs are at most 127, and their number is a multiple of 16.
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT];
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128 {
        const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
        // Multiplying by this gathers the high bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let words = a.0.as_chunks::<8>().0.iter().zip(b.0.as_chunks::<8>().0);
        words.rev().fold(0, |bits, (a, b)| {
            // No byte has its own high bit set, so adding 127 sets it in just the non-zero ones.
            let unequal =
                ((u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b)) + !HIGH_BITS) & HIGH_BITS;
            bits << 8 | u128::from(unequal.wrapping_mul(GATHER) >> 56)
        })
    }

    #[inline(always)]
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT] {
        std::array::from_fn(|out| {
            let weights = &layer.by_output[out * inputs.len()..][..inputs.len()];
            activation(layer.biases[out].wrapping_add(dot(weights, inputs)))
        })
    }
}

#[inline(always)]
pub fn dot(weights: &[i8], inputs: &[u8]) -> i32 {
    weights.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
}

#[inline(always)]
fn activation(sum: i32) -> u8 {
    (sum >> WEIGHT_SHIFT).clamp(0, ACTIVATION_ONE) as u8
}
