//! Game records, in and out. A [`Reader`] tells the format and the encoding from the content.
//!
//! Bytes become lines (`lines`), lines are gathered into one game's text (`split`), and that text
//! goes to its format's module, which replays it through a `Builder`.

mod annotate;
mod builder;
pub mod clock;
mod csa;
mod encoding;
mod endings;
mod fault;
mod foul;
pub mod header;
mod jkf;
mod jsonl;
mod kif;
mod lines;
mod link;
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

pub use annotate::{Annotation, annotate, is_annotated};
pub use foul::ending_name;
pub use listing::Listing;
pub use reader::{Reader, open};
pub use text::{printable, printable_json, spreadsheet_text};
pub use writer::{Format, Writer, Written};

/// Whether a command's argument is itself a position, a game or a link, and not a file's name.
pub fn is_position(text: &str) -> bool {
    usi::claims(text) || link::is_link(text)
}

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 32 << 20;
/// The most moves that one game may have, over all its branches.
pub const MAX_GAME_STEPS: usize = 1_000_000;
/// The most headers, comment lines and bookmarks that one game may have.
pub const MAX_GAME_NOTES: usize = 1_000_000;
