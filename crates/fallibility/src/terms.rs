//! The terms of a [regression](crate::regression) in an older risk file.

use policy::Level;
use serde::{Deserialize, Serialize};

use crate::evidence::{lead, win_rate};
use crate::{Cause, Evidence, Probe, Variable, Variables, logistic};

/// How far, in win rate, a short search's loss is from the truth as a rule.
const BLUR: f64 = 0.06;
/// Beyond these move numbers, a longer game tells nothing more.
const MOVES: (f64, f64) = (20.0, 200.0);

/// What the terms are worked out from.
pub type Seen<'a> = (&'a Variables, &'a Evidence, Level);

/// The inputs of the forecasts. Each input of the risk is signed so that a larger value means more
/// risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Amateur,
    /// The attacks on and around both kings.
    KingDanger,
    /// How few guards they have.
    BareKings,
    MoveNumber,
    /// The chance of a move that loses as much as is asked about.
    LosingShare,
    /// How much of the lead the likely moves give up on average.
    LeadLost,
    /// The chance of a move too unlikely to have been searched.
    UnsearchedShare,
    /// How unlikely a person is to think of the best move.
    HiddenBest,
    /// The same for that move together with the mover's next in its line.
    HiddenFollowUp,
    /// How unlikely a person's instinct is to follow the mover's mate.
    HardMate,
    /// How far the three searches disagree on the win rate.
    Unsteadiness,
    /// How close the game is.
    Balance,
    /// The score, compressed so that very large ones differ little.
    Lead,
    /// The lead that is left after a person's move.
    HumanLead,
    /// Halfway between those two, for amateurs alone.
    AmateurLead,
    /// How much less the mover's king is attacked than the opponent's.
    SaferKing,
}

impl Term {
    /// Its value, for a forecast of losing `loss`. A share gets a floor under its logarithm, since
    /// a short search never shows that nothing loses.
    pub fn value(self, (variables, evidence, level): Seen<'_>, loss: f64) -> f64 {
        let score = evidence.best_score();
        // The likely moves are measured against the best of them, or against a mate.
        let first = evidence.probes.first().filter(|_| evidence.mate_chance.is_none());
        let top = first.map_or(score, Probe::score);
        let (rate, top_rate) = (win_rate(score), win_rate(top));
        let expected = |of: &dyn Fn(i32) -> f64| -> f64 {
            evidence.probes.iter().map(|probe| probe.probability(level) * of(probe.score())).sum()
        };
        let lead_lost = || expected(&|score| lead(top) - lead(score)).max(0.0);
        let human_lead = || lead(score).midpoint(lead(top)) - lead_lost();
        let amateur = f64::from(level == Level::Amateur);
        let danger = (f64::from(evidence.own_danger) + f64::from(evidence.enemy_danger)).ln_1p();
        match self {
            Self::Amateur => amateur,
            Self::KingDanger => danger,
            Self::BareKings => -f64::from(evidence.guards),
            Self::MoveNumber => variables[Variable::MoveNumber].clamp(MOVES.0, MOVES.1).ln(),
            Self::LosingShare => (0.01
                + expected(&|score| logistic((top_rate - win_rate(score) - loss) / BLUR)))
            .ln(),
            Self::LeadLost => (0.05 + lead_lost()).ln(),
            Self::UnsearchedShare if evidence.probes.is_empty() => 0.0,
            Self::UnsearchedShare => 1.0 - expected(&|_| 1.0),
            Self::HiddenBest => -(0.05 + variables[Variable::BestMovePolicy]).ln(),
            Self::HiddenFollowUp => -(0.01 + variables[Variable::FollowUpPolicy]).ln(),
            Self::HardMate => evidence.mate_chance.map_or(0.0, |chance| 1.0 - chance),
            Self::Unsteadiness => {
                (0.02 + variables[Variable::WinRateChange] + (rate - top_rate).abs()).ln()
            }
            Self::Balance => {
                (0.01 + rate.midpoint(top_rate) * (1.0 - rate.midpoint(top_rate))).ln()
            }
            Self::Lead => lead(score),
            Self::HumanLead => human_lead(),
            Self::AmateurLead => amateur * lead(score).midpoint(human_lead()),
            Self::SaferKing => {
                f64::from(evidence.enemy_danger).ln_1p() - f64::from(evidence.own_danger).ln_1p()
            }
        }
    }

    pub fn cause(self) -> Option<Cause> {
        match self {
            Self::LosingShare | Self::LeadLost | Self::UnsearchedShare => Some(Cause::Temptation),
            Self::HiddenBest | Self::HiddenFollowUp => Some(Cause::FollowUp),
            Self::HardMate => Some(Cause::Mate),
            Self::Unsteadiness => Some(Cause::Depth),
            Self::KingDanger | Self::BareKings => Some(Cause::Kings),
            Self::MoveNumber => Some(Cause::Stage),
            Self::Balance => Some(Cause::Stakes),
            Self::Amateur | Self::Lead | Self::HumanLead | Self::AmateurLead | Self::SaferKing => {
                None
            }
        }
    }
}
