//! The kernel for processors with AVX2, chosen at run time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Kernel, Layer};
use super::{Features, Scorer, Snapshot, WEIGHT_SHIFT};
use crate::board::Board;

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let counts_bits = is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        (is_x86_feature_detected!("avx2") && counts_bits).then_some(Self(()))
    }

    /// Scores with everything inlined here, so that the plain loops get wide vectors too.
    #[inline]
    pub fn score<F: Features, const H: usize>(
        self,
        scorer: &mut Scorer<F, H>,
        board: &Board,
    ) -> i32 {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn widened<F: Features, const H: usize>(
            kernel: Avx2,
            scorer: &mut Scorer<F, H>,
            board: &Board,
        ) -> i32 {
            scorer.score_with(kernel, board)
        }
        // SAFETY: `self` proves the features.
        unsafe { widened(self, scorer, board) }
    }

    #[inline(always)]
    fn load<T: Copy, const N: usize>(self, values: &[T; N]) -> __m256i {
        const { assert!(size_of::<[T; N]>() == 32) };
        // SAFETY: `self` proves the features, the array has 32 bytes, and any alignment will do.
        unsafe { _mm256_loadu_si256(values.as_ptr().cast()) }
    }

    /// A bit for each four inputs, of up to 256, that are not all zero.
    #[inline(always)]
    fn live_quads(self, inputs: &[u8]) -> u64 {
        let mut live = 0;
        for (index, block) in inputs.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: `self` proves the features.
            let bits = unsafe {
                let positive = _mm256_cmpgt_epi32(self.load(block), _mm256_setzero_si256());
                _mm256_movemask_ps(_mm256_castsi256_ps(positive))
            };
            live |= (bits as u64) << (8 * index);
        }
        live
    }

    /// Adds four inputs' share to the sums, eight outputs to a vector.
    #[inline(always)]
    fn add_quad(self, sums: &mut [__m256i; 4], inputs: [u8; 4], weights: &[[i8; 4]]) {
        for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
            // SAFETY: `self` proves the features. Inputs of at most 127 cannot saturate a pair.
            *sum = unsafe {
                let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
                let pairs = _mm256_maddubs_epi16(inputs, self.load(weights));
                _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
            };
        }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128 {
        let mut bits = 0;
        for (a, b) in a.0.as_chunks::<32>().0.iter().zip(b.0.as_chunks::<32>().0).rev() {
            // SAFETY: `self` proves the features.
            let equal =
                unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.load(a), self.load(b))) };
            bits = bits << 32 | u128::from(!equal as u32);
        }
        bits
    }

    #[inline(always)]
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT] {
        const { assert!(OUT <= 32 && OUT.is_multiple_of(8)) };
        let mut sums = [self.load(&[0; 8]); 4];
        for (sum, biases) in sums.iter_mut().zip(layer.biases.as_chunks::<8>().0) {
            *sum = self.load(biases);
        }
        let weights = &layer.by_input[..inputs.len() / 4];
        if inputs.len().is_multiple_of(256) {
            // Most of a wide layer's inputs are zero.
            for (block, weights) in
                inputs.as_chunks::<256>().0.iter().zip(weights.as_chunks::<64>().0)
            {
                let mut live = self.live_quads(block);
                while live != 0 {
                    let quad = live.trailing_zeros() as usize % 64;
                    live &= live - 1;
                    self.add_quad(&mut sums, block.as_chunks().0[quad], &weights[quad].0);
                }
            }
        } else {
            for (&quad, weights) in inputs.as_chunks().0.iter().zip(weights) {
                self.add_quad(&mut sums, quad, &weights.0);
            }
        }
        // SAFETY: `self` proves the features, and any 32 bytes are a valid array.
        let outputs: [u8; 32] = unsafe {
            let low =
                _mm256_srai_epi16::<{ WEIGHT_SHIFT as i32 }>(_mm256_packs_epi32(sums[0], sums[1]));
            let high =
                _mm256_srai_epi16::<{ WEIGHT_SHIFT as i32 }>(_mm256_packs_epi32(sums[2], sums[3]));
            let bytes = _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256());
            // Packing works within each half of a vector, which leaves the quads interleaved.
            std::mem::transmute(_mm256_permutevar8x32_epi32(
                bytes,
                self.load(&[0, 4, 1, 5, 2, 6, 3, 7]),
            ))
        };
        *outputs.first_chunk().expect("there are at most 32 outputs")
    }
}
