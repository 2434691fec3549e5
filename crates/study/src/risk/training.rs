//! Gradient descent on the player model's network, by Adam with decoupled weight decay.

use fallibility::player::Options;
use fallibility::player::inputs::{INPUTS, Inputs};
use fallibility::player::network::{
    APPEAL, APPEAL_SLOPES, HIDDEN, LOSS_ODDS, LOSS_SLOPES, Network, OUTPUTS, STEPS, basis,
};
use fastrand::Rng;

const MOMENTUM: f32 = 0.9;
const RENEWAL: f32 = 0.005;
const EPSILON: f32 = 1e-6;
const WEIGHT_DECAY: f32 = 0.1;
/// Strength is known for few players, so the weights that depend on it decay this many times faster.
const STRENGTH_DECAY: f32 = 3.0;
/// Losses are rare, and count this much against the choice of move.
const LOSS_WEIGHT: f64 = 2.0;
const INITIAL_SPREAD: f32 = 0.2;

/// A position's options, the one played, and what it lost.
pub struct Example {
    pub options: Vec<Option<Inputs>>,
    pub place: usize,
    pub loss: f64,
}

pub struct Learner {
    pub network: Network,
    gradient: Network,
    moments: [Network; 2],
    steps: i32,
}

fn add_rows<const N: usize>(rows: &mut [[f32; N]], factors: &[f32], slopes: &[f32; N]) {
    for (row, &factor) in rows.iter_mut().zip(factors).filter(|(_, factor)| **factor != 0.0) {
        row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += factor * slope);
    }
}

pub fn untrained(random: &mut Rng) -> Network {
    let mut network = Network::zero();
    network.hidden.as_flattened_mut().fill_with(|| INITIAL_SPREAD * (2.0 * random.f32() - 1.0));
    network
}

impl Learner {
    pub fn new(network: Network) -> Self {
        Self {
            network,
            gradient: Network::zero(),
            moments: [Network::zero(), Network::zero()],
            steps: 0,
        }
    }

    /// Adds the gradient of the log loss, for a player of this strength.
    pub fn learn(&mut self, example: &Example, strength: f64, weight: f64) {
        let passes: Vec<_> =
            example.options.iter().map(|it| it.as_ref().map(|it| self.network.run(it))).collect();
        let options = Options::new(passes.iter().map(|pass| pass.map(|it| it.0)).collect(), 1.0);
        let chances = options.chances(strength);
        for (place, (inputs, pass)) in example.options.iter().zip(&passes).enumerate() {
            let (Some(inputs), Some((outputs, hidden))) = (inputs, pass) else { continue };
            let mut slopes = [0.0; OUTPUTS];
            slopes[APPEAL] = chances[place] - f64::from(place == example.place);
            if place == example.place {
                let reached = STEPS.partition_point(|&step| step <= example.loss);
                for (step, slope) in slopes[LOSS_ODDS].iter_mut().enumerate().take(reached + 1) {
                    *slope = LOSS_WEIGHT
                        * (outputs.step_chance(step, strength) - f64::from(step < reached));
                }
            }
            let (appeal, loss) = (slopes[APPEAL], slopes[LOSS_ODDS].iter().sum::<f64>());
            slopes[APPEAL_SLOPES].copy_from_slice(&basis(strength).map(|far| far * appeal));
            slopes[LOSS_SLOPES].copy_from_slice(&basis(strength).map(|far| far * loss));
            self.back(inputs, hidden, &slopes.map(|slope| (weight * slope) as f32));
        }
    }

    fn back(&mut self, inputs: &Inputs, hidden: &[f32; HIDDEN], slopes: &[f32; OUTPUTS]) {
        add_rows(&mut self.gradient.output[..INPUTS], inputs, slopes);
        add_rows(&mut self.gradient.output[INPUTS..], hidden, slopes);
        let behind: [f32; HIDDEN] = std::array::from_fn(|unit| {
            let row = self.network.output[INPUTS + unit].iter().zip(slopes);
            if hidden[unit] > 0.0 { row.map(|(weight, slope)| weight * slope).sum() } else { 0.0 }
        });
        add_rows(&mut self.gradient.hidden, inputs, &behind);
    }

    /// Descends by what has been learned since the last step. With `keeps_strength`, the weights that
    /// say how strength matters stay as they are.
    pub fn step(&mut self, rate: f32, keeps_strength: bool) {
        fn all(network: &mut Network) -> impl Iterator<Item = &mut f32> {
            network.output.as_flattened_mut().iter_mut().chain(network.hidden.as_flattened_mut())
        }
        self.steps += 1;
        let corrections = [MOMENTUM, 1.0 - RENEWAL].map(|kept| 1.0 - kept.powi(self.steps));
        let (outputs, [mean, square]) = (self.network.output.len() * OUTPUTS, &mut self.moments);
        let weights =
            all(&mut self.network).zip(all(&mut self.gradient)).zip(all(mean).zip(all(square)));
        for (index, ((weight, slope), (mean, square))) in weights.enumerate() {
            let slope = std::mem::take(slope);
            let is_strength = index < outputs
                && (APPEAL_SLOPES.start..LOSS_SLOPES.end).contains(&(index % OUTPUTS));
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += RENEWAL * (slope * slope - *square);
            let change = *mean / corrections[0] / ((*square / corrections[1]).sqrt() + EPSILON);
            let decay = WEIGHT_DECAY * if is_strength { STRENGTH_DECAY } else { 1.0 };
            if !(is_strength && keeps_strength) {
                *weight -= rate * (change + decay * *weight);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_that_stronger_players_pick_the_sound_move_more_often() {
        let option = |is_sound: bool| {
            Some(std::array::from_fn(|index| f32::from(index == usize::from(is_sound))))
        };
        let (mut random, options) = (Rng::with_seed(1), vec![option(false), option(true)]);
        let mut learner = Learner::new(untrained(&mut random));
        for step in 0..600 {
            for (strength, sound) in [(-3.0, 0.3), (3.0, 0.8)].repeat(8) {
                let place = usize::from(random.f64() < sound);
                let example = Example { options: options.clone(), place, loss: [0.4, 0.0][place] };
                learner.learn(&example, strength, 1.0);
            }
            learner.step(0.02 * (1.0 - step as f32 / 600.0), false);
        }
        let learned = Options::of(&learner.network, &options, 0.9);
        for (strength, risk) in [(-3.0, 0.7), (3.0, 0.2)] {
            assert!(
                (learned.risks(strength)[1] - risk).abs() < 0.08,
                "{:?}",
                learned.risks(strength)
            );
        }
    }
}
