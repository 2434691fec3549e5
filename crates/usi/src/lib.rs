//! The USI protocol, and outside engines that speak it.
//!
//! The protocol is Tord Romstad's, with Shogidokoro's extensions: <http://hgm.nubati.net/usi.html>.

mod client;
mod command;
mod findings;
mod go;
mod installation;
mod option;
mod outside;
mod reply;

pub use arena::read_line;
pub use client::{Client, Failure, Patience};
pub use command::{Command, parse_position};
pub use go::{Clock, Go};
pub use installation::fingerprint;
pub use option::{Kind, OptionSpec};
pub use outside::OutsideEngine;
pub use reply::{BestMove, Bound, ERROR_PREFIX, Info};
