//! The kernel for processors with AVX-512 and VNNI, chosen at run time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{self, Kernel, Layer};
use super::{Features, Scorer, Snapshot, Tile, WEIGHT_SHIFT, WIDTH};
use crate::board::Board;

/// Sums are kept in this many chains, so that no addition waits for the one before it.
const CHAINS: usize = 4;

/// Proof that the processor has the features that [`Avx512::score`] enables: only
/// [`Avx512::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_wide = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        super::avx2::Avx2::detect().filter(|_| is_wide).map(|_| Self(()))
    }

    /// Scores with everything inlined here, so that the plain loops get wide vectors too.
    #[inline]
    pub fn score<F: Features, const H: usize>(
        self,
        scorer: &mut Scorer<F, H>,
        board: &Board,
    ) -> i32 {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2,popcnt")]
        fn widened<F: Features, const H: usize>(
            kernel: Avx512,
            scorer: &mut Scorer<F, H>,
            board: &Board,
        ) -> i32 {
            scorer.score_with(kernel, board)
        }
        // SAFETY: `self` proves the features.
        unsafe { widened(self, scorer, board) }
    }

    #[inline(always)]
    fn load<T: Copy, const N: usize>(self, values: &[T; N]) -> __m512i {
        const { assert!(size_of::<[T; N]>() == 64) };
        // SAFETY: `self` proves the features, the array has 64 bytes, and any alignment will do.
        unsafe { _mm512_loadu_si512(values.as_ptr().cast()) }
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn differences(self, a: &Snapshot, b: &Snapshot) -> u128 {
        // The two halves overlap, as a snapshot has 96 bytes.
        let half = |it: &Snapshot, start: usize| self.load(&it.0[start..].as_chunks::<64>().0[0]);
        // SAFETY: `self` proves the features.
        let unequal = |start| unsafe { _mm512_cmpneq_epi8_mask(half(a, start), half(b, start)) };
        u128::from(unequal(0)) | u128::from(unequal(32) >> 32) << 64
    }

    #[inline(always)]
    fn accumulate<'a>(self, sums: &mut Tile, row: impl Fn(u32) -> &'a Tile, changes: [&[u32]; 2]) {
        kernel::accumulate::<WIDTH>(sums, row, changes);
    }

    #[inline(always)]
    fn propagate<const OUT: usize>(self, layer: &Layer<OUT>, inputs: &[u8]) -> [u8; OUT] {
        const { assert!(OUT <= 32 && OUT.is_multiple_of(16)) };
        let mut chains = [[self.load(&[0; 16]); 2]; CHAINS];
        let quads = inputs.as_chunks::<4>().0;
        let weights = layer.by_input[..quads.len()].as_chunks::<CHAINS>().0;
        for (quads, weights) in quads.as_chunks::<CHAINS>().0.iter().zip(weights) {
            for ((sums, &quad), weights) in chains.iter_mut().zip(quads).zip(weights) {
                for (sum, weights) in sums.iter_mut().zip(weights.0.as_chunks::<16>().0) {
                    // SAFETY: `self` proves the features.
                    *sum = unsafe {
                        let inputs = _mm512_set1_epi32(i32::from_le_bytes(quad));
                        _mm512_dpbusd_epi32(*sum, inputs, self.load(weights))
                    };
                }
            }
        }
        let mut outputs = [0; OUT];
        for (half, biases) in layer.biases.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: `self` proves the features, and any 16 bytes are a valid array.
            outputs.as_chunks_mut::<16>().0[half] = unsafe {
                let mut sums = self.load(biases);
                for chain in &chains {
                    sums = _mm512_add_epi32(sums, chain[half]);
                }
                let bytes = _mm512_cvtsepi32_epi8(_mm512_srai_epi32::<WEIGHT_SHIFT>(sums));
                std::mem::transmute::<__m128i, [u8; 16]>(_mm_max_epi8(bytes, _mm_setzero_si128()))
            };
        }
        outputs
    }
}
