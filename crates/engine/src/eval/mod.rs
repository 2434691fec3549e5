//! The evaluations that a search can use.

mod bias;
mod hand;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use messages::Error;
use shogi::Position;

pub use bias::Bias;

use crate::board::Board;
use crate::network::{self, HalfKp, KingPiece, Loaded, Network, OwnNetwork, Scorer};
use crate::value::{MAX_EVALUATION, Value};

/// YaneuraOu reports a pawn, which is 90 of its units, as 100 points.
const YANEURAOU_SCALE: f32 = 100.0 / 90.0;

/// A way to score a position without search. Clones share their weights.
#[derive(Clone)]
pub struct Evaluation {
    kind: Kind,
    name: String,
    /// Reported points to the unit.
    scale: f32,
}

#[derive(Clone)]
enum Kind {
    HandWritten,
    Own(Arc<OwnNetwork>),
    KingPiece(Arc<Network<KingPiece, 32>>),
    HalfKp16(Arc<Network<HalfKp, 16>>),
    HalfKp32(Arc<Network<HalfKp, 32>>),
}

/// An evaluation, with what one thread remembers to update it quickly.
pub enum Evaluator {
    HandWritten,
    Own(Scorer<network::KingRelative, { network::HIDDEN }>),
    KingPiece(Scorer<KingPiece, 32>),
    HalfKp16(Scorer<HalfKp, 16>),
    HalfKp32(Scorer<HalfKp, 32>),
}

impl Evaluation {
    /// What a YaneuraOu network's output is divided by, unless its author says otherwise.
    pub const DEFAULT_FV_SCALE: u16 = 16;

    /// The evaluation that comes with the program.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<Evaluation> = LazyLock::new(|| {
            Evaluation::from_bytes(&models::network(), Evaluation::DEFAULT_FV_SCALE)
                .expect("the embedded network is sound")
        });
        EMBEDDED.clone()
    }

    pub fn hand_written() -> Self {
        Self { kind: Kind::HandWritten, name: "hand-written".to_owned(), scale: 1.0 }
    }

    /// Reads a network: ours, or YaneuraOu's `nn.bin`, to which alone `fv_scale` applies. Without
    /// one, it is that of the `eval_options.txt` beside the file, or else the default.
    pub fn load(path: &Path, fv_scale: Option<u16>) -> Result<Self, Error> {
        let bytes = network::read_file(path)?;
        let fv_scale = if fv_scale.is_some() { fv_scale } else { network::stated_fv_scale(path)? };
        Self::from_bytes(&bytes, fv_scale.unwrap_or(Self::DEFAULT_FV_SCALE))
            .map_err(|cause| cause.in_file(path))
    }

    pub fn from_bytes(bytes: &[u8], fv_scale: u16) -> Result<Self, Error> {
        let (kind, family, scale) = match network::parse(bytes, fv_scale)? {
            Loaded::Own(network, scale) => (Kind::Own(Arc::new(network)), "network", scale),
            Loaded::KingPiece(network) => {
                (Kind::KingPiece(Arc::new(network)), "K-P", YANEURAOU_SCALE)
            }
            Loaded::HalfKp16(network) => {
                (Kind::HalfKp16(Arc::new(network)), "HalfKP", YANEURAOU_SCALE)
            }
            Loaded::HalfKp32(network) => {
                (Kind::HalfKp32(Arc::new(network)), "HalfKP", YANEURAOU_SCALE)
            }
        };
        Ok(Self { kind, name: format!("{family} {}", storage::fingerprint(bytes)), scale })
    }

    /// The kind of evaluation, and a fingerprint of its weights.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The mover's static score in the evaluation's own units, as YaneuraOu's `e` prints it.
    pub fn score(&self, position: &Position) -> i32 {
        self.evaluator().evaluate(&Board::new(position))
    }

    /// How many reported points one of its own units makes.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        match &self.kind {
            Kind::HandWritten => Evaluator::HandWritten,
            Kind::Own(network) => Evaluator::Own(Scorer::new(network.clone())),
            Kind::KingPiece(network) => Evaluator::KingPiece(Scorer::new(network.clone())),
            Kind::HalfKp16(network) => Evaluator::HalfKp16(Scorer::new(network.clone())),
            Kind::HalfKp32(network) => Evaluator::HalfKp32(Scorer::new(network.clone())),
        }
    }
}

impl Evaluator {
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> Value {
        let value = match self {
            Self::HandWritten => hand::evaluate(board),
            Self::Own(scorer) => scorer.score(board),
            Self::KingPiece(scorer) => scorer.score(board),
            Self::HalfKp16(scorer) => scorer.score(board),
            Self::HalfKp32(scorer) => scorer.score(board),
        };
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
