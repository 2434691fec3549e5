//! Network files: ours, and YaneuraOu's `nn.bin`. `docs/engine.md` gives both layouts.

use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use messages::{Error, error};
use storage::Format;

use super::kernel::Layer;
use super::{
    Features, HalfKp, KingPiece, KingRelative, LAST_HIDDEN, Network, OUTPUT_DIVISOR, OwnNetwork,
    PRESSURE_ROWS, Row, WIDTH,
};

const FORMAT: Format = Format { kind: "network", version: 2 };
const YANEURAOU_VERSION: u32 = 0x7AF3_2F16;
/// The largest network read, HalfKP, has 64.2 MB. Of a longer file only the header is of use.
const LARGEST_FILE: u64 = 80 << 20;
const SANE_SCALES: std::ops::RangeInclusive<f32> = 0.1..=10.0;

pub enum Loaded {
    /// With its reported points to the unit.
    Own(OwnNetwork, f32),
    KingPiece(Network<KingPiece, 256, 32>),
    HalfKp(Network<HalfKp, 256, 32>),
}

/// Our network's numbers, in the order of its file.
pub struct Quantised {
    /// The table's biases, then its rows.
    pub table: Vec<i16>,
    /// Each layer's biases, and its weights by output and then input.
    pub layers: [(Vec<i32>, Vec<i8>); 3],
}

impl Quantised {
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
    } else if fv_scale == 0 {
        Err(error!(InvalidArgument, "network.fv_scale"))
    } else {
        parse_yaneuraou(bytes, i32::from(fv_scale))
    }
}

/// Version 1 had no rows for attacks, and scores the same with zeros in their place.
fn open(file: &[u8]) -> Result<Vec<u8>, Error> {
    const ROW_BYTES: usize = size_of::<[i16; WIDTH]>();
    let mut payload = FORMAT.open(file)?.to_vec();
    let end = size_of::<f32>() + (1 + KingRelative::ROWS - PRESSURE_ROWS) * ROW_BYTES;
    if FORMAT.version_of(file) == Some(1) && end <= payload.len() {
        payload.splice(end..end, vec![0; PRESSURE_ROWS * ROW_BYTES]);
    }
    Ok(payload)
}

fn parse_own(payload: &[u8]) -> Option<Loaded> {
    let mut reader = Reader(payload);
    let scale =
        reader.take().map(f32::from_le_bytes).filter(|scale| SANE_SCALES.contains(scale))?;
    Some(Loaded::Own(reader.network(0, OUTPUT_DIVISOR)?, scale))
}

fn parse_yaneuraou(bytes: &[u8], divisor: i32) -> Result<Loaded, Error> {
    const HASH: usize = 4;
    let mut reader = Reader(bytes);
    if reader.take() != Some(YANEURAOU_VERSION.to_le_bytes()) {
        return Err(error!(UnknownFormat, "network.unknown"));
    }
    let wrong_length = || error!(Damaged, "network.length", found = bytes.len());
    let length = reader.bytes(HASH).and_then(|_| reader.take()).map(u32::from_le_bytes);
    let name = length.and_then(|length| reader.bytes(length as usize)).ok_or_else(wrong_length)?;
    let name = String::from_utf8_lossy(name);
    let loaded = if name.contains("[1710->256x2]") {
        reader.network(HASH, divisor).map(Loaded::KingPiece)
    } else if name.contains("[125388->256x2]") {
        reader.network(HASH, divisor).map(Loaded::HalfKp)
    } else {
        let found: String =
            name.chars().take_while(|&c| c != ',' && !c.is_control()).take(80).collect();
        return Err(error!(UnknownFormat, "network.architecture", found = found));
    };
    loaded.ok_or_else(wrong_length)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    /// Reads to the very end. The table and the layers each follow `gap` bytes of no use to us.
    fn network<F: Features, const W: usize, const H: usize>(
        &mut self,
        gap: usize,
        divisor: i32,
    ) -> Option<Network<F, W, H>> {
        self.bytes(gap)?;
        let (biases, rows) = (self.rows(1)?[0], self.rows(F::ROWS)?);
        self.bytes(gap)?;
        let (first, second) = (self.layer(2 * W)?, self.layer(H)?);
        let output_bias = i32::from_le_bytes(self.take()?);
        let output_weights = self.take::<LAST_HIDDEN>()?.map(|weight| weight as i8);
        let features = PhantomData;
        let network =
            Network { biases, rows, first, second, output_bias, output_weights, divisor, features };
        self.0.is_empty().then_some(network)
    }

    fn rows<const W: usize>(&mut self, count: usize) -> Option<Vec<Row<W>>> {
        let weights = self.bytes(count * W * 2)?.as_chunks::<2>().0;
        Some(
            weights.as_chunks::<W>().0.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect(),
        )
    }

    fn layer<const OUT: usize>(&mut self, inputs: usize) -> Option<Layer<OUT>> {
        let biases = self.bytes(4 * OUT)?.as_chunks::<4>().0.first_chunk::<OUT>()?;
        let weights = self.bytes(inputs * OUT)?.iter().map(|&weight| weight as i8);
        Some(Layer::new(biases.map(i32::from_le_bytes), weights.collect()))
    }
}
