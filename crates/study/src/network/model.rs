//! The network in floating point: its output, its gradient, and its rounding to whole numbers.
//! The output is the log odds of the mover's winning.

use std::ops::Range;

use engine::network::{
    ACTIVATION_ONE, BUCKETS, DIRECT_DIVISOR, FACTOR_ONES, Features, HIDDEN, KingRelative,
    LAST_HIDDEN, OUTPUT_DIVISOR, PIECE_NUMBERS, PRESSURE_ROWS, Picked, Quantised, WEIGHT_SHIFT,
    WIDTH, piece_number,
};
use fastrand::Rng;
use shogi::{Color, PieceType, WinRate, exchange};

use super::gradient::Gradient;
use super::samples::Seen;

const POINTS: f32 = WinRate::SCALE as f32;
/// Each sum in the first half of the table is multiplied by the one this far after it.
pub const HALF: usize = WIDTH / 2;
/// What a weight of 1 is stored as: in a hidden layer, and in the output layer.
const HIDDEN_ONE: f32 = (1 << WEIGHT_SHIFT) as f32;
const OUTPUT_ONE: f32 = POINTS * OUTPUT_DIVISOR as f32 / ACTIVATION_ONE as f32;
/// The log odds that a sum of 1 in the table's first column adds.
const DIRECT: f32 = FACTOR_ONES[0] as f32 / DIRECT_DIVISOR as f32 / POINTS;

const fn after(part: Range<usize>, length: usize) -> Range<usize> {
    part.end..part.end + length
}

// All the weights lie in one list, in these parts.
const TABLE_BIASES: Range<usize> = 0..WIDTH;
/// The rows for each region of the king, then those for offsets from it, then those for attacks.
pub const REGIONAL: Range<usize> = after(TABLE_BIASES, BUCKETS * PIECE_NUMBERS * WIDTH);
pub const RELATIVE: Range<usize> = REGIONAL.end..(KingRelative::ROWS - PRESSURE_ROWS + 1) * WIDTH;
pub const PRESSURE: Range<usize> = after(RELATIVE, PRESSURE_ROWS * WIDTH);
const FIRST: Dense = Dense::new(PRESSURE, WIDTH, HIDDEN, HIDDEN_ONE);
const SECOND: Dense = Dense::new(FIRST.weights, HIDDEN, LAST_HIDDEN, HIDDEN_ONE);
const OUTPUT: Dense = Dense::new(SECOND.weights, LAST_HIDDEN, 1, OUTPUT_ONE);
/// The layers, with what their stored biases gain: half a step where the engine's shifts round down.
const ROUNDED: [(Dense, f32); 3] =
    [(FIRST, HIDDEN_ONE / 2.0), (SECOND, HIDDEN_ONE / 2.0), (OUTPUT, 0.0)];
/// Rows added to those of every region, so that what one region learns, all do.
pub const SHARED: Range<usize> = after(OUTPUT.weights, PIECE_NUMBERS * WIDTH);
pub const WEIGHTS: usize = SHARED.end;

struct Dense {
    biases: Range<usize>,
    weights: Range<usize>,
    one: f32,
}

/// A list of weights, or of their gradients, with each row of the table on its own cache lines.
pub struct Weights {
    padded: Vec<f32>,
    start: usize,
}

/// One position's way through the network.
pub struct Pass {
    rows: [Picked; 2],
    sums: [[f32; WIDTH]; 2],
    inputs: [[f32; HALF]; 2],
    first: [f32; HIDDEN],
    second: [f32; LAST_HIDDEN],
    pub output: f32,
}

impl std::ops::Deref for Weights {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.padded[self.start..][..WEIGHTS]
    }
}

impl std::ops::DerefMut for Weights {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..][..WEIGHTS]
    }
}

impl Weights {
    pub fn zero() -> Self {
        let padded = vec![0.0; WEIGHTS + LANES];
        Self { start: padded.as_ptr().align_offset(size_of::<[f32; LANES]>()).min(LANES), padded }
    }

