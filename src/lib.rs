//! Reviews shogi games as a person sees them, names castles, solves mating problems, and plays Ayo.
//!
//! ```
//! use kansosen::{Options, Reviewer};
//!
//! let mut options = Options::default();
//! options.nodes = 2000;
//! let reviewer = Reviewer::new(&options)?;
//! for game in reviewer.review("position startpos moves 7g7f 3c3d 8h3c+ 2b3c".as_bytes()) {
//!     let gift = &game?.moves[2];
//!     assert!(gift.loss.is_some_and(|loss| loss > 0.2) && gift.human[0].usi != "8h3c+");
//! }
//! # Ok::<(), kansosen::Error>(())
//! ```
//!
//! # Jobs
//!
//! Each job takes a request and gives a report. A request is made with `new`, and its other fields
//! are then set as needed. A report serialises to the JSON of the matching command or route. Moves
//! are USI text, and rates are fractions from the mover's side.
//!
//! | Module | Job | Done by |
//! |---|---|---|
//! | [`review`] | Review a game | [`Reviewer::review_game`] |
//! | [`explain`] | Explain one position | [`Reviewer::explain`] |
//! | [`trial`] | Judge a move that somebody tries | [`Reviewer::try_move`] |
//! | [`player`] | Sum up one player's games | [`Reviewer::player_report`] |
//! | [`live`] | Follow a game as it is played | [`Reviewer::live_figures`] |
//! | [`predict`] | Predict people's moves | [`predict::Predictor`] |
//! | [`formations`] | Name openings and castles | [`formations::Formations`] |
//! | [`tsume`] | Solve a mating problem | [`tsume::Solver`] |
//! | [`convert`] | Write a game in another format | [`convert::Converter`] |
//! | [`library`] | Keep games, reviews and drills | [`library::Library`] |
//! | [`play`] | Play against the computer | [`play::ShogiPlay`], [`play::AyoPlay`] |
//! | [`ayo`] | Analyse and review Ayo | [`ayo::Analyser`] |
//!
//! Games come in as [`Record`]s. A [`Monitor`] watches a job and can cancel it. Every failure is an
//! [`Error`], with a [kind](ErrorKind) and, where there is one, a file and a line.
//!
//! # Features
//!
//! All are on by default. Without them the library starts no thread or process, opens only the
//! files that it is told to, and builds for `wasm32-unknown-unknown`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | Searches on several cores |
//! | `onnx` | Convolutional policies in ONNX files |
//! | `usi` | Outside engines: [`EngineChoice::usi`] |
//! | `cli` | The `kansosen` and `kansosen-usi` programs |
//! | `server` | `kansosen serve` |
//! | `study` | `kansosen study`, `kansosen match` and `kansosen ayo study` |

#![warn(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

#[macro_use]
mod id_enum;

#[doc(hidden)]
pub mod api;
pub mod ayo;
pub mod convert;
pub mod explain;
pub mod formations;
#[doc(hidden)]
pub mod internal;
mod level;
pub mod library;
pub mod live;
mod monitor;
mod options;
pub mod play;
pub mod player;
pub mod predict;
mod record;
pub mod review;
mod reviewer;
pub mod trial;
pub mod tsume;
#[cfg(test)]
mod typescript;
pub mod view;

pub use level::{Level, Levels};
pub use messages::{Error, ErrorKind, Lang, Text};
pub use monitor::{Monitor, Note, Progress};
pub use options::{EngineChoice, Model, Options};
pub use record::{Record, Records, Side};
pub use reviewer::Reviewer;

pub use crate::review::{GameReport, HumanMove, PositionReport};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
