//! Game records, in and out. A [`Reader`] tells the format and the encoding from the content.
//!
//! Bytes become lines (`decode`), lines are gathered into one game's text (`split`), and that text
//! goes to its format's module, which replays it through a `Builder`.

mod builder;
mod decode;
mod endings;
mod fault;
pub mod header;
mod jsonl;
mod reader;
mod split;
mod text;
mod usi;

pub use reader::{Reader, open};
pub use text::{printable, printable_json};
pub use usi::claims as is_position;

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 32 << 20;
/// The most moves that one game may have, over all its branches.
pub const MAX_GAME_STEPS: usize = 1_000_000;
