//! Scores positions with a network, updating its sums by what has changed.
//!
//! For each side and each square of its king, it keeps the last position seen and that position's
//! sums. A search moves in small steps, so the next one differs by a few pieces, even after a king
//! move, and the search need not report its moves.

use std::sync::Arc;

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::features::{Picked, View};
use super::kernel::{Kernel, Portable, dot};
use super::pressure::{Pressure, Sight};
use super::{ACTIVATION_ONE, DIRECT_DIVISOR, Features, Network, Row, Snapshot};
use crate::board::Board;

/// As many sums as stay in registers while rows are added to them.
const TILE: usize = 128;

#[derive(Clone)]
struct Slot<const W: usize> {
    sums: Row<W>,
    seen: Snapshot,
    pressure: Pressure,
}

pub struct Scorer<F, const W: usize, const H: usize> {
    network: Arc<Network<F, W, H>>,
    slots: Vec<Slot<W>>,
    added: Box<Picked>,
    removed: Box<Picked>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl<F: Features, const W: usize, const H: usize> Scorer<F, W, H> {
    pub fn new(network: Arc<Network<F, W, H>>) -> Self {
        let empty =
            Slot { sums: network.biases, seen: Snapshot::EMPTY, pressure: Pressure::default() };
        Self {
            network,
            slots: vec![empty; if F::FOLLOWS_KING { 2 * 81 } else { 2 }],
            added: Box::new(Picked::new()),
            removed: Box::new(Picked::new()),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    #[inline]
    pub fn score(&mut self, board: &Board) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.avx2 {
            return kernel.score(self, board);
        }
        cfg_select! {
            target_feature = "simd128" => self.score_with(super::simd128::Simd128, board),
            _ => self.score_portably(board),
        }
    }

    #[cfg_attr(target_feature = "simd128", expect(dead_code))]
    #[inline(never)]
    pub(super) fn score_portably(&mut self, board: &Board) -> i32 {
        self.score_with(Portable, board)
    }

    #[inline(always)]
    pub(super) fn score_with(&mut self, kernel: impl Kernel, board: &Board) -> i32 {
        let mut inputs = [[0; W]; 2];
        let mut direct = [0; 2];
        let pressure = if F::PRESSURE { board.pressure() } else { Pressure::default() };
        let now = Sight { snapshot: &board.snapshot, pressure: &pressure };
        for (index, side) in [board.us % 2, (board.us ^ 1) % 2].into_iter().enumerate() {
            let sums = self.update(kernel, View::new(side, board.kings[side]), now);
            direct[index] = i32::from(sums[0]);
            for (input, sum) in inputs[index].iter_mut().zip(sums) {
                *input = (sum >> F::EXTRA_BITS).clamp(0, ACTIVATION_ONE as i16) as u8;
            }
        }
        let network = &*self.network;
        let hidden = kernel.propagate(&network.first, inputs.as_flattened());
        let hidden = kernel.propagate(&network.second, &hidden);
        let output = network.output_bias.wrapping_add(dot(&network.output_weights, &hidden));
        output / network.divisor
            + if F::DIRECT { (direct[0] - direct[1]) / DIRECT_DIVISOR } else { 0 }
    }

    #[inline(always)]
    fn update(&mut self, kernel: impl Kernel, view: View, now: Sight<'_>) -> &[i16; W] {
        let slot = &mut self.slots[view.slot::<F>()];
        self.added.clear();
        self.removed.clear();
        let changed = kernel.differences(&slot.seen, now.snapshot);
        let before = Sight { snapshot: &slot.seen, pressure: &slot.pressure };
        view.changes::<F>(changed, [before, now], &mut self.added, &mut self.removed);
        slot.seen = *now.snapshot;
        if F::PRESSURE {
            slot.pressure = *now.pressure;
        }

        let rows = &self.network.rows[..];
        for (tile, stored) in slot.sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let weights = |row: u32| &rows[row as usize].0.as_chunks::<TILE>().0[tile];
            let mut sums = *stored;
            for &row in self.added.rows() {
                for (sum, weight) in sums.iter_mut().zip(weights(row)) {
                    *sum = sum.wrapping_add(*weight);
                }
            }
            for &row in self.removed.rows() {
                for (sum, weight) in sums.iter_mut().zip(weights(row)) {
                    *sum = sum.wrapping_sub(*weight);
                }
            }
            *stored = sums;
        }
        &slot.sums.0
    }
}
