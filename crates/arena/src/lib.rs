//! Engine processes, paired matches and their statistics.

mod journal;
mod process;
mod series;
mod sprt;
mod tally;

pub use journal::Journal;
pub use process::{Process, Silence, read_line};
pub use series::{Played, Series};
pub use sprt::{Hypothesis, Sprt};
pub use tally::{Elo, Outcome, Tally};
