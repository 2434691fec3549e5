//! The network that scores one move in one position.
//!
//! The position's features are summed into a context, once. The context gives every move a bias,
//! and a gate that multiplies the move's identity, which lets a whole formation call for one move.
//! The move's own features are added, and two rectified layers give its score.
//!
//! All weights are rows of one table: the dense layers first, then a row for each feature.

use std::ops::Range;

use crate::kernels::{Row, RowId, WIDTH, gather, multiply};

/// The context is this many rows wide. Each feature of a position has as many rows, side by side.
pub const CONTEXT_PARTS: usize = 2;
/// A move's first features say which move it is, and are gated. The rest say what it does.
pub const IDENTITY_FEATURES: usize = 4;

pub const HIDDEN: Range<usize> = 0..WIDTH;
pub const TO_BIAS: [Range<usize>; CONTEXT_PARTS] = [WIDTH..2 * WIDTH, 2 * WIDTH..3 * WIDTH];
pub const TO_GATE: [Range<usize>; CONTEXT_PARTS] = [3 * WIDTH..4 * WIDTH, 4 * WIDTH..5 * WIDTH];
pub const HIDDEN_BIAS: usize = 5 * WIDTH;
pub const OUTPUT: usize = HIDDEN_BIAS + 1;
/// Reads the first layer before its rectifier, so that simple preferences need no depth.
pub const SHORTCUT: usize = OUTPUT + 1;
/// A second output, used only in training: whether the move is played within the next few turns.
pub const SOON: usize = SHORTCUT + 1;
pub const DENSE_ROWS: usize = SOON + 1;

pub struct Network {
    pub rows: Vec<Row>,
}

/// What a position contributes to each of its moves.
pub struct Context {
    pub summary: [Row; CONTEXT_PARTS],
    pub bias: Row,
    pub gate: Row,
}

/// A move's score, with the activations that training needs.
pub struct Scored {
    pub identity: Row,
    pub first: Row,
    pub second: Row,
    pub score: f32,
}

pub fn rectify(row: &Row) -> Row {
    row.map(|value| if value > 0.0 { value } else { 0.0 })
}

impl Network {
    /// The context's first layer.
    pub fn summarise(&self, position: &[RowId]) -> [Row; CONTEXT_PARTS] {
        std::array::from_fn(|part| rectify(&gather(&self.rows[part..], position)))
    }

    pub fn context(&self, summary: [Row; CONTEXT_PARTS]) -> Context {
        let project = |matrices: [Range<usize>; CONTEXT_PARTS]| {
            let mut sum = Row::ZERO;
            for (matrix, part) in matrices.into_iter().zip(&summary) {
                sum.add_scaled(&multiply(&self.rows[matrix], part), 1.0);
            }
            sum
        };
        Context { bias: project(TO_BIAS), gate: project(TO_GATE), summary }
    }

    pub fn score(&self, context: &Context, features: &[RowId]) -> Scored {
        let (identity, effects) = features.split_at(IDENTITY_FEATURES);
        let identity = gather(&self.rows, identity);
        let mut first = gather(&self.rows, effects);
        first.add_scaled(&context.bias, 1.0);
        first.add_scaled(&identity.zip(&context.gate, |value, gate| value * gate), 1.0);
        let hidden = multiply(&self.rows[HIDDEN], &rectify(&first));
        let second = rectify(&hidden.zip(&self.rows[HIDDEN_BIAS], |sum, bias| sum + bias));
        let score = second.dot(&self.rows[OUTPUT]) + first.dot(&self.rows[SHORTCUT]);
        Scored { identity, first, second, score }
    }
}

/// Turns scores into probabilities by a softmax, after multiplying them by `inverse_temperature`.
pub fn softmax(scores: &[f32], inverse_temperature: f32) -> Vec<f64> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut shares: Vec<_> =
        scores.iter().map(|score| f64::from((score - best) * inverse_temperature).exp()).collect();
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
