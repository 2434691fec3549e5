//! The USI protocol, and outside engines that speak it.

mod analyser;

pub use analyser::{Analyser, Candidate, Query};
