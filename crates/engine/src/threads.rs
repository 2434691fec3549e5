//! How many threads a user may ask for.

use std::num::NonZeroUsize;

use messages::{Error, error};

/// Allowed on any machine, so that a script written on a larger one still runs.
const ALWAYS_ALLOWED: usize = 32;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Threads far beyond the cores gain nothing, and their stacks and tables exhaust the memory.
pub fn most_threads() -> usize {
    ALWAYS_ALLOWED.max(2 * cores())
}

pub fn check_threads(asked: usize) -> Result<usize, Error> {
    match most_threads() {
        most if asked > most => {
            Err(error!(InvalidArgument, "search.too_many_threads", found = asked, most = most))
        }
        _ => Ok(asked),
    }
}
