//! Calibrates a model on held-out games, and measures it there over all legal moves.

use policy::network::softmax;
use policy::{Level, Model};
use rayon::prelude::*;

use super::Record;

/// With fewer positions than this, a fitted inverse temperature is mostly noise.
const FEWEST_TO_CALIBRATE: usize = 500;
const INVERSE_TEMPERATURE_LIMITS: (f32, f32) = (0.25, 2.0);
const BISECTIONS: usize = 9;

/// How well a policy foretells the moves played.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    pub positions: usize,
    /// The mean of minus the natural log of the played move's probability.
    pub loss: f64,
    pub top1: f64,
    pub top3: f64,
}

/// The scores of all legal moves, and the place of the move played.
struct Choice {
    scores: Vec<f32>,
    played: usize,
}

impl Agreement {
    /// From each position's probabilities, and the place of the move played among them.
    pub(super) fn of(forecasts: impl ExactSizeIterator<Item = (Vec<f64>, usize)>) -> Self {
        let mut mean = Self { positions: forecasts.len(), loss: 0.0, top1: 0.0, top3: 0.0 };
        let share = 1.0 / mean.positions as f64;
        for (chances, played) in forecasts {
            // A tie counts against the move played.
            let rank = chances.iter().filter(|&&chance| chance >= chances[played]).count();
            mean.loss -= share * chances[played].ln();
            mean.top1 += share * f64::from(rank <= 1);
            mean.top3 += share * f64::from(rank <= 3);
        }
        mean
    }
}

/// Sets each level's inverse temperature from one position in `stride`, and returns the agreement with it.
pub fn calibrate(
    model: &mut Model,
    held_out: &[&Record],
    stride: usize,
) -> Vec<(Level, Agreement)> {
    let mut agreements = Vec::new();
    for level in Level::ALL {
        let games = held_out.par_iter().filter(|record| record.level == level);
        let choices: Vec<_> =
            games.flat_map_iter(|record| choices(model, record, stride)).collect();
        let inverse_temperature =
            if choices.len() < FEWEST_TO_CALIBRATE { 1.0 } else { fit(&choices) };
        model.inverse_temperature[level as usize] = inverse_temperature;
        if !choices.is_empty() {
            let forecast =
                |choice: &Choice| (softmax(&choice.scores, inverse_temperature), choice.played);
            agreements.push((level, Agreement::of(choices.iter().map(forecast))));
        }
    }
    agreements
}

fn choices(model: &Model, record: &Record, stride: usize) -> Vec<Choice> {
    let mut choices = Vec::new();
    record.replay(|history, mv| {
        if (history.moves().len() + record.moves.len()).is_multiple_of(stride) {
            let (moves, scores) = model.scores(history, record.level);
            let played = moves.iter().position(|&legal| legal == mv);
            choices.extend(played.map(|played| Choice { scores, played }));
        }
    });
    choices
}

/// The loss is convex in the inverse temperature, so bisection on its slope finds the least.
fn fit(choices: &[Choice]) -> f32 {
    let (mut low, mut high) = INVERSE_TEMPERATURE_LIMITS;
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        let slope = |choice: &Choice| {
            let shares = softmax(&choice.scores, middle).into_iter().zip(&choice.scores);
            let expected: f64 = shares.map(|(share, &score)| share * f64::from(score)).sum();
            expected - f64::from(choice.scores[choice.played])
        };
        *if choices.iter().map(slope).sum::<f64>() > 0.0 { &mut high } else { &mut low } = middle;
    }
    low.midpoint(high)
}
