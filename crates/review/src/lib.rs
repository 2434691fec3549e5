//! A game in, a [`Review`] out; and a renderer for each form of report.

mod analysts;
mod explain;
mod findings;
pub mod render;
mod reviewer;
mod verdicts;

pub use analysts::{Analysts, Progress};
pub use explain::Explanation;
pub use findings::{Alternative, Avoidance, Difficulty, Entry, Method, Played, Review, Severity};
pub use reviewer::{DEFAULT_NODES, Reviewer};
