//! Gradient descent on the network: RMSProp with one scale for each row, and weight decay.

use fastrand::Rng;
use policy::features::layout;
use policy::kernels::{Row, RowId, WIDTH, multiply_back, scatter};
use policy::network::{
    CONTEXT_PARTS, Context, DENSE_ROWS, HIDDEN, HIDDEN_BIAS, IDENTITY_FEATURES, Network, OUTPUT,
    SHORTCUT, SOON, Scored, TO_BIAS, TO_GATE, rectify, softmax,
};

use super::examples::Example;

/// The learning rate of the features. It rises over the first steps, then falls in a line to zero.
const RATE: f32 = 0.005;
const DENSE_RATE: f32 = 0.0015;
const WARM_UP_STEPS: f32 = 60.0;
/// How much of a row's mean squared gradient each step renews.
const RENEWAL: f32 = 0.002;
/// RMSProp's epsilon, added to the root of that mean. It is large, so that a rare feature takes
/// small steps and cannot memorise its games.
const DAMPING: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.25;
const STEPS_BETWEEN_DECAYS: u32 = 32;
/// The share of the context that is hidden from each example.
const DROPOUT: f32 = 0.2;
/// The weight of a second task, telling which moves are played soon. A move that is only put off is
/// still a natural one, so this draws more from each game.
const SOON_WEIGHT: f32 = 0.4;
/// A smaller error is rounded, at random and without bias, to this or to nothing.
const LEAST_ERROR: f32 = 0.05;

/// The largest initial weights. A move's features start at zero.
const DENSE_SPREAD: f32 = 0.17;
const POSITION_SPREAD: f32 = 0.06;

pub struct Learner {
    network: Network,
    gradient: Vec<Row>,
    touched: Vec<bool>,
    mean_squares: Vec<f32>,
    steps: u32,
    random: Rng,
}

impl Learner {
    pub fn new(mut random: Rng) -> Self {
        let layout = layout();
        let mut rows = vec![Row::ZERO; layout.rows];
        for (id, row) in rows[..layout.moves].iter_mut().enumerate() {
            let spread = if id < DENSE_ROWS { DENSE_SPREAD } else { POSITION_SPREAD };
            row.0.fill_with(|| spread * (2.0 * random.f32() - 1.0));
        }
        Self {
            network: Network { rows },
            gradient: vec![Row::ZERO; layout.rows],
            touched: vec![false; layout.rows],
            mean_squares: vec![0.0; layout.rows],
            steps: 0,
            random,
        }
    }

    pub fn network(&self) -> Network {
        Network { rows: self.network.rows.clone() }
    }

    /// Takes one step, `progress` of the way through training. Returns the batch's total loss.
    pub fn learn(&mut self, batch: &[&Example], progress: f32) -> f64 {
        let loss = batch.iter().map(|example| self.add_gradient(example, DROPOUT)).sum();
        self.steps += 1;
        let pace = (1.0 - progress) * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        self.descend(pace);
        if self.steps.is_multiple_of(STEPS_BETWEEN_DECAYS) {
            self.decay(pace * STEPS_BETWEEN_DECAYS as f32);
        }
        loss
    }

