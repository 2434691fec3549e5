//! Scores positions with a network, updating its sums by what has changed.
//!
//! For each side and each square of its king, it keeps the last position seen and that position's
//! sums. A search moves in small steps, so the next one differs by a few pieces, even after a king
//! move, and the search need not report its moves.

use std::sync::Arc;

use super::features::{Picked, View};
use super::kernel::{self, Choice, Kernel};
use super::pressure::{Pressure, Sight};
use super::{DIRECT_DIVISOR, Features, Network, Snapshot, Tile, WIDTH};
use crate::board::Board;

#[derive(Clone)]
struct Seen {
    snapshot: Snapshot,
    pressure: Pressure,
}

pub struct Scorer<F, const H: usize> {
    network: Arc<Network<F, H>>,
    /// For each slot, its last position; and that position's sums, in a row of tiles.
    seen: Vec<Seen>,
    sums: Vec<Tile>,
    added: Box<Picked>,
    removed: Box<Picked>,
    inputs: Vec<u8>,
    pub(super) kernel: Choice,
}

impl<F: Features, const H: usize> Scorer<F, H> {
    pub fn new(network: Arc<Network<F, H>>) -> Self {
        let slots = if F::FOLLOWS_KING { 2 * 81 } else { 2 };
        Self {
            seen: vec![Seen { snapshot: Snapshot::EMPTY, pressure: Pressure::default() }; slots],
            sums: network.biases.repeat(slots),
            added: Box::new(Picked::new()),
            removed: Box::new(Picked::new()),
            inputs: vec![0; 2 * F::inputs(network.biases.len() * WIDTH)],
            kernel: Choice::available().next().unwrap_or(Choice::Portable),
            network,
        }
    }

    #[inline]
    pub fn score(&mut self, board: &Board) -> i32 {
        match self.kernel {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(kernel) => kernel.score(self, board),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(kernel) => kernel.score(self, board),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(kernel) => kernel.score(self, board),
            #[cfg(target_feature = "simd128")]
            Choice::Portable => self.score_apart(super::simd128::Simd128, board),
            #[cfg(not(target_feature = "simd128"))]
            Choice::Portable => self.score_apart(kernel::Portable, board),
        }
    }

    #[inline(never)]
    fn score_apart(&mut self, kernel: impl Kernel, board: &Board) -> i32 {
        self.score_with(kernel, board)
    }

    #[inline(always)]
    fn tiles(&self) -> usize {
        if F::ANY_WIDTH { self.network.biases.len() } else { 1 }
    }

    #[inline(always)]
    pub(super) fn score_with(&mut self, kernel: impl Kernel, board: &Board) -> i32 {
        let (mut direct, half) = ([0; 2], F::inputs(self.tiles() * WIDTH));
        let pressure = if F::PRESSURE { board.pressure() } else { Pressure::default() };
        let now = Sight { snapshot: &board.snapshot, pressure: &pressure };
        for (index, side) in [board.us % 2, (board.us ^ 1) % 2].into_iter().enumerate() {
            let place = self.update(kernel, View::new(side, board.kings[side]), now);
            let (sums, inputs) = (&self.sums[place], &mut self.inputs[index * half..][..half]);
            direct[index] = i32::from(sums[0].0[0]);
            for (tile, inputs) in sums.iter().zip(inputs.chunks_exact_mut(F::inputs(WIDTH))) {
                if F::PAIRED { kernel::multiply(tile, inputs) } else { kernel::clip(tile, inputs) }
            }
        }
        let network = &*self.network;
        let hidden = kernel.propagate(&network.first, &self.inputs[..2 * half]);
        let mut output = network.output_bias;
        for head in &network.heads {
            let share = kernel::dot(&head.weights, &kernel.propagate(&head.layer, &hidden));
            output = output.wrapping_add(share);
        }
        output / network.divisor
            + if F::DIRECT { (direct[0] - direct[1]) / DIRECT_DIVISOR } else { 0 }
    }

    /// Returns where the view's sums are.
    #[inline(always)]
    fn update(
        &mut self,
        kernel: impl Kernel,
        view: View,
        now: Sight<'_>,
    ) -> std::ops::Range<usize> {
        let (slot, tiles) = (view.slot::<F>(), self.tiles());
        let seen = &mut self.seen[slot];
        self.added.clear();
        self.removed.clear();
        let changed = kernel.differences(&seen.snapshot, now.snapshot);
        let before = Sight { snapshot: &seen.snapshot, pressure: &seen.pressure };
        view.changes::<F>(changed, [before, now], &mut self.added, &mut self.removed);
        seen.snapshot = *now.snapshot;
        if F::PRESSURE {
            seen.pressure = *now.pressure;
        }

        let (rows, place) = (&self.network.rows[..], slot * tiles..(slot + 1) * tiles);
        for (tile, sums) in self.sums[place.clone()].iter_mut().enumerate() {
            let weights = |row: u32| &rows[row as usize * tiles + tile];
            kernel.accumulate(sums, weights, [self.added.rows(), self.removed.rows()]);
        }
        place
    }
}
