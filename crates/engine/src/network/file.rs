//! Our network file, whose layout `docs/engine.md` gives, and telling it from an `nn.bin`.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use messages::Error;
use storage::Format;

use super::reader::{Layout, Reader};
use super::{
    FACTOR_ONES, Features, HIDDEN, HalfKp, KingPiece, KingRelative, LAST_HIDDEN, Network,
    OUTPUT_DIVISOR, OwnNetwork, PRESSURE_ROWS, WIDTH, yaneuraou,
};

const FORMAT: Format = Format { kind: "network", version: 3 };
const LAYOUT: Layout = Layout { width: WIDTH, hidden: [HIDDEN, LAST_HIDDEN], gap: 0, padding: 1 };
/// The widest HalfKP that is read has 514 MB. Of a longer file only the header is of use.
const LARGEST_FILE: u64 = 512 << 20;
const SANE_SCALES: std::ops::RangeInclusive<f32> = 0.1..=10.0;

pub enum Loaded {
    /// With its reported points to the unit.
    Own(OwnNetwork, f32),
    KingPiece(Network<KingPiece, 32>),
    /// By the size of the first hidden layer, which takes much of a wide network's time.
    HalfKp16(Network<HalfKp, 16>),
    HalfKp32(Network<HalfKp, 32>),
}

/// Our network's numbers, in the order of its file.
pub struct Quantised {
    /// The table's biases, then its rows.
    pub table: Vec<i16>,
    /// Each layer's biases, and its weights by output and then input.
    pub layers: [(Vec<i32>, Vec<i8>); 3],
}

impl Quantised {
    pub fn from_file(file: &[u8]) -> Result<Self, Error> {
        Self::read(Reader(&open(file)?)).ok_or_else(|| FORMAT.damaged())
    }

    fn read(mut reader: Reader<'_>) -> Option<Self> {
        reader.bytes(size_of::<f32>())?;
        let table =
            reader.bytes((1 + KingRelative::ROWS) * size_of::<[i16; WIDTH]>())?.as_chunks().0;
        let mut layer = |inputs: usize, units: usize| {
            let biases =
                reader.bytes(4 * units)?.as_chunks().0.iter().map(|&it| i32::from_le_bytes(it));
            Some((
                biases.collect(),
                reader.bytes(inputs * units)?.iter().map(|&it| it as i8).collect(),
            ))
        };
        Some(Self {
            table: table.iter().map(|&it| i16::from_le_bytes(it)).collect(),
            layers: [layer(WIDTH, HIDDEN)?, layer(HIDDEN, LAST_HIDDEN)?, layer(LAST_HIDDEN, 1)?],
        })
    }

    pub fn to_file(&self) -> Vec<u8> {
        let mut payload = 1f32.to_le_bytes().to_vec();
        payload.extend(self.table.iter().flat_map(|weight| weight.to_le_bytes()));
        for (biases, weights) in &self.layers {
            payload.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
            payload.extend(weights.iter().map(|&weight| weight as u8));
        }
        FORMAT.seal(&payload)
    }
}

/// One of our network files, made to report `scale` points to the unit.
pub fn rescale(file: &[u8], scale: f32) -> Result<Vec<u8>, Error> {
    let payload = open(file)?;
    let weights = payload.get(size_of::<f32>()..).ok_or_else(|| FORMAT.damaged())?;
    let scale = scale.clamp(*SANE_SCALES.start(), *SANE_SCALES.end());
    Ok(FORMAT.seal(&[&scale.to_le_bytes(), weights].concat()))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
        .map_err(|error| storage::io_error(path, &error))?;
    Ok(bytes)
}

pub fn parse(bytes: &[u8], fv_scale: u16) -> Result<Loaded, Error> {
    if FORMAT.claims(bytes) {
        parse_own(&open(bytes)?).ok_or_else(|| FORMAT.damaged())
    } else {
        yaneuraou::parse(bytes, fv_scale)
    }
}

/// The payload, as the newest version has it.
fn open(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let payload = FORMAT.open(file)?;
    let rows = match FORMAT.version_of(file) {
        Some(1) => KingRelative::ROWS - PRESSURE_ROWS,
        Some(2) => KingRelative::ROWS,
        _ => return Ok(payload.into()),
    };
    widened(payload, rows).map(Cow::from).ok_or_else(|| FORMAT.damaged())
}

/// Versions 1 and 2 had only the first half of the table, and version 1 no rows for attacks. They
/// score exactly as they did with a second half that is always 1, and zeros for what else they lack.
fn widened(payload: &[u8], rows: usize) -> Option<Vec<u8>> {
    const HALF: usize = size_of::<[i16; WIDTH / 2]>();
    // Their sums were rounded down to activations, and products are rounded to the nearest.
    const HALF_STEP: i16 = 2;
    let mut reader = Reader(payload);
    let mut wide = reader.bytes(size_of::<f32>())?.to_vec();
    for &bias in reader.bytes(HALF)?.as_chunks().0 {
        wide.extend(i16::from_le_bytes(bias).wrapping_sub(HALF_STEP).to_le_bytes());
    }
    wide.extend(FACTOR_ONES[1].to_le_bytes().repeat(WIDTH / 2));
    for row in 0..KingRelative::ROWS {
        wide.extend(if row < rows { reader.bytes(HALF)? } else { &[0; HALF] });
        wide.extend([0; HALF]);
    }
    wide.extend(reader.0);
    Some(wide)
}

fn parse_own(payload: &[u8]) -> Option<Loaded> {
    let mut reader = Reader(payload);
    let scale =
        reader.take().map(f32::from_le_bytes).filter(|scale| SANE_SCALES.contains(scale))?;
    Some(Loaded::Own(reader.network(LAYOUT, OUTPUT_DIVISOR)?, scale))
}
