//! The weights of the evidence. The file's payload is each level's, as little-endian `f64`.

use std::path::Path;

use messages::Error;
use policy::network::softmax;
use policy::{Level, MoveProbability};
use storage::Format;

use super::{Evidence, FEATURES, Features};

const FORMAT: Format = Format { kind: "informed", version: 1 };
/// Far above any fitted weight.
const LARGEST: f64 = 100.0;

/// The weights for each of [`Level::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub [Features; 2]);

impl Weights {
    /// The weights that come with the program.
    pub fn embedded() -> Self {
        Self::from_bytes(&models::informed()).expect("the embedded weights are sound")
    }

    /// Reads a file that `kansosen study informed` wrote.
    pub fn load(path: &Path) -> Result<Self, Error> {
        storage::read(path, Self::from_bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (words, rest) = FORMAT.open(bytes)?.as_chunks();
        let numbers: Vec<_> = words.iter().map(|&word| f64::from_le_bytes(word)).collect();
        let is_sound = rest.is_empty() && numbers.iter().all(|number| number.abs() <= LARGEST);
        match numbers.as_chunks::<FEATURES>() {
            (&[pro, amateur], []) if is_sound => Ok(Self([pro, amateur])),
            _ => Err(FORMAT.damaged()),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.0.as_flattened().iter();
        FORMAT.seal(&numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    /// Every legal move, likeliest first.
    pub fn predict(&self, evidence: &Evidence, level: Level) -> Vec<MoveProbability> {
        let moves = evidence.moves.iter().zip(chances(&self.0[level as usize], evidence));
        let mut predictions: Vec<_> =
            moves.map(|(&mv, probability)| MoveProbability { mv, probability }).collect();
        predictions.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        predictions
    }
}

/// Each move's probability under one level's weights, in the order of the evidence.
pub fn chances(weights: &Features, evidence: &Evidence) -> Vec<f64> {
    let score =
        |features: &Features| -> f64 { features.iter().zip(weights).map(|(a, b)| a * b).sum() };
    softmax(
        &evidence.features.iter().map(|features| score(features) as f32).collect::<Vec<_>>(),
        1.0,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn a_file_is_read_back_whole_or_refused() {
        let weights = Weights([[0.5; FEATURES], [-2.0; FEATURES]]);
        assert_eq!(Weights::from_bytes(&weights.to_bytes()), Ok(weights));
        for bytes in
            [FORMAT.seal(&[0; 8 * FEATURES]), Weights([[f64::NAN; FEATURES]; 2]).to_bytes()]
        {
            assert_eq!(Weights::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Damaged);
        }
    }
}
