//! The options of every command that predicts human moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use intuition::{Level, Policy};
use messages::Message;

#[derive(clap::Args)]
pub struct PolicyArgs {
    /// Whose moves to predict
    #[arg(long, value_enum, default_value = "pro")]
    level: LevelArg,

    /// How many of the likeliest human moves to list
    #[arg(long, value_name = "N", default_value = "5")]
    top: NonZeroUsize,

    /// A human move policy made by `kansosen study policy` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelArg {
    /// Professionals
    Pro,
    /// Keen online players in fast games, not beginners
    Amateur,
}

impl PolicyArgs {
    pub fn level(&self) -> Level {
        match self.level {
            LevelArg::Pro => Level::Pro,
            LevelArg::Amateur => Level::Amateur,
        }
    }

    pub fn top(&self) -> usize {
        self.top.get()
    }

    pub fn load(&self) -> Result<Policy, Message> {
        self.policy.as_deref().map_or_else(|| Ok(Policy::embedded()), Policy::load)
    }
}
