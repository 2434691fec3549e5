//! The options of every command that predicts human moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use kansosen::{Level, Model, predict};

#[derive(clap::Args)]
pub struct PolicyArgs {
    /// Whose moves to predict
    #[arg(long, value_enum, default_value = "pro")]
    level: LevelArg,

    /// How many of the likeliest human moves to list
    #[arg(long, value_name = "N", default_value = "5")]
    top: NonZeroUsize,

    /// A human move policy made by `kansosen study policy`, or a network in ONNX made by training/policy.py [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    /// Blend that policy with the built-in one, giving it this share, such as 0.3
    #[arg(long, value_name = "SHARE", requires = "policy", value_parser = share)]
    blend: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelArg {
    /// Professionals
    Pro,
    /// Keen online players in fast games, not beginners
    Amateur,
}

impl PolicyArgs {
    pub fn options(&self) -> predict::Options {
        let mut options = predict::Options::default();
        options.level = match self.level {
            LevelArg::Pro => Level::Pro,
            LevelArg::Amateur => Level::Amateur,
        };
        options.top = self.top.get();
        (options.policy, options.blend) = (self.policy.clone().map(Model::File), self.blend);
        options
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1, such as 0.3")
}
