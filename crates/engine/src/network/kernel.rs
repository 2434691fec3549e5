//! The steps that a processor's vector unit speeds up, in plain loops that a compiler can vectorise.

use super::{ACTIVATION_ONE, FACTOR_ONES, Snapshot, Tile, WEIGHT_SHIFT, WIDTH};

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
    /// Or SIMD128, in a module that is built for it.
    Portable,
}

impl Choice {
    /// The fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::detect().map(Self::Neon),
            Some(Self::Portable),
        ];
        all.into_iter().flatten()
    }
}

/// A hidden layer, laid out once for each kernel.
pub struct Layer<const OUT: usize> {
    pub biases: [i32; OUT],
    /// By output, then input.
    by_output: Vec<i8>,
    /// For each four inputs, every output's weights for them, so that four zeros can be skipped.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub by_input: Vec<Quad<OUT>>,
    #[cfg(target_feature = "simd128")]
    pub by_pair: Vec<super::simd128::Pairs>,
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[repr(align(64))]
pub struct Quad<const OUT: usize>(pub [[i8; 4]; OUT]);

impl<const OUT: usize> Layer<OUT> {
    pub fn new(biases: [i32; OUT], by_output: Vec<i8>) -> Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            by_input,
        }
    }
}

pub trait Kernel: Copy {
    /// A bit for each byte that differs.
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128;

    /// Adds some rows to the sums, and takes others away.
    #[inline(always)]
    fn accumulate<'a>(self, sums: &mut Tile, row: impl Fn(u32) -> &'a Tile, changes: [&[u32]; 2]) {
        accumulate::<128>(sums, row, changes);
    }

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

/// `PART` is as many sums as stay in registers.
#[inline(always)]
pub fn accumulate<'a, const PART: usize>(
    sums: &mut Tile,
    row: impl Fn(u32) -> &'a Tile,
    [added, removed]: [&[u32]; 2],
) {
    for (part, stored) in sums.0.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
        let weights = |number: u32| &row(number).0.as_chunks::<PART>().0[part];
        let mut sums = *stored;
        for &number in added {
            for (sum, weight) in sums.iter_mut().zip(weights(number)) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for &number in removed {
            for (sum, weight) in sums.iter_mut().zip(weights(number)) {
                *sum = sum.wrapping_sub(*weight);
            }
        }
        *stored = sums;
    }
}

/// YaneuraOu's activation.
#[inline(always)]
pub fn clip(sums: &Tile, inputs: &mut [u8]) {
    inputs.copy_from_slice(&sums.0.map(|sum| sum.clamp(0, ACTIVATION_ONE as i16) as u8));
}

/// Ours: each two clipped sums' product over 2,048, rounded. It is written as the high half of a
/// 16-bit product, for which vector units have an instruction.
#[inline(always)]
pub fn multiply(sums: &Tile, inputs: &mut [u8]) {
    let mut products = [0; WIDTH / 2];
    for (column, product) in products.iter_mut().enumerate() {
        let factor = |half: usize| sums.0[half * WIDTH / 2 + column].clamp(0, FACTOR_ONES[half]);
        let doubled = ((i32::from(factor(0) << 6) * i32::from(factor(1))) >> 16) as i16;
        *product = ((doubled + 1) >> 1) as u8;
    }
    inputs.copy_from_slice(&products);
}

#[inline(always)]
pub fn dot(weights: &[i8], inputs: &[u8]) -> i32 {
    weights.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
}

#[inline(always)]
fn activation(sum: i32) -> u8 {
    (sum >> WEIGHT_SHIFT).clamp(0, ACTIVATION_ONE) as u8
}
