//! How likely a person is to go wrong in a position: the index of Mizuta, Kinebuchi and Ito (2025),
//! and our own model of what a player of any strength plays.
//!
//! All that is known here of a game is its [`shogi::History`], which ends at the position judged.

mod belief;
mod cause;
mod evidence;
mod features;
mod finding;
mod forecast;
pub mod informed;
mod model;
mod paper;
mod phase;
pub mod player;
mod rank;
mod reading;
mod regression;
mod strengths;
mod terms;
mod variables;

pub use belief::{Belief, Estimate};
pub use cause::{Cause, Influence};
pub use evidence::{Clock, DEPTHS, Evidence, GROUPS, Instinct, MainSearch, Mark, Probe};
pub use features::{Judgement, Observer, PositionFeatures, judge};
pub use finding::Finding;
pub use forecast::{Choice, Forecast, Situation};
pub use model::{Conditions, RiskModel};
pub use paper::{Driver, Formula};
pub use phase::Phase;
pub use player::PlayerModel;
pub use rank::{PlayerLevel, Rank, nearer_level};
pub use reading::{FULL_READING, Reading, instincts};
pub use strengths::Strengths;
pub use variables::{Variable, Variables};

/// A move that loses this much win rate, or more, is the paper's mistake.
pub const BLUNDER_LOSS: f64 = 0.30;
/// The losses whose chances are forecast.
pub const LOSSES: [f64; 3] = [0.10, BLUNDER_LOSS, 0.50];

/// The chance that has these log odds.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
