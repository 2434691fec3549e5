//! Fits our own forecaster. Mistakes are few and our verdicts noisy, and each step allows for that.

use fallibility::{BLUNDER_LOSS, Doubt, Forecaster, LOSSES, Linear, Term, Weight};

use super::Row;
use super::regression::{Sample, solve};

/// The slopes for one size of loss are learned from these multiples of it together.
const NEIGHBOURS: [f64; 3] = [0.6, 1.0, 5.0 / 3.0];
/// The weight, in each risk, of a model that sees only the board. The engine both measures the
/// terms and gives the verdicts, and makes the same errors in both, so a model with all the terms
/// trusts its searches too far. The value was chosen by another engine's verdicts on the validation
/// games.
const DOUBT: f64 = 0.55;

pub(super) fn forecaster(rows: &[&Row]) -> Forecaster {
    let risks = |terms: &[Term]| {
        LOSSES.map(|loss| calibrated(slopes(rows, terms.to_vec(), loss), rows, loss))
    };
    Forecaster {
        losses: risks(&[&Term::OF_BOARD[..], &Term::OF_SEARCH].concat()),
        result: result(rows, &Term::OF_RESULT),
        doubt: Some(Doubt { share: DOUBT, losses: risks(&Term::OF_BOARD) }),
    }
}

/// Foretells the winner from `terms`. Weights are left out: the positions of one game share one
/// result, so a game that stood for several would only add noise.
pub(super) fn result(rows: &[&Row], terms: &[Term]) -> Linear {
    let sample = |row: &&Row| {
        let outcome = f64::from(row.won?);
        Some(Sample { values: values(row, terms, BLUNDER_LOSS).collect(), outcome, weight: 1.0 })
    };
    linear(&rows.iter().filter_map(sample).collect::<Vec<_>>(), terms, terms.len())
}

/// Every term should raise the risk. One that seems to lower it is noise, and is left out.
fn slopes(rows: &[&Row], mut terms: Vec<Term>, loss: f64) -> Vec<Weight> {
    loop {
        let sample = |row: &Row, multiple: f64| {
            let intercepts = NEIGHBOURS[1..].iter().map(|&other| f64::from(other == multiple));
            let values = values(row, &terms, loss * multiple).chain(intercepts).collect();
            Sample { values, outcome: f64::from(row.loss >= loss * multiple), weight: row.weight }
        };
        let samples = rows.iter().flat_map(|row| NEIGHBOURS.map(|multiple| sample(row, multiple)));
        let width = terms.len() + NEIGHBOURS.len() - 1;
        let mut weights = linear(&samples.collect::<Vec<_>>(), &terms, width).weights;
        weights.retain(|weight| weight.coefficient >= 0.0);
        if weights.len() == terms.len() {
            return weights;
        }
        terms = weights.iter().map(|weight| weight.term).collect();
    }
}

/// Gives the log odds the scale that suits this one size of loss, and each level its own rate.
fn calibrated(mut weights: Vec<Weight>, rows: &[&Row], loss: f64) -> Linear {
    weights.retain(|weight| weight.term != Term::Amateur);
    let mut linear = Linear { intercept: 0.0, weights };
    let sample = |row: &&Row| {
        let log_odds = linear.log_odds(&row.variables, &row.evidence, loss);
        let values = std::iter::once(log_odds).chain(values(row, &[Term::Amateur], loss)).collect();
        Sample { values, outcome: f64::from(row.loss >= loss), weight: row.weight }
    };
    let solution = solve(&rows.iter().map(sample).collect::<Vec<_>>(), 2);
    let (scale, level) = (solution.slopes[0].per_unit().max(0.0), solution.slopes[1]);
    linear.weights.iter_mut().for_each(|weight| weight.coefficient *= scale);
    linear.weights.push(Weight {
        term: Term::Amateur,
        mean: level.mean,
        coefficient: level.per_unit(),
    });
    Linear { intercept: solution.intercept.0 - scale * solution.slopes[0].mean, ..linear }
}

fn values(row: &Row, terms: &[Term], loss: f64) -> impl Iterator<Item = f64> {
    terms.iter().map(move |term| term.value(&row.variables, &row.evidence, loss))
}

/// The samples have `width` values, of which the first are those of `terms`.
fn linear(samples: &[Sample], terms: &[Term], width: usize) -> Linear {
    let solution = solve(samples, width);
    let weights = terms.iter().zip(&solution.slopes).map(|(&term, slope)| Weight {
        term,
        mean: slope.mean,
        coefficient: slope.per_unit(),
    });
    Linear { intercept: solution.intercept.0, weights: weights.collect() }
}
