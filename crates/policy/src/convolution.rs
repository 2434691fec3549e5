//! The paper's convolutional network, run from the ONNX file that `training/policy.py` writes.

use std::thread;

use messages::{Error, error};
use rten::{ModelOptions, Value, op_registry};
use shogi::{History, Position};

use crate::Level;
use crate::planes::{BOARD_PLANES, FLAGS, FORMAT, LABELS, Planes, label};

/// The entry of the file's metadata that gives the version of its planes.
const VERSION_KEY: &str = "kansosen_planes";
/// Far beyond any trained score, and near enough that no move's probability is zero.
const LARGEST_SCORE: f32 = 200.0;

pub struct Convolution(rten::Model);

impl Convolution {
    /// Reads a network, and tries it on the starting position.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let unusable = |cause: String| error!(Damaged, "convolution.unusable", cause = cause);
        // Naming the operators keeps all the others out of the program.
        let options = ModelOptions::with_ops(op_registry!(Add, BatchNormalization, Conv, Relu));
        let model = options.load(bytes.to_vec()).map_err(|error| unusable(error.to_string()))?;
        let version = model.metadata().get(VERSION_KEY).and_then(|text| text.parse::<u32>().ok());
        let (found, known) =
            (version.ok_or(error!(UnknownFormat, "convolution.foreign"))?, FORMAT.version);
        if found > known {
            return Err(error!(
                NewerVersion,
                "storage.newer",
                kind = FORMAT.kind,
                found = found,
                known = known
            ));
        }
        let network = Self(model);
        let trial = network.run(&Planes::of(&History::new(Position::start()), Level::Pro));
        if !trial.map_err(unusable)?.iter().all(|score| score.is_finite()) {
            return Err(error!(Damaged, "convolution.diverged"));
        }
        Ok(network)
    }

    /// The score of each legal move, in the order of [`Position::legal_moves`].
    pub fn scores(&self, history: &History, level: Level) -> Vec<f32> {
        let all = self.run(&Planes::of(history, level)).expect("its trial had the same shape");
        let position = history.position();
        let score = |&mv| match all[label(position, mv)] {
            score if score.is_nan() => -LARGEST_SCORE,
            score => score.clamp(-LARGEST_SCORE, LARGEST_SCORE),
        };
        position.legal_moves().iter().map(score).collect()
    }

    fn run(&self, planes: &Planes) -> Result<Vec<f32>, String> {
        let input = Value::from_shape([1, BOARD_PLANES + FLAGS, 9, 9], planes.values());
        let input = input.expect("the planes fill their shape");
        // `rten` has a rayon pool. A thread of another pool, waiting for it, would take up more of
        // its own pool's work meanwhile, and with it locks that it already holds.
        let run = || self.0.run_one(input.into(), None).map_err(|error| error.to_string());
        let output = thread::scope(|scope| scope.spawn(run).join());
        let output = output.unwrap_or_else(|_| Err("it cannot be run".to_owned()))?;
        let (_, scores) = output.into_shape_vec::<f32, 4>().map_err(|error| error.to_string())?;
        match scores.len() {
            LABELS => Ok(scores),
            found => Err(format!("{found} outputs, not {LABELS}")),
        }
    }
}
