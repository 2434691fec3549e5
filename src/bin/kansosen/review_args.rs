//! The options of every command that analyses positions.

use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use engine::{Engine, Evaluation};
use fallibility::RiskModel;
use indicatif::ProgressBar;
use messages::Message;
use review::{Cache, EnginePool, Progress, Reviewer};
use usi::OutsideEngine;

use crate::jobs;
use crate::policy_args::PolicyArgs;

#[derive(clap::Args)]
pub struct EvalArgs {
    /// A network for the built-in engine: a YaneuraOu nn.bin (HalfKP or K-P), or one of ours
    #[arg(long, value_name = "NN_BIN")]
    eval: Option<PathBuf>,

    /// That nn.bin's FV_SCALE; Suisho 5 needs 24 [default: 16]
    #[arg(long, value_name = "N", requires = "eval")]
    fv_scale: Option<NonZeroU16>,
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The nodes for each position; doubtful ones get more
    #[arg(long, value_name = "N", default_value_t = NonZeroU64::new(review::DEFAULT_NODES).unwrap())]
    pub nodes: NonZeroU64,

    /// How many searches to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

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
    pub engine: EngineArgs,

    #[command(flatten)]
    policy: PolicyArgs,

    /// A risk model made by `kansosen study risk` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    risk: Option<PathBuf>,
}

/// A bar that grows as a review finds more to do.
pub struct Bar(pub ProgressBar);

pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as Threads=2")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl EvalArgs {
    pub fn load(&self) -> Result<Evaluation, Message> {
        let fv_scale = self.fv_scale.map_or(Evaluation::DEFAULT_FV_SCALE, NonZeroU16::get);
        self.eval
            .as_deref()
            .map_or_else(|| Ok(Evaluation::embedded()), |path| Evaluation::load(path, fv_scale))
    }
}

impl EngineArgs {
    pub fn analysts(&self) -> Result<EnginePool, Message> {
        let jobs = jobs::count(self.jobs);
        if let Some(path) = &self.engine {
            return EnginePool::new(jobs, || {
                Ok(Box::new(OutsideEngine::start(path, &self.option)?))
            });
        }
        let evaluation = self.evaluation.load()?;
        EnginePool::new(jobs, || Ok(Box::new(Engine::new(evaluation.clone()))))
    }

    /// Opens `folder`, if there is one, for the searches of the engine that `reviewer` has.
    pub fn cache(
        &self,
        folder: Option<&Path>,
        reviewer: &Reviewer,
    ) -> Result<Option<Cache>, Message> {
        let scale = self.evaluation.fv_scale.map_or(0, NonZeroU16::get);
        let options = self.option.iter().map(|(name, value)| format!(" {name}={value}"));
        let engine = format!("{} {scale}{}", reviewer.analysts.name(), options.collect::<String>());
        folder.map(|folder| Cache::open(folder, engine)).transpose()
    }
}

impl ReviewArgs {
    pub fn reviewer(&self) -> Result<Reviewer, Message> {
        Ok(Reviewer {
            policy: self.policy.load()?,
            risk: self
                .risk
                .as_deref()
                .map_or_else(|| Ok(RiskModel::embedded()), RiskModel::load)?,
            analysts: self.engine.analysts()?,
            level: self.policy.level(),
            nodes: self.engine.nodes.get(),
            top: self.policy.top(),
        })
    }
}

impl Progress for Bar {
    fn planned(&self, steps: u64) {
        self.0.inc_length(steps);
    }

    fn done(&self, steps: u64) {
        self.0.inc(steps);
    }
}
