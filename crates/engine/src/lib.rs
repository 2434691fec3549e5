//! Search and evaluation.

mod analyser;
mod bench;
mod board;
mod engine;
mod entering_king;
mod eval;
mod limits;
pub mod network;
mod pages;
mod search;
mod table;
mod threads;
mod timing;
mod value;

pub use bench::{BENCH_DEPTH, bench};
pub use engine::{Choice, Engine, Outcome};
pub use entering_king::EnteringKingRule;
pub use eval::{Bias, Evaluation};
pub use limits::{Clock, Limits, Signals};
pub use search::{Technique, ordering};
pub use threads::{check_threads, cores, most_threads};
