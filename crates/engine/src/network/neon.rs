//! The kernel for Arm processors whose NEON has dot products, chosen at run time.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::kernel::{Kernel, Layer};
use super::{Features, Scorer, Snapshot, WEIGHT_SHIFT};
use crate::board::Board;

/// Proof that the processor has NEON's dot products: only [`Neon::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Neon(());

/// Adds four products to each sum. Rust has no stable intrinsic for it.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn add_products(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) a, in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("dotprod").then_some(Self(()))
    }

    #[inline]
    pub fn score<F: Features, const H: usize>(
        self,
        scorer: &mut Scorer<F, H>,
        board: &Board,
    ) -> i32 {
        #[target_feature(enable = "neon,dotprod")]
        fn widened<F: Features, const H: usize>(
            kernel: Neon,
            scorer: &mut Scorer<F, H>,
            board: &Board,
        ) -> i32 {
            scorer.score_with(kernel, board)
        }
        // SAFETY: `self` proves the features.
        unsafe { widened(self, scorer, board) }
    }

    #[inline(always)]
    fn load<T: Copy, const N: usize>(self, values: &[T; N]) -> int8x16_t {
        const { assert!(size_of::<[T; N]>() == 16) };
        // SAFETY: `self` proves the features, the array has 16 bytes, and any alignment will do.
        unsafe { vld1q_s8(values.as_ptr().cast()) }
    }
}

impl Kernel for Neon {
    #[inline(always)]
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128 {
        const PLACES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let (a, b) = (a.0.as_chunks::<16>().0, b.0.as_chunks::<16>().0);
        // SAFETY: `self` proves the features, and any 16 bytes are a valid number.
        unsafe {
            let bits: [_; 6] = std::array::from_fn(|block| {
                let equal = vceqq_s8(self.load(&a[block]), self.load(&b[block]));
                vbicq_u8(vreinterpretq_u8_s8(self.load(&PLACES)), equal)
            });
            // Adding neighbours three times over gathers each eight bytes' bits into one byte.
            let first = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
            let last = vpaddq_u8(vpaddq_u8(bits[4], bits[5]), vdupq_n_u8(0));
            std::mem::transmute(vpaddq_u8(first, last))
        }
    }

    #[inline(always)]
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT] {
        const { assert!(OUT <= 32 && OUT.is_multiple_of(8)) };
        let mut outputs = [0; OUT];
        // SAFETY: `self` proves the features, and any 8 bytes are a valid array. Inputs of at most
        // 127 are the same as signed bytes.
        unsafe {
            let mut sums = [vdupq_n_s32(0); 8];
            for (sum, biases) in sums.iter_mut().zip(layer.biases.as_chunks::<4>().0) {
                *sum = vreinterpretq_s32_s8(self.load(biases));
            }
            for (&quad, weights) in inputs.as_chunks().0.iter().zip(&layer.by_input) {
                let inputs = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(quad)));
                for (sum, weights) in sums.iter_mut().zip(weights.0.as_chunks::<4>().0) {
                    *sum = add_products(*sum, inputs, self.load(weights));
                }
            }
            for (bytes, &[low, high]) in
                outputs.as_chunks_mut::<8>().0.iter_mut().zip(sums.as_chunks().0)
            {
                let words = vcombine_s16(vqmovn_s32(low), vqmovn_s32(high));
                let active = vmax_s8(vqshrn_n_s16::<{ WEIGHT_SHIFT as i32 }>(words), vdup_n_s8(0));
                *bytes = std::mem::transmute::<int8x8_t, [u8; 8]>(active);
            }
        }
        outputs
    }
}