    fn add_gradient(&mut self, example: &Example, dropout: f32) -> f64 {
        let boost = 1.0 / (1.0 - dropout);
        let mut summary = self.network.summarise(example.position());
        for value in summary.iter_mut().flat_map(|part| &mut part.0) {
            *value *= boost * f32::from(self.random.f32() >= dropout);
        }
        let context = self.network.context(summary);
        let scored: Vec<_> = example.moves().map(|ids| self.network.score(&context, ids)).collect();
        let corrected = scored.iter().zip(&example.corrections).map(|(mv, plus)| mv.score + plus);
        let shares = softmax(&corrected.collect::<Vec<_>>(), 1.0);

        let (mut bias_error, mut gate_error) = (Row::ZERO, Row::ZERO);
        for (n, (ids, scored)) in example.moves().zip(&scored).enumerate() {
            let soon = 1.0 / (1.0 + (-scored.second.dot(&self.network.rows[SOON])).exp());
            let errors = [
                shares[n] as f32 - f32::from(n == 0),
                SOON_WEIGHT * (soon - f32::from(example.soon[n])),
            ];
            let Some(errors) = self.round(errors) else { continue };
            let first = self.back_through_move(&context, ids, scored, errors);
            bias_error.add_scaled(&first, 1.0);
            gate_error.add_scaled(&first.zip(&scored.identity, |error, value| error * value), 1.0);
        }
        for part in 0..CONTEXT_PARTS {
            let mut back = Row::ZERO;
            for (matrix, error) in [(&TO_BIAS[part], &bias_error), (&TO_GATE[part], &gate_error)] {
                let (weights, gradient) =
                    (&self.network.rows[matrix.clone()], &mut self.gradient[matrix.clone()]);
                back.add_scaled(
                    &multiply_back(weights, gradient, &context.summary[part], error),
                    boost,
                );
            }
            self.add_to_features(part, example.position(), &back);
        }
        -shares[0].ln()
    }

    fn round(&mut self, errors: [f32; 2]) -> Option<[f32; 2]> {
        let chance = ((errors[0].abs() + errors[1].abs()) / LEAST_ERROR).min(1.0);
        (self.random.f32() < chance).then(|| errors.map(|error| error / chance))
    }

    /// Returns the gradient at the move's first layer.
    fn back_through_move(
        &mut self,
        context: &Context,
        ids: &[RowId],
        scored: &Scored,
        [error, soon_error]: [f32; 2],
    ) -> Row {
        let (rows, gradient) = (&self.network.rows, &mut self.gradient);
        gradient[OUTPUT].add_scaled(&scored.second, error);
        gradient[SHORTCUT].add_scaled(&scored.first, error);
        gradient[SOON].add_scaled(&scored.second, soon_error);
        let second = rows[OUTPUT].zip(&rows[SOON], |now, soon| now * error + soon * soon_error);
        let second = second.zip(&scored.second, |back, value| if value > 0.0 { back } else { 0.0 });
        gradient[HIDDEN_BIAS].add_scaled(&second, 1.0);
        let mut first =
            multiply_back(&rows[HIDDEN], &mut gradient[HIDDEN], &rectify(&scored.first), &second);
        first.add_scaled(&rows[SHORTCUT], error);
        let (identity, effects) = ids.split_at(IDENTITY_FEATURES);
        self.add_to_features(0, identity, &first.zip(&context.gate, |error, gate| error * gate));
        self.add_to_features(0, effects, &first);
        first
    }

    fn add_to_features(&mut self, part: usize, ids: &[RowId], gradient: &Row) {
        scatter(&mut self.gradient[part..], ids, gradient);
        ids.iter().for_each(|&id| self.touched[usize::from(id) + part] = true);
    }

    fn descend(&mut self, pace: f32) {
        // Early on, the mean is over all the steps so far.
        let renewal = RENEWAL.max(1.0 / self.steps as f32);
        self.touched[..DENSE_ROWS].fill(true);
        for (id, mean_square) in self.mean_squares.iter_mut().enumerate() {
            // The floor keeps the mean of an unused row out of the slow subnormal numbers.
            *mean_square = (*mean_square * (1.0 - renewal)).max(f32::MIN_POSITIVE.sqrt());
            if std::mem::take(&mut self.touched[id]) {
                let gradient = &mut self.gradient[id];
                *mean_square += renewal * gradient.dot(gradient) / WIDTH as f32;
                let step = pace * rate(id) / (mean_square.sqrt() + DAMPING);
                self.network.rows[id].add_scaled(gradient, -step);
                *gradient = Row::ZERO;
            }
        }
    }

    fn decay(&mut self, pace: f32) {
        for (id, row) in self.network.rows.iter_mut().enumerate() {
            let kept = 1.0 - pace * rate(id) * WEIGHT_DECAY;
            *row = row.map(|weight| weight * kept);
        }
    }
}

fn rate(id: usize) -> f32 {
    if id < DENSE_ROWS { DENSE_RATE } else { RATE }
}
