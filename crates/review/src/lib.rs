//! A game in, a [`Review`] out; and a renderer for each form of report.

mod cache;
mod diagnosing;
mod effort;
mod engine_pool;
mod explain;
mod findings;
mod lessons;
mod main_line;
mod memo;
mod names;
mod overturn;
pub mod performance;
pub mod players;
pub mod profile;
mod reasons;
mod relay;
pub mod render;
mod reviewer;
pub mod stock;
mod trial;
mod verdicts;
mod weighing;

pub use cache::Cache;
pub use effort::{DEFAULT_NODES, Effort};
pub use engine_pool::{EnginePool, Progress};
pub use explain::{COMPARED, Explanation};
pub use findings::{
    Alternative, Avoidance, CHART_RANKS, Credit, Difficulty, Entry, Method, Played, Review,
    Severity,
};
pub use lessons::{KeyMoment, Lesson};
pub use overturn::Overturn;
pub use profile::Profile;
pub use reasons::{Diagnosis, Reason, ReasonKind};
pub use relay::Relay;
pub use reviewer::Reviewer;
pub use trial::Baseline;
pub use verdicts::REACH_AHEAD;
pub use weighing::Holding;
