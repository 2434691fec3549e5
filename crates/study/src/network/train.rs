//! Trains one generation, carrying on from the last one's weights.

use std::path::PathBuf;

use fastrand::Rng;
use messages::{Error, error};
use shogi::WinRate;

use super::adam::Adam;
use super::gradient::Gradient;
use super::model::Weights;
use super::samples::{self, Preference, Valued};
use super::{Folder, HumanGame, games};

const BATCH: usize = 8192;
const WARM_UP_STEPS: f32 = 20.0;
const CHECKPOINT_STEPS: u32 = 1000;
/// One game in this many is kept out of training, to measure the loss on.
const HELD_OUT: usize = 50;
/// A batch has one of people's choices for this many positions.
const POSITIONS_PER_PREFERENCE: usize = 8;
/// A move that is this many points better is e times as likely to be chosen.
const PREFERENCE_POINTS: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Training {
    /// How many of the newest positions to learn from.
    pub window: usize,
    /// How many positions to show the network, repeats included.
    pub samples: usize,
    pub rate: f32,
    pub decay: f32,
    /// How much one of people's choices weighs against one position.
    pub preference: f32,
    /// The share of each batch that is lessons, if the folder has any.
    pub lessons: f32,
    /// The share of the game's result in a self-play position's target, from 0 to 1.
    pub result_share: f32,
}

/// Root mean square errors of the win rate.
#[derive(Clone, Copy, Debug)]
pub struct Losses {
    pub positions: usize,
    pub training: f32,
    /// `None` if the games were too few to hold any out.
    pub held_out: Option<f32>,
}

/// Makes the folder's next network, calling `progress` with the steps done and their number.
pub fn train(
    folder: &Folder,
    humans: &[HumanGame],
    plan: Training,
    mut progress: impl FnMut(u32, u32),
) -> Result<Losses, Error> {
    let generation = folder.generation();
    let (values, held_out) = read(folder.shards(), plan.window, plan.result_share)?;
    if values.is_empty() {
        return Err(error!(NotEnoughData, "training.no_self_play"));
    }
    let (lessons, _) =
        read(folder.all_lessons(), if plan.lessons > 0.0 { plan.window } else { 0 }, 0.0)?;
    let taught =
        if lessons.is_empty() { 0 } else { (plan.lessons.min(1.0) * BATCH as f32) as usize };
    let steps = plan.samples.div_ceil(BATCH) as u32;
    let wanted = if plan.preference > 0.0 {
        plan.samples.min(plan.window) / POSITIONS_PER_PREFERENCE
    } else {
        0
    };
    let preferences = samples::preferences(humans, wanted, &mut Rng::with_seed(generation.into()));

    let mut adam = Adam::resume(&folder.checkpoint(), &folder.network(generation - 1))?;
    if adam.generation != generation {
        (adam.generation, adam.step) = (generation, 0);
    }
    let (mut merged, mut gradient) = (Weights::zero(), Gradient::zero());
    while adam.step < steps {
        adam.weights.merge_into(&mut merged);
        let mut random = Rng::with_seed(u64::from(generation) << 32 | u64::from(adam.step));
        let own = draw(&values, BATCH - taught, &mut random);
        for sample in own.into_iter().chain(draw(&lessons, taught, &mut random)) {
            let pass = merged.forward(&sample.position);
            merged.backward(
                &pass,
                (sigmoid(pass.output) - sample.target) / BATCH as f32,
                &mut gradient,
            );
        }
        for choice in draw(&preferences, BATCH / POSITIONS_PER_PREFERENCE, &mut random) {
            prefer(&merged, &choice, plan.preference / BATCH as f32, &mut gradient);
        }
        let gradient = gradient.settled();
        gradient.gather_shared();
        let warmth = ((adam.step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        let left = 1.0 - adam.step as f32 / steps as f32;
        adam.step(gradient, plan.rate * warmth * left, plan.decay);
        if adam.step.is_multiple_of(CHECKPOINT_STEPS) || adam.step == steps {
            adam.save(&folder.checkpoint())?;
        }
        progress(adam.step, steps);
    }

    adam.weights.merge_into(&mut merged);
    let path = folder.network(generation);
    storage::write_whole(&path, &merged.quantised().to_file())
        .map_err(|error| storage::io_error(&path, &error))?;
    let training = error(&merged, &draw(&values, 4 * BATCH, &mut Rng::with_seed(0)));
    let held_out = (!held_out.is_empty()).then(|| error(&merged, &held_out));
    Ok(Losses { positions: values.len(), training, held_out })
}

/// Up to about `window` positions to learn from, and those held out.
fn read(
    shards: impl Iterator<Item = PathBuf>,
    window: usize,
    result_share: f32,
) -> Result<(Vec<Valued>, Vec<Valued>), Error> {
    let (mut values, mut held_out) = (Vec::new(), Vec::new());
    for path in shards {
        if values.len() >= window {
            break;
        }
        for (index, game) in games::load(&path)?.iter().enumerate() {
            let samples =
                if index % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut values };
            samples::add_values(game, result_share, samples)
                .map_err(|cause| cause.in_file(&path))?;
        }
    }
    Ok((values, held_out))
}

/// Copying a batch first lets its reads from memory overlap.
fn draw<T: Copy>(pool: &[T], count: usize, random: &mut Rng) -> Vec<T> {
    (0..count).filter_map(|_| random.choice(pool).copied()).collect()
}

fn prefer(merged: &Weights, choice: &Preference, weight: f32, gradient: &mut Gradient) {
    // Both outputs are the opponent's, so the chosen one should be the lower.
    let (chosen, other) = (merged.forward(&choice.chosen), merged.forward(&choice.other));
    let excess = (chosen.output - other.output) * WinRate::SCALE as f32 / PREFERENCE_POINTS;
    merged.backward(&chosen, weight * sigmoid(excess), gradient);
    merged.backward(&other, -weight * sigmoid(excess), gradient);
}

fn error(merged: &Weights, samples: &[Valued]) -> f32 {
    let square = |sample: &Valued| {
        f64::from(sigmoid(merged.forward(&sample.position).output) - sample.target).powi(2)
    };
    (samples.iter().map(square).sum::<f64>() / samples.len().max(1) as f64).sqrt() as f32
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
