//! Fits the whole model and the paper's part of it, and scores forecasts.

use fallibility::{BLUNDER_LOSS, Formula, RiskModel, Variable};
use messages::{Error, error};

use super::regression::{Sample, Solution, solve, weighted_mean};
use super::rows::Case;
use super::{Collection, FEWEST_MISTAKES, player};

/// A chance, whether the thing happened, and the position's weight.
pub(super) type Outcome = (f64, bool, f64);

/// How good some forecasts were.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// The chance that a mistake was given a higher risk than a sound move was.
    pub auc: f64,
    /// The share of log loss saved against always forecasting the base rate.
    pub skill: f64,
}

/// Both models, on every row.
pub fn fit(collection: &Collection) -> Result<RiskModel, Error> {
    let rows = collection.rows();
    let cases =
        rows.iter().map(|row| row.case(BLUNDER_LOSS)).chain(collection.cases.iter().copied());
    let cases: Vec<_> = cases.collect();
    let found = cases.iter().filter(|case| case.mistake).count();
    let (Some(fitted_to), FEWEST_MISTAKES..) = (collection.conditions.clone(), found) else {
        let (positions, needed) = (cases.len(), FEWEST_MISTAKES);
        return Err(error!(
            NotEnoughData,
            "risk.too_few",
            found = found,
            positions = positions,
            needed = needed
        ));
    };
    let enough = rows.iter().filter(|row| row.is_mistake()).count() >= FEWEST_MISTAKES;
    let (formula, _) = paper(&cases, Variable::is_known_beforehand);
    Ok(RiskModel::new(fitted_to, formula, enough.then(|| player::fit(&rows, |_| true))))
}

/// The solution has a slope for each of [`Variable::ALL`], and then one for being an amateur.
pub(super) fn paper(cases: &[Case], is_used: impl Fn(Variable) -> bool) -> (Formula, Solution) {
    let sample = |case: &Case| {
        let values = Variable::ALL.map(|it| if is_used(it) { case.variables[it] } else { 0.0 });
        let values = [&values[..], &[f64::from(case.amateur)]].concat();
        Sample { values, outcome: f64::from(case.mistake), weight: case.weight }
    };
    let samples: Vec<_> = cases.iter().map(sample).collect();
    let solution = solve(&samples, Variable::ALL.len() + 1);
    let level = solution.slopes[Variable::ALL.len()];
    let pro_intercept = solution.intercept.0 - level.per_unit() * level.mean;
    let amateur_intercept = pro_intercept + level.per_unit();
    let mut formula = Formula { pro_intercept, amateur_intercept, ..Formula::default() };
    for (variable, slope) in Variable::ALL.into_iter().zip(&solution.slopes) {
        let values = || samples.iter().map(|sample| sample.values[variable as usize]);
        formula.coefficients[variable] = slope.coefficient;
        (formula.means[variable], formula.deviations[variable]) = (slope.mean, slope.deviation);
        formula.lowest[variable] = values().fold(slope.mean, f64::min);
        formula.highest[variable] = values().fold(slope.mean, f64::max);
    }
    (formula, solution)
}

pub(super) fn log_loss(outcomes: impl Iterator<Item = Outcome>) -> f64 {
    weighted_mean(outcomes.map(|(chance, happened, weight)| {
        (-(if happened { chance } else { 1.0 - chance }).max(1e-9).ln(), weight)
    }))
}

impl Score {
    /// `None` unless the thing both happened and did not.
    pub(super) fn of(mut outcomes: Vec<Outcome>) -> Option<Self> {
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut sound, mut mistakes, mut area) = (0.0, 0.0, 0.0);
        for tied in outcomes.chunk_by(|a, b| a.0 == b.0) {
            let total = |happened| -> f64 {
                tied.iter().filter(|outcome| outcome.1 == happened).map(|outcome| outcome.2).sum()
            };
            area += total(true) * (sound + total(false) / 2.0);
            (sound, mistakes) = (sound + total(false), mistakes + total(true));
        }
        let rate = mistakes / (mistakes + sound);
        let base = log_loss(outcomes.iter().map(|&(_, happened, weight)| (rate, happened, weight)));
        let skill = 1.0 - log_loss(outcomes.into_iter()) / base;
        (sound * mistakes > 0.0).then_some(Self { auc: area / (sound * mistakes), skill })
    }
}

#[cfg(test)]
mod tests {
    use fallibility::{Variables, logistic};
    use policy::Level;

    use super::*;

    #[test]
    fn it_recovers_the_formula_that_made_the_data() {
        let mut random = fastrand::Rng::with_seed(6);
        let case = || {
            let (mut variables, amateur) = (Variables::default(), random.bool());
            variables[Variable::LegalChecks] = if random.bool() { 6.0 } else { 2.0 };
            variables[Variable::LegalMoves] = random.f64();
            variables[Variable::ConsumptionTime] = random.f64();
            let log_odds =
                -3.0 + f64::from(amateur) + 0.8 * (variables[Variable::LegalChecks] - 4.0) / 2.0;
            Case { variables, amateur, mistake: random.f64() < logistic(log_odds), weight: 1.0 }
        };
        let cases: Vec<_> = std::iter::repeat_with(case).take(20_000).collect();
        let (formula, _) = paper(&cases, Variable::is_known_beforehand);
        let slopes = [Variable::LegalChecks, Variable::LegalMoves]
            .map(|variable| formula.coefficients[variable]);
        let found = [formula.pro_intercept, formula.amateur_intercept, slopes[0], slopes[1]];
        let is_near = found.iter().zip([-3.0, -2.0, 0.8, 0.0]).all(|(a, b)| (a - b).abs() < 0.12);
        assert!(is_near && formula.coefficients[Variable::ConsumptionTime] == 0.0, "{found:?}");
        let outcome = |it: &Case| (formula.chance(&it.variables, Level::Pro), it.mistake, 1.0);
        assert!(
            (0.62..0.74).contains(&Score::of(cases.iter().map(outcome).collect()).unwrap().auc)
        );
    }

    #[test]
    fn the_base_rate_has_no_skill_and_ties_count_half() {
        let score = Score::of(vec![(0.25, true, 1.0), (0.25, false, 3.0)]).unwrap();
        assert!(score.auc == 0.5 && score.skill.abs() < 1e-12);
        assert!(Score::of(vec![(0.1, false, 1.0)]).is_none());
    }
}
