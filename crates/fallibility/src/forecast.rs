//! Our own forecasts: the chances of three sizes of loss, and of winning.

use serde::{Deserialize, Serialize};

use crate::{BLUNDER_LOSS, Cause, Evidence, LOSSES, Term, Variables, logistic};

/// The place of [`BLUNDER_LOSS`] in [`LOSSES`].
const MISTAKE_SIZE: usize = 1;

/// What is expected of a player of one level. It knows nothing of the move played or of later ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The chance of losing each of [`LOSSES`], or more, on this move.
    pub risks: [f64; 3],
    /// The chance of a [`BLUNDER_LOSS`] by the paper's variables.
    pub paper_risk: f64,
    /// The mover's chance of winning when people of this level play on.
    pub practical_win_rate: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecaster {
    /// One for each of [`LOSSES`].
    pub losses: [Linear; 3],
    pub result: Linear,
    pub doubt: Option<Doubt>,
}

/// A short search is often wrong where the game is sharp. So part of each risk comes from a model
/// that looks at the board alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub share: f64,
    pub losses: [Linear; 3],
}

/// Log odds: the intercept, plus each coefficient times its term's distance from its mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    pub intercept: f64,
    pub weights: Vec<Weight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub term: Term,
    pub mean: f64,
    pub coefficient: f64,
}

/// What one cause does to a position's risk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub cause: Cause,
    /// The odds of a mistake are this many times what they would be if it were as usual.
    pub odds_ratio: f64,
}

impl Forecast {
    /// The chance of a [`BLUNDER_LOSS`].
    pub fn risk(&self) -> f64 {
        self.risks[MISTAKE_SIZE]
    }
}

impl Linear {
    pub fn log_odds(&self, variables: &Variables, evidence: &Evidence, loss: f64) -> f64 {
        self.sum(|term| Some(term.value(variables, evidence, loss)))
    }

    /// A term that is given no value stands at its mean.
    fn sum(&self, value: impl Fn(Term) -> Option<f64>) -> f64 {
        let part = |weight: &Weight| Some(weight.coefficient * (value(weight.term)? - weight.mean));
        self.intercept + self.weights.iter().filter_map(part).sum::<f64>()
    }
}

impl Forecaster {
    pub fn risks(&self, variables: &Variables, evidence: &Evidence) -> [f64; 3] {
        std::array::from_fn(|size| {
            self.risk(size, |term| Some(term.value(variables, evidence, LOSSES[size])))
        })
    }

    fn risk(&self, size: usize, value: impl Fn(Term) -> Option<f64>) -> f64 {
        let searched = logistic(self.losses[size].sum(&value));
        self.doubt.as_ref().map_or(searched, |doubt| {
            searched + doubt.share * (logistic(doubt.losses[size].sum(&value)) - searched)
        })
    }

    pub fn practical_win_rate(&self, variables: &Variables, evidence: &Evidence) -> f64 {
        logistic(self.result.log_odds(variables, evidence, BLUNDER_LOSS))
    }

    pub(crate) fn influences(&self, variables: &Variables, evidence: &Evidence) -> Vec<Influence> {
        let odds = |usual: Option<Cause>| {
            let risk = self.risk(MISTAKE_SIZE, |term| {
                let is_usual = usual.is_some() && term.cause() == usual;
                (!is_usual).then(|| term.value(variables, evidence, BLUNDER_LOSS))
            });
            risk.max(f64::EPSILON) / (1.0 - risk).max(f64::EPSILON)
        };
        let of_board = self.doubt.iter().flat_map(|doubt| &doubt.losses[MISTAKE_SIZE].weights);
        let weights = self.losses[MISTAKE_SIZE].weights.iter().chain(of_board);
        let mut influences: Vec<Influence> = Vec::new();
        for cause in weights.filter_map(|weight| weight.term.cause()) {
            if influences.iter().all(|known| known.cause != cause) {
                influences.push(Influence { cause, odds_ratio: odds(None) / odds(Some(cause)) });
            }
        }
        let strength = |influence: &Influence| influence.odds_ratio.ln().abs();
        influences.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        influences
    }
}

#[cfg(test)]
mod tests {
    use policy::Level;

    use super::*;
    use crate::{Phase, Probe, RiskModel, Variable};

    /// An even, sharp endgame whose natural move leaves this score.
    fn position(natural: i32) -> (Variables, Evidence) {
        let mut variables = Variables::default();
        variables[Variable::MoveNumber] = 100.0;
        let probe = |probability, score| Probe { usi: String::new(), probability, score };
        let evidence = Evidence {
            level: Level::Pro,
            phase: Phase::Endgame,
            score: 0,
            probes: vec![probe(0.2, 0), probe(0.7, natural)],
            mate_chance: None,
            own_danger: 4,
            enemy_danger: 4,
            guards: 2,
        };
        (variables, evidence)
    }

    #[test]
    fn a_natural_move_that_loses_multiplies_the_risk_and_is_named() {
        let forecaster = RiskModel::embedded().forecaster.unwrap();
        let [(variables, sound), (_, trap)] = [0, -3000].map(position);
        let risk = |evidence| forecaster.risks(&variables, evidence)[MISTAKE_SIZE];
        assert!(risk(&trap) > 4.0 * risk(&sound));
        assert_eq!(forecaster.influences(&variables, &trap)[0].cause, Cause::Temptation);
    }

    #[test]
    fn doubt_mixes_chances_and_not_odds() {
        let flat = |intercept| std::array::from_fn(|_| Linear { intercept, weights: Vec::new() });
        let doubt = Some(Doubt { share: 0.4, losses: flat(0.0) });
        let built_in = RiskModel::embedded().forecaster.unwrap();
        let forecaster = Forecaster { losses: flat(-50.0), doubt, ..built_in };
        let (variables, evidence) = position(0);
        assert_eq!(forecaster.risks(&variables, &evidence), [0.2; 3]);
    }
}
