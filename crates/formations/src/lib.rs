//! Castles, openings, tesuji, their tables and the opening book.
//!
//! A [`Catalogue`] holds the diagrams, a [`Book`] the known moves. [`Report`] says what they make of
//! a game, and a [`Plan`] plays towards them. Everything inside is drawn from Black's side, and
//! turned round for White.

mod army;
mod book;
mod catalogue;
mod diagram;
mod family;
pub mod learn;
mod maps;
mod parse;
mod plan;
mod recognise;
mod report;
mod route;
mod sentences;
mod tesuji;
mod yaneuraou;

pub use book::Book;
pub use catalogue::{Catalogue, Formation, Kind};
pub use family::Family;
pub use plan::{Guide, Plan, Selection};
pub use report::{BookExit, Completed, Report, Side, Step, Unfinished};

#[cfg(test)]
mod tests;
