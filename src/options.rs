//! The choice of engine, models and effort.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use engine::{Engine, Evaluation};
use messages::{Error, error};
use policy::Policy;
use review::EnginePool;

use crate::formations::Sources;
use crate::{Level, Levels};

/// How to review. Start from the default, which is the command's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whose moves and mistakes to forecast.
    pub level: Level,
    /// A rank, or a level for each side, in place of `level`.
    pub levels: Option<Levels>,
    /// The nodes for each position; doubtful ones get more.
    pub nodes: u64,
    /// Whether long searches are kept for where the verdict is in doubt. It is on by default, and
    /// applies only while `nodes` has its default value. Any other number is given to every position.
    pub adaptive: bool,
    /// How many searches to run at once. It changes only the time. The limit is 32, or two for each
    /// core if that is more.
    pub jobs: usize,
    /// How many of the likeliest human moves to list.
    pub top: usize,
    /// What searches the positions.
    pub engine: EngineChoice,
    /// A human move policy in place of the built-in one.
    pub policy: Option<Model>,
    /// Blends `policy` with the built-in one, giving it this share, from 0 to 1.
    pub blend: Option<f64>,
    /// A risk model in place of the built-in one.
    pub risk: Option<Model>,
    /// The diagrams and the book that name each game's formations.
    pub formations: Sources,
    /// A folder that keeps each game's searches, so that a review that was stopped carries on.
    pub cache: Option<PathBuf>,
}

/// Where a model of your own comes from.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// A file.
    File(PathBuf),
    /// The content of such a file, for where there are no files.
    Bytes(Arc<[u8]>),
}

/// What searches positions. The default is the built-in engine with its own network.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineChoice(Choice);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Choice {
    #[default]
    BuiltIn,
    Network(Model, Option<u16>),
    Usi(PathBuf, Vec<(String, String)>),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::Auto,
            levels: None,
            nodes: review::DEFAULT_NODES,
            adaptive: true,
            jobs: engine::cores(),
            top: 5,
            engine: EngineChoice::default(),
            policy: None,
            blend: None,
            risk: None,
            formations: Sources::default(),
            cache: None,
        }
    }
}

impl Options {
    /// `levels`, or else `level` for both sides.
    pub fn chosen_levels(&self) -> Levels {
        self.levels.unwrap_or(self.level.into())
    }
}

/// The policy that a caller's `model` and `blend` ask for.
pub(crate) fn load_policy(model: Option<&Model>, blend: Option<f64>) -> Result<Policy, Error> {
    let own = model.map(|model| model.load(Policy::from_bytes)).transpose()?;
    match (own, blend) {
        (own, None) => Ok(own.unwrap_or_else(Policy::embedded)),
        (Some(own), Some(share @ 0.0..=1.0)) => Ok(own.blended(Policy::embedded(), share)),
        _ => Err(error!(InvalidArgument, "policy.bad_blend")),
    }
}

impl Model {
    pub(crate) fn load<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self {
            Self::File(path) => storage::read(path, parse),
            Self::Bytes(bytes) => parse(bytes),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.debug_tuple("File").field(path).finish(),
            Self::Bytes(bytes) => write!(f, "Bytes({} bytes)", bytes.len()),
        }
    }
}

impl EngineChoice {
    /// The built-in engine with another network: one of ours, or a YaneuraOu `nn.bin`, to which
    /// alone `fv_scale` applies. By default that is as the `eval_options.txt` beside the file says,
    /// or else 16. Suisho 5 needs 24.
    pub fn network(model: Model, fv_scale: Option<u16>) -> Self {
        Self(Choice::Network(model, fv_scale))
    }

    /// An outside USI engine, with the names and values of options to set in it. One process is
    /// started for each job. It needs the `usi` feature.
    pub fn usi(path: impl Into<PathBuf>, options: Vec<(String, String)>) -> Self {
        Self(Choice::Usi(path.into(), options))
    }

    /// The network of the built-in engine.
    pub(crate) fn evaluation(&self) -> Result<Evaluation, Error> {
        let Choice::Network(model, fv_scale) = &self.0 else { return Ok(Evaluation::embedded()) };
        match model {
            Model::File(path) => Evaluation::load(path, *fv_scale),
            Model::Bytes(bytes) => {
                Evaluation::from_bytes(bytes, fv_scale.unwrap_or(Evaluation::DEFAULT_FV_SCALE))
            }
        }
    }

    pub(crate) fn pool(&self, jobs: usize) -> Result<EnginePool, Error> {
        engine::check_threads(jobs)?;
        match &self.0 {
            #[cfg(feature = "usi")]
            Choice::Usi(path, options) => {
                EnginePool::new(jobs, || Ok(Box::new(usi::OutsideEngine::start(path, options)?)))
            }
            #[cfg(not(feature = "usi"))]
            Choice::Usi(..) => Err(Error::unsupported("usi")),
            Choice::BuiltIn | Choice::Network(..) => {
                let evaluation = self.evaluation()?;
                EnginePool::new(jobs, || Ok(Box::new(Engine::new(evaluation.clone()))))
            }
        }
    }

    /// The settings that change an engine's answers but not its name. A cache is filed under both.
    pub(crate) fn settings(&self) -> String {
        match &self.0 {
            Choice::BuiltIn => "0".to_owned(),
            Choice::Network(Model::File(path), None) => {
                engine::network::stated_fv_scale(path).ok().flatten().unwrap_or(0).to_string()
            }
            Choice::Network(_, fv_scale) => fv_scale.unwrap_or(0).to_string(),
            #[cfg(feature = "usi")]
            Choice::Usi(path, options) => usi::fingerprint(path, options),
            #[cfg(not(feature = "usi"))]
            Choice::Usi(..) => String::new(),
        }
    }
}
