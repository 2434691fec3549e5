//! A game in, a [`Review`] out; and a renderer for each form of report.

mod cache;
mod engine_pool;
mod explain;
mod findings;
mod lessons;
pub mod profile;
pub mod render;
mod reviewer;
mod verdicts;
mod weighing;

pub use cache::Cache;
pub use engine_pool::{EnginePool, Progress};
pub use explain::{Explanation, Holding};
pub use findings::{
    Alternative, Avoidance, Credit, Difficulty, Entry, Method, Played, Review, Severity, Trial,
};
pub use lessons::{KeyMoment, Lesson};
pub use profile::Profile;
pub use reviewer::{DEFAULT_NODES, Reviewer};
