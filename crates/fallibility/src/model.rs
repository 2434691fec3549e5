//! The file that holds the paper's formula and the player model.

use std::path::Path;
use std::sync::LazyLock;

use messages::Error;
use serde::{Deserialize, Serialize};
use storage::Format;

use crate::regression::Regressions;
use crate::{
    Choice, Forecast, Formula, Influence, PlayerModel, PositionFeatures, Situation, Variable,
};

/// A file of version 1 has only the formula. Versions 2 and 3 add the [`Regressions`].
const FORMAT: Format = Format { kind: "risk", version: 4 };

static EMBEDDED: LazyLock<RiskModel> =
    LazyLock::new(|| RiskModel::from_bytes(&models::risk()).expect("the embedded model is sound"));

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
    /// Without it or the regressions, the risk is the paper's. The built-in one gives whatever a file
    /// cannot.
    pub player: Option<PlayerModel>,
    #[serde(rename = "forecaster", skip_serializing_if = "Option::is_none")]
    regressions: Option<Regressions>,
}

impl RiskModel {
    pub fn new(fitted_to: Conditions, formula: Formula, player: Option<PlayerModel>) -> Self {
        Self { fitted_to, formula, player, regressions: None }
    }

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
        let is_sound = |model: &Self| {
            // The time spent on a move would be hindsight.
            model.formula.coefficients[Variable::ConsumptionTime] == 0.0
                && model.player.as_ref().is_none_or(PlayerModel::is_sound)
                && model.regressions.as_ref().is_none_or(Regressions::is_sound)
        };
        serde_json::from_slice(payload).ok().filter(is_sound).ok_or_else(|| FORMAT.damaged())
    }

    /// This file's, or else the built-in one.
    pub fn player(&self) -> &PlayerModel {
        self.player.as_ref().unwrap_or_else(|| PlayerModel::embedded())
    }

    pub fn forecast(&self, features: &PositionFeatures, situation: Situation) -> Forecast {
        let Some(seen @ (variables, evidence, level)) = features.seen() else {
            let practical_win_rate = features.judgement.score.win_rate().fraction();
            return Forecast { practical_win_rate, ..Forecast::default() };
        };
        let (player, strengths) = (self.player(), situation.strengths);
        let options = player.options(evidence, situation.clock);
        let (paper_risk, modelled) =
            (self.formula.chance(variables, level), options.risks(strengths[0]));
        let [small, risk, large] = match (&self.player, &self.regressions) {
            (Some(_), _) => modelled,
            (None, Some(regressions)) => regressions.risks(seen, None),
            (None, None) => [modelled[0], paper_risk, modelled[2]],
        };
        Forecast {
            risks: [small.max(risk), risk, large.min(risk)],
            hardness: options.hardness(strengths[0]).max(small).max(risk),
            paper_risk,
            practical_win_rate: match &self.regressions {
                Some(regressions) => regressions.practical_win_rate(seen),
                None => player.practical_win_rate(evidence, &options, strengths),
            },
        }
    }

    /// Every legal move, likeliest first; or none where there is no move to choose.
    pub fn choices(&self, features: &PositionFeatures, situation: Situation) -> Vec<Choice> {
        features.seen().map_or_else(Vec::new, |(_, evidence, _)| {
            let options = self.player().options(evidence, situation.clock);
            Choice::all(&features.reading, &options, situation.strengths[0])
        })
    }

    /// What makes the risk what it is, the strongest first. Nothing, if the risk is the paper's.
    pub fn influences(&self, features: &PositionFeatures, situation: Situation) -> Vec<Influence> {
        match (features.seen(), &self.player, &self.regressions) {
            (Some((_, evidence, _)), Some(player), _) => Influence::all(|usual| {
                player.options_with(evidence, situation.clock, usual).risks(situation.strengths[0])
                    [1]
            }),
            (Some(seen), _, Some(it)) => Influence::all(|usual| it.risks(seen, usual)[1]),
            _ => Vec::new(),
        }
    }
}

impl PlayerModel {
    /// The one that comes with the program.
    pub fn embedded() -> &'static Self {
        EMBEDDED.player.as_ref().expect("the embedded file has a player model")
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
