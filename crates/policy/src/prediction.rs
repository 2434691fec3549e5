//! A trained policy, and its predictions.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use messages::{Error, error};
use shogi::{History, Move};

#[cfg(feature = "onnx")]
use crate::convolution::Convolution;
use crate::features::Scene;
use crate::file::{self, FORMAT};
use crate::network::{Network, softmax};
use crate::precedents::Precedents;

/// An ONNX file starts with the protobuf tag of its IR version.
const ONNX_TAG: u8 = 0x08;

/// Whose move is predicted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    #[default]
    Pro,
    /// Keen online players in fast games, not beginners.
    Amateur,
}

/// A legal move, and the chance that a person plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveProbability {
    pub mv: Move,
    pub probability: f64,
}

/// What training makes.
pub struct Model {
    pub network: Network,
    pub precedents: Precedents,
    /// By level: the factor on the scores that calibrates the probabilities.
    pub inverse_temperature: [f32; 2],
}

/// A model as it is stored. Clones share it.
#[derive(Clone)]
pub struct Policy {
    backend: Arc<Backend>,
    fingerprint: String,
}

enum Backend {
    Sparse(Model),
    #[cfg(feature = "onnx")]
    Convolutional(Box<Convolution>),
    /// Two policies, each with its share of the log probability.
    Blend([(Policy, f64); 2]),
}

impl Level {
    pub const ALL: [Self; 2] = [Self::Pro, Self::Amateur];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pro => "pro",
            Self::Amateur => "amateur",
        }
    }
}

impl Model {
    /// Every legal move, and its score before calibration.
    pub fn scores(&self, history: &History, level: Level) -> (Vec<Move>, Vec<f32>) {
        let moves: Vec<_> = history.position().legal_moves().iter().copied().collect();
        let mut scene = Scene::new(history, level, self.precedents.all());
        let mut features = Vec::new();
        scene.describe_position(&mut features);
        let context = self.network.context(self.network.summarise(&features));
        let score = |&mv| {
            features.clear();
            scene.describe_move(mv, &mut features);
            self.network.score(&context, &features).score
        };
        let scores = moves.iter().map(score).collect();
        (moves, scores)
    }

    /// The file that [`Policy::load`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&file::encode(self))
    }
}

impl Policy {
    /// The policy that comes with the program.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<Policy> = LazyLock::new(|| {
            Policy::from_bytes(&models::policy()).expect("the embedded policy is sound")
        });
        EMBEDDED.clone()
    }

    /// Reads a file that `kansosen study policy` or `training/policy.py` wrote.
    pub fn load(path: &Path) -> Result<Self, Error> {
        storage::read(path, Self::from_bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let backend = match bytes {
            _ if FORMAT.claims(bytes) => {
                Backend::Sparse(file::decode(FORMAT.open(bytes)?).ok_or_else(|| FORMAT.damaged())?)
            }
            #[cfg(feature = "onnx")]
            [ONNX_TAG, ..] => Backend::Convolutional(Box::new(Convolution::from_bytes(bytes)?)),
            #[cfg(not(feature = "onnx"))]
            [ONNX_TAG, ..] => return Err(Error::unsupported("onnx")),
            _ => return Err(error!(UnknownFormat, "convolution.no_policy")),
        };
        Ok(Self { backend: Arc::new(backend), fingerprint: storage::fingerprint(bytes) })
    }

    /// The weighted geometric mean of two policies, in which this one has `share`, from 0 to 1.
    pub fn blended(self, other: Self, share: f64) -> Self {
        let recipe = format!("{share} of {} and {} in blend", self.fingerprint, other.fingerprint);
        let backend = Backend::Blend([(self, share), (other, 1.0 - share)]);
        Self { backend: Arc::new(backend), fingerprint: storage::fingerprint(recipe.as_bytes()) }
    }

    /// Eight hexadecimal digits that tell this model from another: its file's checksum.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Every legal move, likeliest first. The probabilities sum to 1, unless there is no move.
    pub fn predict(&self, history: &History, level: Level) -> Vec<MoveProbability> {
        let moves = history.position().legal_moves();
        let mut predictions: Vec<_> = moves
            .iter()
            .zip(self.probabilities(history, level))
            .map(|(&mv, probability)| MoveProbability { mv, probability })
            .collect();
        predictions.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        predictions
    }

    /// In the order of the legal moves.
    fn probabilities(&self, history: &History, level: Level) -> Vec<f64> {
        match &*self.backend {
            Backend::Sparse(model) => {
                softmax(&model.scores(history, level).1, model.inverse_temperature[level as usize])
            }
            #[cfg(feature = "onnx")]
            Backend::Convolutional(network) => softmax(&network.scores(history, level), 1.0),
            Backend::Blend(parts) => {
                let [first, second] = parts.each_ref().map(|(policy, share)| {
                    let chances = policy.probabilities(history, level).into_iter();
                    chances.map(move |chance| share * chance.max(f64::MIN_POSITIVE).ln())
                });
                softmax(&first.zip(second).map(|(a, b)| (a + b) as f32).collect::<Vec<_>>(), 1.0)
            }
        }
    }
}
