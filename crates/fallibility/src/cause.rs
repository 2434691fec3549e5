//! The reasons that a coach would give for a high or a low risk.

use messages::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Temptation,
    FollowUp,
    Mate,
    Depth,
    Kings,
    Stage,
    Stakes,
}

/// What one cause does to a position's risk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub cause: Cause,
    /// The odds of a mistake are this many times what they would be if it were as usual.
    pub odds_ratio: f64,
}

impl Influence {
    /// Each cause's, the strongest first. `risk` is asked for with one cause as usual, or none.
    pub(crate) fn all(risk: impl Fn(Option<Cause>) -> f64) -> Vec<Self> {
        use Cause::*;
        let odds = |usual| risk(usual).max(f64::EPSILON) / (1.0 - risk(usual)).max(f64::EPSILON);
        let causes = [Temptation, FollowUp, Mate, Depth, Kings, Stage, Stakes];
        let mut all =
            causes.map(|cause| Self { cause, odds_ratio: odds(None) / odds(Some(cause)) });
        all.sort_by(|a, b| b.odds_ratio.ln().abs().total_cmp(&a.odds_ratio.ln().abs()));
        all.into()
    }
}

impl Cause {
    /// What it means that this cause raises the risk, or lowers it.
    pub fn sentence(self, raises: bool) -> Message {
        match (self, raises) {
            (Self::Temptation, true) => message!("cause.temptation_up"),
            (Self::Temptation, false) => message!("cause.temptation_down"),
            (Self::FollowUp, true) => message!("cause.follow_up_up"),
            (Self::FollowUp, false) => message!("cause.follow_up_down"),
            (Self::Mate, true) => message!("cause.mate_up"),
            (Self::Mate, false) => message!("cause.mate_down"),
            (Self::Depth, true) => message!("cause.depth_up"),
            (Self::Depth, false) => message!("cause.depth_down"),
            (Self::Kings, true) => message!("cause.kings_up"),
            (Self::Kings, false) => message!("cause.kings_down"),
            (Self::Stage, true) => message!("cause.stage_up"),
            (Self::Stage, false) => message!("cause.stage_down"),
            (Self::Stakes, true) => message!("cause.stakes_up"),
            (Self::Stakes, false) => message!("cause.stakes_down"),
        }
    }
}
