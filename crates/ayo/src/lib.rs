//! Ayo, Oware and Awari: the rules, endgame tables, the paper's player, a strong engine, and reviews.
//!
//! ```
//! use std::sync::{Arc, atomic::AtomicBool};
//! use kansosen_ayo::{Engine, Game, Level, Limits, Rules, Tables, ogn};
//!
//! let mut engine = Engine::new(Arc::new(Tables::in_memory(Rules::Ayo, 6)));
//! let (mut game, stop) = (Game::new(Rules::Ayo), AtomicBool::new(false));
//! let turn = game.play("F".parse()?)?;
//! assert_eq!(turn.sown.len(), 4);
//! game.play(Level::Amateur.choose(&game, &mut engine, 1, &stop).unwrap())?;
//! let hint = engine.analyse(&game, Limits::nodes(10_000), &stop).best;
//! assert!(game.legal_moves().contains(&hint.unwrap()));
//! assert!(ogn::write(&game).contains("1. F "));
//! # Ok::<(), messages::Error>(())
//! ```

mod analysis;
mod assessment;
mod board;
pub mod cbpd;
pub mod cdg;
mod engine;
mod game;
mod hash;
mod level;
pub mod ogn;
mod position;
mod proof;
mod prospect;
pub mod reasons;
mod review;
mod rules;
#[cfg(feature = "study")]
pub mod study;
pub mod tables;
#[cfg(feature = "uci")]
pub mod tournament;
#[cfg(feature = "uci")]
pub mod uci;

pub use analysis::{Analysis, MoveValue, Seeds};
pub use assessment::Assessment;
pub use engine::{Engine, Limits};
pub use game::{Ending, Game, Outcome};
pub use level::Level;
pub use position::{Bar, Position, Turn};
pub use prospect::{Expected, Prospect, Severity};
pub use review::Review;
pub use rules::{Pit, Rules, Side, letters};
pub use tables::Tables;
