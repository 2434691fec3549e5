//! Logistic regression with a light ridge penalty, by Newton steps on one weight at a time.

use fallibility::{Formula, Variable};
use intuition::Level;

use super::Row;

/// As a standard normal prior on each standardised coefficient. It steadies the variables that are
/// products of others.
const RIDGE: f64 = 1.0;
const TOLERANCE: f64 = 1e-4;
const MOST_SWEEPS: usize = 1000;

pub fn fit(rows: &[&Row], is_used: impl Fn(Variable) -> bool) -> Formula {
    let mut formula = Formula::default();
    let used: Vec<_> = Variable::ALL.into_iter().filter(|&variable| is_used(variable)).collect();
    for &variable in used.iter().filter(|_| !rows.is_empty()) {
        let values = || rows.iter().map(|row| row.variables[variable]);
        let mean = values().sum::<f64>() / rows.len() as f64;
        formula.means[variable] = mean;
        formula.deviations[variable] =
            (values().map(|value| (value - mean).powi(2)).sum::<f64>() / rows.len() as f64).sqrt();
        formula.lowest[variable] = values().fold(mean, f64::min);
        formula.highest[variable] = values().fold(mean, f64::max);
    }
    let column =
        |value: &dyn Fn(&Row) -> f64| rows.iter().map(|row| value(row)).collect::<Vec<_>>();
    let mut columns = vec![column(&|_| 1.0), column(&|row| f64::from(row.amateur))];
    columns.extend(
        used.iter().map(|&variable| column(&|row| formula.standardised(&row.variables, variable))),
    );

    let weights = solve(&columns, &column(&|row| f64::from(row.mistake)));
    (formula.pro_intercept, formula.amateur_intercept) = (weights[0], weights[0] + weights[1]);
    used.into_iter()
        .zip(&weights[2..])
        .for_each(|(variable, &weight)| formula.coefficients[variable] = weight);
    formula
}

/// The first column is the intercept's, which has no penalty.
fn solve(columns: &[Vec<f64>], outcomes: &[f64]) -> Vec<f64> {
    let (mut weights, mut log_odds) = (vec![0.0; columns.len()], vec![0.0_f64; outcomes.len()]);
    for _ in 0..MOST_SWEEPS {
        let mut largest_step = 0.0_f64;
        for (index, (column, weight)) in columns.iter().zip(&mut weights).enumerate() {
            let penalty = if index == 0 { 0.0 } else { RIDGE };
            let (mut slope, mut curvature) = (penalty * *weight, penalty + f64::EPSILON);
            for ((value, odds), outcome) in column.iter().zip(&log_odds).zip(outcomes) {
                let chance = 1.0 / (1.0 + (-odds).exp());
                slope += value * (chance - outcome);
                curvature += value * value * chance * (1.0 - chance);
            }
            // Far from the answer, a whole Newton step can overshoot.
            let step = (-slope / curvature).clamp(-0.5, 0.5);
            *weight += step;
            log_odds.iter_mut().zip(column).for_each(|(odds, value)| *odds += step * value);
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < TOLERANCE {
            break;
        }
    }
    weights
}

/// The chance that a mistake was given a higher risk than a sound move was.
pub fn area_under_roc(formula: &Formula, rows: &[&Row]) -> Option<f64> {
    let risk = |row: &Row| {
        formula.chance(&row.variables, if row.amateur { Level::Amateur } else { Level::Pro })
    };
    let risks =
        |mistake: bool| rows.iter().filter(move |row| row.mistake == mistake).map(|row| risk(row));
    let mut sound: Vec<_> = risks(false).collect();
    sound.sort_by(f64::total_cmp);
    let below = |risk: f64| {
        sound.partition_point(|&other| other < risk) + sound.partition_point(|&other| other <= risk)
    };
    let pairs = 2 * sound.len() * risks(true).count();
    (pairs > 0).then(|| risks(true).map(below).sum::<usize>() as f64 / pairs as f64)
}

#[cfg(test)]
mod tests {
    use fallibility::Variables;

    use super::*;

    #[test]
    fn it_recovers_the_formula_that_made_the_data() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut row = || {
            let (mut variables, amateur) = (Variables::default(), random.bool());
            variables[Variable::LegalChecks] = if random.bool() { 6.0 } else { 2.0 };
            variables[Variable::LegalMoves] = random.f64();
            let log_odds =
                -3.0 + f64::from(amateur) + 0.8 * (variables[Variable::LegalChecks] - 4.0) / 2.0;
            Row {
                variables,
                amateur,
                timed: false,
                mistake: random.f64() < 1.0 / (1.0 + (-log_odds).exp()),
            }
        };
        let rows: Vec<_> = std::iter::repeat_with(&mut row).take(20_000).collect();
        let rows: Vec<_> = rows.iter().collect();
        let formula = fit(&rows, Variable::is_known_beforehand);
        let slopes = [Variable::LegalChecks, Variable::LegalMoves]
            .map(|variable| formula.coefficients[variable]);
        let found = [formula.pro_intercept, formula.amateur_intercept, slopes[0], slopes[1]];
        assert!(
            found.iter().zip([-3.0, -2.0, 0.8, 0.0]).all(|(a, b)| (a - b).abs() < 0.12),
            "{found:?}"
        );
        assert!((0.68..0.78).contains(&area_under_roc(&formula, &rows).unwrap()));
        assert_eq!(area_under_roc(&Formula::default(), &rows), Some(0.5));
    }
}
