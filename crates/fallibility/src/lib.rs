//! How likely a person is to go wrong in a position: the index of Mizuta, Kinebuchi and Ito (2025).
//!
//! All that is known here of a game is its [`shogi::History`], which ends at the position judged.

mod model;
mod outlook;
mod variables;

pub use model::{Conditions, Driver, Formula, RiskModel};
pub use outlook::{Judgement, Outlook, judge, look};
pub use variables::{Variable, Variables};

/// A move that loses this much win rate, or more, is the paper's mistake.
pub const MISTAKE: f64 = 0.30;
