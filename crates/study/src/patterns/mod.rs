//! Learning mating patterns, and the estimator that weighs their features for df-pn.
//!
//! Everything is seeded and runs on one thread, so the same games give the same files.

mod describe;
mod estimator;
mod learn;
mod measure;
mod positions;

pub use estimator::{Fit, train};
pub use learn::{Learned, learn};
pub use measure::{Tally, gains, paper_tables};
pub use positions::{composed, endgames};
