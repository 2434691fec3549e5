//! The options of every command that predicts human moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use kansosen::{Levels, Model, predict};

#[derive(clap::Args)]
pub struct PolicyArgs {
    /// Whose moves to predict: a rank such as 3k, 2d, 3級 or 二段; pro; amateur; or auto, for the record's ranks and the moves so far. Two values with a comma between are Black's and White's
    #[arg(long, default_value = "auto")]
    level: Levels,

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

impl PolicyArgs {
    pub fn options(&self) -> predict::Options {
        let mut options = predict::Options::default();
        options.level = self.level;
        options.top = self.top.get();
        (options.policy, options.blend) = (self.policy.clone().map(Model::File), self.blend);
        options
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1, such as 0.3")
}
