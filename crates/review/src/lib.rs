//! A game in, a [`Review`] out; and a renderer for each form of report.

mod brinkmate;
mod cache;
mod engine_pool;
mod explain;
mod findings;
mod lessons;
mod main_line;
mod memo;
mod names;
pub mod profile;
pub mod render;
mod reviewer;
mod trial;
mod verdicts;
mod weighing;

pub use brinkmate::{Brinkmate, BrinkmateKind};
pub use cache::Cache;
pub use engine_pool::{EnginePool, Progress};
pub use explain::Explanation;
pub use findings::{
    Alternative, Avoidance, Credit, Difficulty, Entry, Method, Played, Review, Severity,
};
pub use lessons::{KeyMoment, Lesson};
pub use profile::Profile;
pub use reviewer::{DEFAULT_NODES, Reviewer};
pub use trial::Baseline;
pub use verdicts::REACH_AHEAD;
pub use weighing::Holding;
