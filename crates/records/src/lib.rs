//! Game records, in and out. A [`Reader`] tells the format and the encoding from the content.
//!
//! Bytes become lines (`lines`), lines are gathered into one game's text (`split`), and that text
//! goes to its format's module, which replays it through a `Builder`.

mod annotate;
mod builder;
mod csa;
mod encoding;
mod endings;
mod fault;
pub mod header;
mod jkf;
mod jsonl;
mod kif;
mod lines;
mod listing;
mod page;
mod reader;
mod split;
mod spoken;
mod start;
mod text;
mod tour;
mod usi;
mod writer;

pub use annotate::{Annotation, annotate};
pub use listing::Listing;
pub use reader::{Reader, open};
pub use text::{printable, printable_json, spreadsheet_text};
pub use usi::claims as is_position;
pub use writer::{Format, Writer, Written};

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 32 << 20;
/// The most moves that one game may have, over all its branches.
pub const MAX_GAME_STEPS: usize = 1_000_000;
/// The most headers, comment lines and bookmarks that one game may have.
pub const MAX_GAME_NOTES: usize = 1_000_000;
