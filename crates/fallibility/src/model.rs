//! The file that holds the paper's formula and our own forecaster.

use std::path::Path;
use std::sync::LazyLock;

use messages::Error;
use serde::{Deserialize, Serialize};
use storage::Format;

use crate::{Forecast, Forecaster, Formula, Influence, PositionFeatures, Variable};

/// A file of version 1 has no forecaster. In version 2, the forecaster lacks the model of the board
/// alone.
const FORMAT: Format = Format { kind: "risk", version: 3 };

static EMBEDDED: LazyLock<RiskModel> =
    LazyLock::new(|| RiskModel::from_bytes(models::RISK).expect("the embedded model is sound"));

/// What a position's variables were measured with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    pub engine: String,
    pub nodes: u64,
    /// The policy's fingerprint.
    pub policy: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiskModel {
    pub fitted_to: Conditions,
    /// The paper's logistic regression.
    pub formula: Formula,
    /// Without one, the risk is the paper's, and the built-in model gives the other forecasts.
    pub forecaster: Option<Forecaster>,
}

impl RiskModel {
    pub fn embedded() -> Self {
        EMBEDDED.clone()
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&FORMAT.load(path)?).map_err(|cause| cause.in_file(path))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(FORMAT.open(bytes)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&serde_json::to_vec(self).expect("numbers and text can be written"))
    }

    fn parse(payload: &[u8]) -> Result<Self, Error> {
        let is_forecast =
            |model: &Self| model.formula.coefficients[Variable::ConsumptionTime] == 0.0;
        let is_share = |model: &Self| {
            let doubt = model.forecaster.as_ref().and_then(|it| it.doubt.as_ref());
            doubt.is_none_or(|doubt| (0.0..=1.0).contains(&doubt.share))
        };
        let model = serde_json::from_slice(payload).ok();
        model.filter(is_forecast).filter(is_share).ok_or_else(|| FORMAT.damaged())
    }

    pub fn forecast(&self, features: &PositionFeatures) -> Forecast {
        let (Some(variables), Some(evidence)) = (&features.variables, &features.evidence) else {
            let practical_win_rate = features.judgement.score.win_rate().fraction();
            return Forecast { risks: [0.0; 3], paper_risk: 0.0, practical_win_rate };
        };
        let forecaster = self.forecaster.as_ref().or_else(|| EMBEDDED.forecaster.as_ref());
        let forecaster = forecaster.expect("the embedded model has a forecaster");
        let paper_risk = self.formula.chance(variables, evidence.level);
        let [small, own, large] = forecaster.risks(variables, evidence);
        let risk = if self.forecaster.is_some() { own } else { paper_risk };
        Forecast {
            risks: [small.max(risk), risk, large.min(risk)],
            paper_risk,
            practical_win_rate: forecaster.practical_win_rate(variables, evidence),
        }
    }

    /// What makes the risk what it is, the strongest first. Nothing, if the risk is the paper's.
    pub fn influences(&self, features: &PositionFeatures) -> Vec<Influence> {
        match (&self.forecaster, &features.variables, &features.evidence) {
            (Some(forecaster), Some(variables), Some(evidence)) => {
                forecaster.influences(variables, evidence)
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn a_model_that_uses_hindsight_is_refused() {
        let mut model = RiskModel::embedded();
        assert_eq!(RiskModel::from_bytes(&model.to_bytes()).unwrap(), model);
        model.formula.coefficients[Variable::ConsumptionTime] = -0.3;
        assert_eq!(
            RiskModel::from_bytes(&model.to_bytes()).unwrap_err().kind(),
            ErrorKind::Damaged
        );
    }
}
