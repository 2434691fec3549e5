//! The paper's logistic regression, which turns a position's variables into a risk.

use policy::Level;
use serde::{Deserialize, Serialize};

use crate::{Variable, Variables, logistic};

/// The log odds of a mistake: an intercept, plus each coefficient times its standardised variable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub pro_intercept: f64,
    pub amateur_intercept: f64,
    pub coefficients: Variables,
    pub means: Variables,
    pub deviations: Variables,
    /// The range that was fitted. A value beyond it counts as its end, since a straight line
    /// through move 150 says nothing of move 1,000.
    pub lowest: Variables,
    pub highest: Variables,
}

/// What one variable does to a position's risk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Driver {
    pub variable: Variable,
    pub value: f64,
    /// Its mean in the games fitted to.
    pub usual: f64,
    /// The odds of a mistake are this many times what they would be with the usual value.
    pub odds_ratio: f64,
}

impl Formula {
    /// A variable's distance from its mean, in standard deviations.
    pub fn standardised(&self, variables: &Variables, variable: Variable) -> f64 {
        let value = variables[variable].max(self.lowest[variable]).min(self.highest[variable]);
        if self.deviations[variable] > 0.0 {
            (value - self.means[variable]) / self.deviations[variable]
        } else {
            0.0
        }
    }

    fn term(&self, variables: &Variables, variable: Variable) -> f64 {
        self.coefficients[variable] * self.standardised(variables, variable)
    }

    pub fn chance(&self, variables: &Variables, level: Level) -> f64 {
        let intercept = match level {
            Level::Pro => self.pro_intercept,
            Level::Amateur => self.amateur_intercept,
        };
        let terms: f64 =
            Variable::ALL.into_iter().map(|variable| self.term(variables, variable)).sum();
        logistic(intercept + terms)
    }

    /// Every variable of a forecast, the one that moves the risk most first.
    pub fn drivers(&self, variables: &Variables) -> Vec<Driver> {
        let mut known: Vec<_> =
            Variable::ALL.into_iter().filter(|variable| variable.is_known_beforehand()).collect();
        known.sort_by(|&a, &b| {
            self.term(variables, b).abs().total_cmp(&self.term(variables, a).abs())
        });
        let driver = |variable| Driver {
            variable,
            value: variables[variable],
            usual: self.means[variable],
            odds_ratio: self.term(variables, variable).exp(),
        };
        known.into_iter().map(driver).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_moves_the_odds_only_within_the_fitted_range() {
        let (mut formula, mut variables) = (Formula::default(), Variables::default());
        let checks = Variable::LegalChecks;
        (formula.coefficients[checks], formula.means[checks]) = (2_f64.ln(), 1.0);
        (formula.deviations[checks], formula.highest[checks]) = (2.0, 5.0);
        variables[checks] = 90.0;
        assert!((formula.chance(&variables, Level::Pro) - 0.8).abs() < 1e-9);
        let first = formula.drivers(&variables)[0];
        assert!(first.variable == checks && (first.odds_ratio - 4.0).abs() < 1e-9);
    }
}
