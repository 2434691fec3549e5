//! A trained policy, and its predictions.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use messages::Message;
use shogi::{History, Move};

use crate::features::Scene;
use crate::file::{self, FORMAT};
use crate::network::{Network, softmax};
use crate::precedents::Precedents;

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
pub struct Guess {
    pub mv: Move,
    pub probability: f64,
}

/// What training makes.
pub struct Model {
    pub network: Network,
    pub precedents: Precedents,
    /// By level: the factor on the scores that calibrates the probabilities.
    pub sharpness: [f32; 2],
}

/// A model as it is stored. Clones share it.
#[derive(Clone)]
pub struct Policy {
    model: Arc<Model>,
    fingerprint: String,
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
            Policy::from_bytes(include_bytes!("../../../models/policy.bin"))
                .expect("the embedded policy is sound")
        });
        EMBEDDED.clone()
    }

    /// Reads a file that `kansosen study policy` wrote.
    pub fn load(path: &Path) -> Result<Self, Message> {
        let bytes = std::fs::read(path).map_err(|error| storage::io_error(path, &error))?;
        Self::from_bytes(&bytes).map_err(|cause| storage::in_file(path, cause))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Message> {
        let model = file::decode(FORMAT.open(bytes)?).ok_or_else(|| FORMAT.damaged())?;
        let checksum = bytes.last_chunk().map_or(0, |&checksum| u32::from_le_bytes(checksum));
        Ok(Self { model: Arc::new(model), fingerprint: format!("{checksum:08x}") })
    }

    /// Eight hexadecimal digits that tell this model from another: its file's checksum.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Every legal move, likeliest first. The probabilities sum to 1, unless there is no move.
    pub fn predict(&self, history: &History, level: Level) -> Vec<Guess> {
        let (moves, scores) = self.model.scores(history, level);
        let shares = softmax(&scores, self.model.sharpness[level as usize]);
        let mut guesses: Vec<_> = moves
            .into_iter()
            .zip(shares)
            .map(|(mv, probability)| Guess { mv, probability })
            .collect();
        guesses.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        guesses
    }
}
