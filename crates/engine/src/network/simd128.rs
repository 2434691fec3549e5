//! The kernel for WebAssembly with SIMD, chosen when the module is built.

use std::arch::wasm32::*;

use super::kernel::{Kernel, Layer};
use super::{Snapshot, WEIGHT_SHIFT};

#[derive(Clone, Copy)]
pub struct Simd128;

/// Two inputs' weights for each of four outputs, widened for `i32x4_dot_i16x8`.
pub type Pairs = v128;

/// For each two inputs, the weights of all `OUT` outputs.
pub fn by_pair<const OUT: usize>(by_output: &[i8]) -> Vec<Pairs> {
    let inputs = by_output.len() / OUT;
    let pairs = |(pair, group): (usize, usize)| {
        let weight = |lane: usize| {
            i16::from(by_output[(4 * group + lane / 2) * inputs + 2 * pair + lane % 2])
        };
        i16x8(
            weight(0),
            weight(1),
            weight(2),
            weight(3),
            weight(4),
            weight(5),
            weight(6),
            weight(7),
        )
    };
    (0..inputs / 2)
        .flat_map(|pair| (0..OUT / 4).map(move |group| (pair, group)))
        .map(pairs)
        .collect()
}

#[inline(always)]
#[allow(unsafe_code)]
fn load<T: Copy, const N: usize>(values: &[T; N]) -> v128 {
    const { assert!(size_of::<[T; N]>() == 16) };
    // SAFETY: the array has 16 bytes, and any alignment will do.
    unsafe { v128_load(values.as_ptr().cast()) }
}

/// Adds two inputs' share to the sums, four outputs to a vector.
#[inline(always)]
fn add_pair(sums: &mut [v128; 8], [first, second]: [u8; 2], weights: &[Pairs]) {
    let inputs = u32x4_splat(u32::from(first) | u32::from(second) << 16);
    for (sum, &weights) in sums.iter_mut().zip(weights) {
        *sum = i32x4_add(*sum, i32x4_dot_i16x8(inputs, weights));
    }
}

/// A bit for each two inputs that are not both zero.
#[inline(always)]
fn live_pairs(inputs: &[u8; 128]) -> u64 {
    let mut live = 0;
    for (index, [low, high]) in inputs.as_chunks::<16>().0.as_chunks().0.iter().enumerate() {
        // No input is over 127, so a pair is never negative, and narrowing keeps it above zero.
        let pairs = i8x16_narrow_i16x8(load(low), load(high));
        live |= u64::from(i8x16_bitmask(i8x16_gt(pairs, i8x16_splat(0)))) << (16 * index);
    }
    live
}

impl Kernel for Simd128 {
    #[inline(always)]
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128 {
        let blocks = a.0.as_chunks::<16>().0.iter().zip(b.0.as_chunks::<16>().0);
        blocks.rev().fold(0, |bits, (a, b)| {
            bits << 16 | u128::from(!i8x16_bitmask(i8x16_eq(load(a), load(b))))
        })
    }

    #[inline(always)]
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT] {
        const { assert!(OUT <= 32 && OUT.is_multiple_of(16)) };
        let mut sums = [i32x4_splat(0); 8];
        for (sum, biases) in sums.iter_mut().zip(layer.biases.as_chunks::<4>().0) {
            *sum = load(biases);
        }
        let weights = &layer.by_pair[..inputs.len() / 2 * (OUT / 4)];
        if inputs.len().is_multiple_of(128) {
            // Most of a wide layer's inputs are zero.
            let blocks = inputs.as_chunks::<128>().0.iter();
            for (block, weights) in blocks.zip(weights.chunks_exact(64 * (OUT / 4))) {
                let mut live = live_pairs(block);
                while live != 0 {
                    let pair = live.trailing_zeros() as usize % 64;
                    live &= live - 1;
                    let weights = &weights[pair * (OUT / 4)..][..OUT / 4];
                    add_pair(&mut sums, block.as_chunks().0[pair], weights);
                }
            }
        } else {
            for (&pair, weights) in inputs.as_chunks().0.iter().zip(weights.chunks_exact(OUT / 4)) {
                add_pair(&mut sums, pair, weights);
            }
        }
        let mut outputs = [0; OUT];
        for (bytes, &[a, b, c, d]) in
            outputs.as_chunks_mut::<16>().0.iter_mut().zip(sums.as_chunks().0)
        {
            let words = |low, high| i16x8_shr(i16x8_narrow_i32x4(low, high), WEIGHT_SHIFT);
            let active = i8x16_max(i8x16_narrow_i16x8(words(a, b), words(c, d)), i8x16_splat(0));
            let halves = [u64x2_extract_lane::<0>(active), u64x2_extract_lane::<1>(active)];
            bytes.copy_from_slice(halves.map(u64::to_le_bytes).as_flattened());
        }
        outputs
    }
}
