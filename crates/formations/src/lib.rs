//! Castles, openings, their tables and the opening book.
//!
//! A [`Catalogue`] holds the diagrams, a [`Book`] the known moves. [`Report`] says what they make of
//! a game. Everything inside is drawn from Black's side, and turned round for White.

mod army;
mod book;
mod catalogue;
mod diagram;
mod family;
pub mod learn;
mod maps;
mod parse;
mod recognise;
mod report;
mod route;
mod sentences;
mod yaneuraou;

pub use book::Book;
pub use catalogue::{Catalogue, Formation, Kind, Name};
pub use family::Family;
pub use report::{BookExit, Completed, Report, Side, Step, Unfinished};
