//! Kakinoki's formats: KIF, KI2 and BOD. People mix them, so one reader takes all three.
//!
//! Specification: <http://kakinoki.o.oo7.jp/kif_format.html>

mod head;
mod line;
mod read;
mod steps;
mod write;

pub use line::{clue, looks_like_moves};
pub use read::read;
pub use write::{write_bod, write_ki2, write_kif};
