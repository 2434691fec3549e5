//! Playing a whole game: the human-like [`Opponent`], opening plans, and the USI server.

mod choice;
pub mod plan;
mod strength;
#[cfg(feature = "usi-server")]
pub mod usi_server;

pub use choice::Opponent;
pub use strength::Strength;
