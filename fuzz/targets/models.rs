//! Model files. They are far too long for a fuzzer to invent, so its bytes are edits to a sound
//! one, which is then sealed again so that the checksum does not hide the parser. A model that
//! loads must also run.
#![no_main]

use std::sync::LazyLock;

use engine::Evaluation;
use engine::network::{Features, HIDDEN, KingRelative, LAST_HIDDEN, Quantised, WIDTH};
use policy::{Level, Policy};
use shogi::{History, Position};
use storage::Format;
use tsume::knowledge::estimate::{self, Estimator};
use tsume::patterns::Patterns;

const POLICY: Format = Format { kind: "policy", version: 1 };
const NETWORK: Format = Format { kind: "network", version: 2 };

static OWN_NETWORK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let sizes = [(2 * WIDTH, HIDDEN), (HIDDEN, LAST_HIDDEN), (LAST_HIDDEN, 1)];
    let layers = sizes.map(|(inputs, outputs)| (vec![1; outputs], vec![1; inputs * outputs]));
    Quantised { table: vec![1; (KingRelative::ROWS + 1) * WIDTH], layers }.to_file()
});

/// YaneuraOu's K-P network: a version, a hash, a name, and two parts that each follow a hash.
static NN_BIN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let name = b"Features=K+P[1710->256x2]";
    let head = [0x7AF3_2F16, 0, name.len() as u32].map(u32::to_le_bytes).concat();
    let layers = (4 + 512) * 32 + (4 + 32) * 32 + 4 + 32;
    [head, name.to_vec(), vec![1; 4 + 2 * 256 * 1711 + 4 + layers]].concat()
});

/// Each edit is a kind, a place counted from either end, and four bytes.
fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[kind, a, b, c, ref word @ ..] in edits.as_chunks::<8>().0 {
        let reach = u32::from_le_bytes([a, b, c, 0]) >> (kind / 16 * 3 / 2);
        let offset = reach as usize % (bytes.len() + 1);
        let at = if kind & 1 == 0 { offset } else { bytes.len() - offset };
        let length = match kind & 14 {
            0 => {
                bytes.truncate(at);
                0
            }
            2 => {
                bytes.extend(word);
                0
            }
            4 => 1 << 14,
            _ => word.len(),
        };
        let new = word.iter().cycle().take(length);
        bytes[at..].iter_mut().zip(new).for_each(|(old, new)| *old = *new);
    }
    bytes
}

fn resealed(format: Format, sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let header = format.seal(b"").len() - size_of::<u32>();
    format.seal(&edited(&sound[header..sound.len() - size_of::<u32>()], edits))
}

fn evaluate(file: &[u8]) {
    if let Ok(evaluation) = Evaluation::from_bytes(file, 16) {
        evaluation.score(&Position::start());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, edits)) = bytes.split_first() else { return };
    match choice % 8 {
        0 => {
            let file = resealed(POLICY, &models::policy(), edits);
            if let Ok(policy) = Policy::from_bytes(&file) {
                let predicted = policy.predict(&History::new(Position::start()), Level::Pro);
                assert!(predicted.iter().all(|human| human.probability.is_finite()));
            }
        }
        1 => evaluate(&resealed(NETWORK, &OWN_NETWORK, edits)),
        2 => evaluate(&edited(&NN_BIN, edits)),
        3 => drop(Estimator::from_bytes(&estimate::FORMAT.seal(edits))),
        4 => evaluate(edits),

        _ => drop(Patterns::parse(&String::from_utf8_lossy(edits))),
    }
});
