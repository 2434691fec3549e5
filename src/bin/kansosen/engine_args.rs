//! The options of every command that analyses positions.

use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use kansosen::{EngineChoice, Model, Options};

use crate::jobs;
use crate::policy_args::PolicyArgs;

#[derive(clap::Args)]
pub struct EvalArgs {
    /// A network for the built-in engine: a YaneuraOu nn.bin (HalfKP or K-P), or one of ours
    #[arg(long, value_name = "NN_BIN")]
    eval: Option<PathBuf>,

    /// That nn.bin's FV_SCALE; Suisho 5 needs 24 [default: that of the eval_options.txt beside it, or 16]
    #[arg(long, value_name = "N", requires = "eval")]
    fv_scale: Option<NonZeroU16>,
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The nodes for each position; doubtful ones get more [default: as many as each verdict needs]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// How many searches to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// A USI engine to use instead of the built-in one
    #[arg(long, value_name = "PATH", conflicts_with = "eval")]
    engine: Option<PathBuf>,

    /// Set a USI option in that engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, requires = "engine")]
    option: Vec<(String, String)>,

    #[command(flatten)]
    evaluation: EvalArgs,
}

#[derive(clap::Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    policy: PolicyArgs,

    /// A risk model made by `kansosen study risk` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    risk: Option<PathBuf>,
}

pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as Threads=2")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl EvalArgs {
    pub fn choice(&self) -> EngineChoice {
        let network =
            |path| EngineChoice::network(Model::File(path), self.fv_scale.map(NonZeroU16::get));
        self.eval.clone().map(network).unwrap_or_default()
    }

    pub fn load(&self) -> Result<engine::Evaluation, kansosen::Error> {
        kansosen::internal::evaluation(&self.choice())
    }
}

impl EngineArgs {
    pub fn choice(&self) -> EngineChoice {
        match &self.engine {
            Some(path) => EngineChoice::usi(path, self.option.clone()),
            None => self.evaluation.choice(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.map_or(Options::default().nodes, NonZeroU64::get)
    }

    pub fn jobs(&self) -> usize {
        jobs::count(self.jobs)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.engine, options.nodes, options.jobs) = (self.choice(), self.nodes(), self.jobs());
        options.adaptive = self.nodes.is_none();
        options
    }
}

impl ReviewArgs {
    pub fn options(&self) -> Options {
        let (mut options, policy) = (self.engine.options(), self.policy.options());
        (options.levels, options.top) = (Some(policy.level), policy.top);
        (options.policy, options.blend) = (policy.policy, policy.blend);
        options.risk = self.risk.clone().map(Model::File);
        options
    }
}
