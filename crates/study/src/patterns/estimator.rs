//! Training the estimator: the odds that df-pn proves a position within a few hundred nodes.
//!
//! Each round labels new positions with the solver of the round before, and refits to all so far.

use std::sync::Arc;

use fastrand::Rng;
use serde::Serialize;
use tsume::Solver;
use tsume::board::Board;
use tsume::knowledge::Knowledge;
use tsume::knowledge::estimate::{Estimator, HIDDEN, UNIT};
use tsume::knowledge::inputs::ROWS;
use tsume::patterns::Patterns;

use super::positions::{compose, start, walk};

const LABEL_NODES: u64 = 400;
/// The share of the positions that each round adds.
const ROUNDS: [f64; 3] = [0.1, 0.3, 0.6];
/// Every so many walks a problem is composed, and this many walks start from it.
const COMPOSE_EVERY: usize = 150;
const WALKS_PER_PROBLEM: usize = 50;
const COMPOSE_STEPS: usize = 80;
const COMPOSE_NODES: u64 = 600;
/// Of the positions whose log-odds are beyond this, only one in `SURE_SHARE` is labelled.
const SURE: f32 = 4.5;
const SURE_SHARE: usize = 4;
/// The learning rate of each pass over the samples.
const RATES: [f32; 4] = [0.004, 0.003, 0.0015, 0.0004];
const FIRST_WEIGHT: f32 = 0.1;
/// One sample in this many, the last made, is kept for the test.
const HELD_OUT: usize = 20;

/// How well a round fitted.
#[derive(Serialize)]
pub struct Fit {
    pub positions: usize,
    /// The share of the held-out positions that were proved.
    pub mates: f32,
    /// Their mean cross-entropy, in nats.
    pub loss: f32,
}

struct Sample {
    /// The inputs, and those of the mirror image.
    rows: [Box<[u16]>; 2],
    turn: usize,
    mate: bool,
}

/// Fits an estimator to about `positions` positions, and tells how each round went.
pub fn train(
    patterns: &Patterns,
    endgames: &[Board],
    positions: usize,
    seed: u64,
) -> (Estimator, Vec<Fit>) {
    let mut rng = Rng::with_seed(seed);
    let (mut samples, mut network) = (Vec::new(), Network::new(&mut rng));
    let mut fits = Vec::new();
    for share in ROUNDS {
        let knowledge = Knowledge::new(patterns, (!samples.is_empty()).then(|| network.rounded()));
        samples.extend(label(
            Arc::new(knowledge),
            endgames,
            (positions as f64 * share).ceil() as usize,
            &mut rng,
        ));
        let (training, test) = samples.split_at(samples.len() - samples.len().div_ceil(HELD_OUT));
        let mut order: Vec<_> = (0..2 * training.len()).collect();
        for rate in RATES {
            rng.shuffle(&mut order);
            order.iter().for_each(|index| network.learn(&training[index / 2], index % 2, rate));
        }
        let mean =
            |of: &dyn Fn(&Sample) -> f32| test.iter().map(of).sum::<f32>() / test.len() as f32;
        let (mates, loss) =
            (mean(&|sample| f32::from(sample.mate)), mean(&|sample| network.loss(sample)));
        fits.push(Fit { positions: samples.len(), mates, loss });
    }
    (network.rounded(), fits)
}

fn label(
    knowledge: Arc<Knowledge>,
    endgames: &[Board],
    count: usize,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut solver = Solver::with_knowledge(1, knowledge.clone());
    let (mut samples, mut problem) = (Vec::new(), start(endgames, rng));
    for index in (0..COMPOSE_EVERY).cycle() {
        if samples.len() >= count {
            break;
        } else if index == 0 {
            problem = compose(&mut solver, COMPOSE_STEPS, COMPOSE_NODES, rng);
        } else if index >= WALKS_PER_PROBLEM {
            problem = start(endgames, rng);
        }
        for board in walk(&problem, &knowledge, rng) {
            if knowledge.logit(&board).abs() < SURE || rng.usize(..SURE_SHARE) == 0 {
                let mate = solver.probe(&board, LABEL_NODES).0.flatten().is_some();
                let rows = [&board, &mirrored(&board)].map(|board| knowledge.inputs(board).into());
                samples.push(Sample { rows, turn: board.turn(), mate });
            }
        }
    }
    samples
}

fn mirrored(board: &Board) -> Board {
    let squares = std::array::from_fn(|square| board.at((9 * (8 - square / 9) + square % 9) as u8));
    Board::from_parts(squares, board.hands(), board.turn())
}

/// The estimator's rows before rounding.
struct Network(Vec<[f32; HIDDEN]>);

impl Network {
    fn new(rng: &mut Rng) -> Self {
        let row = |index| {
            let size = if index % Estimator::ROWS_PER_SIDE == ROWS { 1.0 } else { FIRST_WEIGHT };
            std::array::from_fn(|_| (rng.f32() - 0.5) * size)
        };
        Self((0..2 * Estimator::ROWS_PER_SIDE).map(row).collect())
    }

    /// The hidden units and the chance of a mate.
    fn forward(&self, turn: usize, inputs: &[u16]) -> ([f32; HIDDEN], f32) {
        let rows = &self.0[turn * Estimator::ROWS_PER_SIDE..];
        let add = |sum: [f32; HIDDEN], &row: &u16| {
            std::array::from_fn(|unit| sum[unit] + rows[row as usize][unit])
        };
        let hidden = inputs.iter().fold([0.0; HIDDEN], add).map(|sum| sum.max(0.0));
        let logit =
            rows[ROWS + 1][0] + hidden.iter().zip(rows[ROWS]).map(|(a, b)| a * b).sum::<f32>();
        (hidden, 1.0 / (1.0 + (-logit).exp()))
    }

    fn loss(&self, sample: &Sample) -> f32 {
        let (_, chance) = self.forward(sample.turn, &sample.rows[0]);
        -(if sample.mate { chance } else { 1.0 - chance }).max(f32::EPSILON).ln()
    }

    /// One step of gradient descent on the cross-entropy.
    fn learn(&mut self, sample: &Sample, side: usize, rate: f32) {
        let (hidden, chance) = self.forward(sample.turn, &sample.rows[side]);
        let step = rate * (f32::from(sample.mate) - chance);
        let rows = &mut self.0[sample.turn * Estimator::ROWS_PER_SIDE..];
        let change: [f32; HIDDEN] =
            std::array::from_fn(
                |unit| if hidden[unit] > 0.0 { step * rows[ROWS][unit] } else { 0.0 },
            );
        for &row in &sample.rows[side] {
            rows[row as usize].iter_mut().zip(change).for_each(|(weight, by)| *weight += by);
        }
        rows[ROWS].iter_mut().zip(hidden).for_each(|(weight, unit)| *weight += step * unit);
        rows[ROWS + 1][0] += step;
    }

    fn rounded(&self) -> Estimator {
        let rows = self.0.iter().map(|row| row.map(|weight| (weight * UNIT).round() as i16));
        Estimator::new(rows.collect()).expect("the network has the estimator's rows")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_beats_guessing_the_base_rate() {
        let (estimator, mut fits) = train(Patterns::embedded(), &[], 8000, 1);
        let Fit { mates, loss, .. } = fits.pop().unwrap();
        assert!(
            loss < -(mates * mates.ln() + (1.0 - mates) * (1.0 - mates).ln()),
            "{loss} {mates}"
        );
        let bytes = estimator.to_bytes();
        assert_eq!(Estimator::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    }
}