    /// Small random weights, with a first column that counts the material.
    pub fn initial(random: &mut Rng) -> Self {
        let mut weights = Self::zero();
        let spreads =
            [(SHARED, 0.04), (FIRST.weights, 0.1), (SECOND.weights, 0.4), (OUTPUT.weights, 0.15)];
        for (part, spread) in spreads {
            weights[part].fill_with(|| spread * (2.0 * random.f32() - 1.0));
        }
        for part in [TABLE_BIASES, FIRST.biases, SECOND.biases] {
            weights[part].fill(0.3);
        }
        let shared = weights[SHARED].as_chunks_mut::<WIDTH>().0;
        for kind in (1..15).map(PieceType::new) {
            let value = exchange::value(kind) as f32 / POINTS / DIRECT / 2.0;
            for (theirs, held) in [(false, false), (false, true), (true, false), (true, true)] {
                piece_number(kind, theirs, held)
                    .for_each(|row| shared[row][0] = if theirs { -value } else { value });
            }
        }
        weights
    }

    /// Keeps each layer's weights within what eight bits can hold.
    pub fn clip(&mut self) {
        for layer in [FIRST, SECOND, OUTPUT] {
            let most = f32::from(i8::MAX) / layer.one;
            self[layer.weights].iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        }
    }

    /// Writes the weights as the engine will use them: the shared rows added in, and the layers
    /// rounded. Training on these lets it make up for the rounding.
    pub fn merge_into(&self, merged: &mut Self) {
        merged[..SHARED.start].copy_from_slice(&self[..SHARED.start]);
        merged[REGIONAL]
            .chunks_mut(SHARED.len())
            .for_each(|region| add(region, &self[SHARED], 1.0));
        for layer in [FIRST, SECOND, OUTPUT] {
            merged[layer.weights]
                .iter_mut()
                .for_each(|weight| *weight = (*weight * layer.one).round() / layer.one);
        }
    }

    /// Completes a gradient: the shared rows' is the sum of the regions'.
    pub fn gather_shared(&mut self) {
        let (others, shared) = self.split_at_mut(SHARED.start);
        others[REGIONAL].chunks(SHARED.len()).for_each(|region| add(shared, region, 1.0));
    }

    /// Runs merged weights on a position.
    pub fn forward(&self, position: &Seen) -> Pass {
        let table = self.as_chunks::<WIDTH>().0;
        let mut rows = KingRelative::active(&position.snapshot);
        if position.turn == Color::White {
            rows.swap(0, 1);
        }
        let sums = rows.each_ref().map(|picked| {
            let mut sums = table[0];
            picked.rows().iter().for_each(|&row| add(&mut sums, &table[1 + row as usize], 1.0));
            sums
        });
        let inputs = sums
            .each_ref()
            .map(|sums| std::array::from_fn(|at| activate(sums[at]) * activate(sums[HALF + at])));
        let first = FIRST.forward(self, inputs.as_flattened()).map(activate);
        let second = SECOND.forward(self, &first).map(activate);
        let [output] = OUTPUT.forward(self, &second);
        let output = output + DIRECT * (sums[0][0] - sums[1][0]);
        Pass { rows, sums, inputs, first, second, output }
    }

    /// Adds to `gradient`, given the loss's `slope` at the output.
    pub fn backward(&self, pass: &Pass, slope: f32, total: &mut Gradient) {
        let gradient = &mut total.weights;
        let (mut second, mut first, mut inputs) =
            ([0.0; LAST_HIDDEN], [0.0; HIDDEN], [[0.0; HALF]; 2]);
        OUTPUT.backward(self, &pass.second, &[slope], &mut second, gradient);
        SECOND.backward(self, &pass.first, &second, &mut first, gradient);
        FIRST.backward(
            self,
            pass.inputs.as_flattened(),
            &first,
            inputs.as_flattened_mut(),
            gradient,
        );
        for (side, (picked, sums)) in pass.rows.iter().zip(&pass.sums).enumerate() {
            let mut slopes = [0.0; WIDTH];
            for (at, &product) in inputs[side].iter().enumerate() {
                let through =
                    |own: f32, other| if own <= 1.0 { product * activate(other) } else { 0.0 };
                slopes[at] = through(sums[at], sums[HALF + at]);
                slopes[HALF + at] = through(sums[HALF + at], sums[at]);
            }
            slopes[0] += [DIRECT, -DIRECT][side] * slope;
            total.add_to_table(picked.rows(), slopes);
        }
    }

