//! Mating patterns and mate solvers.
//!
//! [`Solver`] is the df-pn solver, [`PatternSolver`] the paper's, and [`examine`] what a review asks
//! of each move. The public modules serve the code that learns patterns.

mod answers;
pub mod board;
pub mod checker;
mod dfpn;
pub mod knowledge;
mod limits;
mod moments;
mod paper;
pub mod patterns;
mod problem;
pub mod random;
mod tuning;

pub use answers::{Dual, DualKind, Length, Mate, Outcome, REFINING_NODES, Solution, Solver};
pub use limits::Limits;
pub use moments::{Fate, Moment, examine};
pub use paper::PatternSolver;
pub use problem::Problem;
