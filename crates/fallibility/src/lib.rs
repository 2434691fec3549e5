//! How likely a person is to go wrong in a position: the index of Mizuta, Kinebuchi and Ito (2025),
//! and a forecast of our own that searches the moves that people are likely to play.
//!
//! All that is known here of a game is its [`shogi::History`], which ends at the position judged.

mod evidence;
mod features;
mod forecast;
pub mod informed;
mod model;
mod paper;
mod phase;
mod terms;
mod variables;

pub use evidence::{Evidence, Probe};
pub use features::{Judgement, Observer, PositionFeatures, judge};
pub use forecast::{Doubt, Forecast, Forecaster, Influence, Linear, Weight};
pub use model::{Conditions, RiskModel};
pub use paper::{Driver, Formula};
pub use phase::Phase;
pub use terms::{Cause, Term};
pub use variables::{Variable, Variables};

/// A move that loses this much win rate, or more, is the paper's mistake.
pub const BLUNDER_LOSS: f64 = 0.30;
/// The losses whose chances are forecast.
pub const LOSSES: [f64; 3] = [0.10, BLUNDER_LOSS, 0.50];

/// The chance that has these log odds.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
