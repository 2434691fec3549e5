//! The human move policy, corrected by search: people play a move that comes to mind, if it still
//! looks good when they read ahead.
//!
//! [`Evidence`] is gathered through any analyser, and [`Weights`] turn it into probabilities. The
//! index of fallibility sets the policy against the search, so it must never be given these.

mod evidence;
mod reading;
mod weights;

pub use evidence::{Evidence, FEATURES, Features};
pub use reading::DEFAULT_NODES;
pub use weights::{Weights, chances};