    /// The weights of a network's file, with the mean of its regions' rows as the shared ones.
    pub fn of(network: &Quantised) -> Self {
        let mut weights = Self::zero();
        for (at, (weight, &whole)) in weights.iter_mut().zip(&network.table).enumerate() {
            *weight = f32::from(whole) / f32::from(FACTOR_ONES[at / HALF % 2]);
        }
        for ((layer, extra), (biases, whole)) in ROUNDED.into_iter().zip(&network.layers) {
            for (bias, &whole) in weights[layer.biases].iter_mut().zip(biases) {
                *bias = (whole as f32 - extra) / layer.one / ACTIVATION_ONE as f32;
            }
            for (weight, &whole) in weights[layer.weights].iter_mut().zip(whole) {
                *weight = f32::from(whole) / layer.one;
            }
        }
        weights.gather_shared();
        let (others, shared) = weights.split_at_mut(SHARED.start);
        shared.iter_mut().for_each(|sum| *sum /= BUCKETS as f32);
        others[REGIONAL].chunks_mut(SHARED.len()).for_each(|region| add(region, shared, -1.0));
        weights
    }

    /// Merged weights in whole numbers.
    pub fn quantised(&self) -> Quantised {
        let halves = self[..PRESSURE.end].chunks(HALF).zip(FACTOR_ONES.into_iter().cycle());
        let table = halves
            .flat_map(|(half, one)| half.iter().map(move |it| (it * f32::from(one)).round() as i16))
            .collect();
        let layers = ROUNDED.map(|(layer, extra)| {
            let bias =
                |bias: &f32| (bias * layer.one * ACTIVATION_ONE as f32 + extra).round() as i32;
            let weights =
                self[layer.weights].iter().map(|weight| (weight * layer.one).round() as i8);
            (self[layer.biases].iter().map(bias).collect(), weights.collect())
        });
        Quantised { table, layers }
    }
}

impl Dense {
    const fn new(previous: Range<usize>, inputs: usize, outputs: usize, one: f32) -> Self {
        let biases = after(previous, outputs.next_multiple_of(LANES));
        let weights = biases.end..biases.end + inputs * outputs;
        Self { biases: biases.start..biases.start + outputs, weights, one }
    }

    #[inline(always)]
    fn forward<const OUT: usize>(self, weights: &[f32], inputs: &[f32]) -> [f32; OUT] {
        let (biases, weights) = (&weights[self.biases], &weights[self.weights]);
        let mut outputs = [0.0; OUT];
        for ((output, bias), row) in
            outputs.iter_mut().zip(biases).zip(weights.chunks_exact(inputs.len()))
        {
            *output = bias + dot(row, inputs);
        }
        outputs
    }

    /// Turns the slopes at this layer's sums into those at the sums behind its inputs.
    #[inline(always)]
    fn backward(
        self,
        weights: &[f32],
        inputs: &[f32],
        slopes: &[f32],
        behind: &mut [f32],
        gradient: &mut [f32],
    ) {
        add(&mut gradient[self.biases], slopes, 1.0);
        let rows = weights[self.weights.clone()].chunks_exact(inputs.len());
        for ((row, gradient), &slope) in
            rows.zip(gradient[self.weights].chunks_exact_mut(inputs.len())).zip(slopes)
        {
            if slope != 0.0 {
                add(gradient, inputs, slope);
                add(behind, row, slope);
            }
        }
        for (slope, &input) in behind.iter_mut().zip(inputs) {
            *slope = if input > 0.0 && input < 1.0 { *slope } else { 0.0 };
        }
    }
}

/// Sums are kept in this many lanes, so that a compiler may vectorise them.
const LANES: usize = 16;

#[inline(always)]
fn activate(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
    }
    lanes[0]
}
