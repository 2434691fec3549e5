//! Mating patterns and mate solvers.
//!
//! [`Solver`] is the df-pn solver, [`PatternSolver`] the paper's, and [`examine`] what a review asks
//! of each move. The public modules serve the code that learns patterns.

mod answers;
pub mod board;
pub mod checker;
mod dfpn;
mod hisshi;
pub mod knowledge;
mod limits;
mod moments;
mod paper;
pub mod patterns;
mod problem;
pub mod random;
mod tuning;

pub use answers::{
    Branch, BranchKind, Dual, DualKind, Finding, FindingKind, Judgement, Length, Mate, Outcome,
    REFINING_NODES, Solution, Solver, Tree,
};
pub use hisshi::{Answer, Defences, Hisshi, Strategy};
pub use limits::Limits;
pub use moments::{Fate, Moment, examine};
pub use paper::PatternSolver;
pub use problem::Problem;
