//! Weighted logistic regression with a light ridge penalty, by Newton's method.

use fallibility::logistic;
use nalgebra::{DMatrix, DVector};

/// The ridge penalty, which amounts to a standard normal prior on each standardised coefficient. It
/// steadies the variables that are products of others.
const RIDGE: f64 = 1.0;
/// The penalty on the intercept. It serves only to keep a fit with no mistakes finite.
const INTERCEPT_RIDGE: f64 = 1e-6;
const TOLERANCE: f64 = 1e-7;
const MOST_STEPS: usize = 100;
/// Far from the answer, a whole Newton step can overshoot.
const LONGEST_STEP: f64 = 1.5;

pub struct Sample {
    pub values: Vec<f64>,
    /// From 0 to 1.
    pub outcome: f64,
    pub weight: f64,
}

/// What was found of one of the samples' values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slope {
    pub mean: f64,
    pub deviation: f64,
    /// The change in log odds for one standard deviation of the value.
    pub coefficient: f64,
    pub error: f64,
}

pub struct Solution {
    /// The log odds where every value is at its mean, and their standard error.
    pub intercept: (f64, f64),
    pub slopes: Vec<Slope>,
}

impl Slope {
    /// Nothing, for a value that never varies.
    fn scale(&self) -> f64 {
        if self.deviation > 0.0 { self.deviation.recip() } else { 0.0 }
    }

    /// The coefficient for one unit of the value.
    pub fn per_unit(&self) -> f64 {
        self.coefficient * self.scale()
    }
}

/// Each sample has `width` values.
pub fn solve(samples: &[Sample], width: usize) -> Solution {
    let mut slopes: Vec<_> = (0..width).map(|column| spread(samples, column)).collect();
    let standardised = |sample: &Sample| {
        let values = sample.values.iter().zip(&slopes);
        let values = values.map(|(value, slope)| (value - slope.mean) * slope.scale());
        DVector::from_iterator(width + 1, values.chain([1.0]))
    };
    let design: Vec<_> = samples.iter().map(standardised).collect();
    let (mut weights, mut covariance) =
        (DVector::zeros(width + 1), DMatrix::zeros(width + 1, width + 1));
    for _ in 0..MOST_STEPS {
        let (gradient, hessian) = derivatives(samples, &design, &weights);
        // The penalty makes the Hessian positive definite, unless a value is not a number.
        let Some(factor) = hessian.cholesky() else { break };
        let step = factor.solve(&gradient);
        covariance = factor.inverse();
        let longest = step.amax();
        weights -= step * (LONGEST_STEP / longest).min(1.0);
        if longest < TOLERANCE {
            break;
        }
    }
    let estimate = |index: usize| (weights[index], covariance[(index, index)].sqrt());
    for (index, slope) in slopes.iter_mut().enumerate() {
        (slope.coefficient, slope.error) = estimate(index);
    }
    Solution { intercept: estimate(width), slopes }
}

fn spread(samples: &[Sample], column: usize) -> Slope {
    let values = || samples.iter().map(|sample| (sample.values[column], sample.weight));
    let mean = weighted_mean(values());
    let variance = weighted_mean(values().map(|(value, weight)| ((value - mean).powi(2), weight)));
    // Rounding leaves a constant a little variance.
    let deviation = if variance > 1e-18 { variance.sqrt() } else { 0.0 };
    Slope { mean, deviation, ..Slope::default() }
}

/// The weighted mean of pairs of a value and its weight; 0 if there are none.
pub fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, total) = values
        .fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    if total > 0.0 { sum / total } else { 0.0 }
}

/// The gradient and the Hessian of the penalised log loss. The last weight is the intercept.
fn derivatives(
    samples: &[Sample],
    design: &[DVector<f64>],
    weights: &DVector<f64>,
) -> (DVector<f64>, DMatrix<f64>) {
    let penalty = |index, _| if index + 1 == weights.len() { INTERCEPT_RIDGE } else { RIDGE };
    let mut hessian = DMatrix::from_diagonal(&DVector::from_fn(weights.len(), penalty));
    let mut gradient = hessian.diagonal().component_mul(weights);
    for (sample, values) in samples.iter().zip(design) {
        let chance = logistic(values.dot(weights));
        gradient.axpy(sample.weight * (chance - sample.outcome), values, 1.0);
        hessian.ger(sample.weight * chance * (1.0 - chance), values, values, 1.0);
    }
    (gradient, hessian)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For one yes-or-no value, the slope is the log odds ratio and its error is Woolf's.
    #[test]
    fn a_two_by_two_table_gives_the_textbook_slope_and_error() {
        let cells =
            [(0.0, 0.0, 9000.0), (0.0, 1.0, 1000.0), (1.0, 0.0, 6000.0), (1.0, 1.0, 4000.0)];
        let samples = cells.map(|(value, outcome, weight)| Sample {
            values: vec![value, 0.3],
            outcome,
            weight,
        });
        let slopes = solve(&samples, 2).slopes;
        let woolf = cells.iter().map(|cell| 1.0 / cell.2).sum::<f64>().sqrt();
        assert!((slopes[0].per_unit() - 6_f64.ln()).abs() < 1e-3, "{slopes:?}");
        assert!((slopes[0].error / slopes[0].deviation - woolf).abs() < 1e-4, "{slopes:?}");
        assert_eq!(slopes[1].per_unit(), 0.0);
    }
}
