//! YaneuraOu's `nn.bin`, and the `eval_options.txt` that comes with some.

use std::num::NonZeroU16;
use std::path::Path;

use messages::{Error, error};

use super::reader::{Layout, Reader};
use super::{Features, HalfKp, KingPiece, Loaded, WIDTH};

const VERSION: u32 = 0x7AF3_2F16;
const HASH: usize = 4;
const WIDEST: usize = 2048;
const LARGEST_HIDDEN: [usize; 2] = [32, 256];

pub fn parse(bytes: &[u8], fv_scale: u16) -> Result<Loaded, Error> {
    if fv_scale == 0 {
        return Err(error!(InvalidArgument, "network.fv_scale"));
    }
    let (mut reader, divisor) = (Reader(bytes), i32::from(fv_scale));
    if reader.take() != Some(VERSION.to_le_bytes()) {
        return Err(error!(UnknownFormat, "network.unknown"));
    }
    let wrong_length = || error!(Damaged, "network.length", found = bytes.len());
    let length = reader.bytes(HASH).and_then(|_| reader.take()).map(u32::from_le_bytes);
    let name = length.and_then(|length| reader.bytes(length as usize)).ok_or_else(wrong_length)?;
    let name = String::from_utf8_lossy(name);
    let loaded = match shape(&name) {
        Some((KingPiece::ROWS, layout)) if layout.width == WIDTH => {
            reader.network(layout, divisor).map(Loaded::KingPiece)
        }
        Some((HalfKp::ROWS, layout)) if layout.hidden[0] <= 16 => {
            reader.network(layout, divisor).map(Loaded::HalfKp16)
        }
        Some((HalfKp::ROWS, layout)) => reader.network(layout, divisor).map(Loaded::HalfKp32),
        _ => {
            let found: String =
                name.chars().take_while(|&c| c != ',' && !c.is_control()).take(80).collect();
            return Err(error!(UnknownFormat, "network.architecture", found = found));
        }
    };
    loaded.ok_or_else(wrong_length)
}

/// The rows and the layout that a header names, as in `HalfKP(Friend)[125388->512x2],Network=...`.
/// The layers follow as `[outputs<-inputs]`, the last first.
fn shape(name: &str) -> Option<(usize, Layout)> {
    let sizes = || name.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let (rows, width) = sizes().find_map(|size| size.strip_suffix("x2")?.split_once("->"))?;
    let width = width.parse().ok().filter(|width| (1..=WIDEST).contains(width))?;
    let units = sizes().filter_map(|size| size.split_once("<-")?.0.parse().ok());
    let is_read = |units: usize, layer: usize| (1..=LARGEST_HIDDEN[layer]).contains(&units);
    let hidden = match units.collect::<Vec<_>>()[..] {
        [1, second, first] if is_read(first, 0) && is_read(second, 1) => [first, second],
        // Some trainers misname the layers of the usual network.
        _ if width == WIDTH => [32, 32],
        _ => return None,
    };
    Some((rows.parse().ok()?, Layout { width, hidden, gap: HASH, padding: 32 }))
}

/// The `FV_SCALE` of the `eval_options.txt` beside a network, if there is one that gives it.
pub fn stated_fv_scale(network: &Path) -> Result<Option<u16>, Error> {
    let path = network.with_file_name("eval_options.txt");
    if !path.is_file() {
        return Ok(None);
    }
    storage::read(&path, |bytes| fv_scale_in(&encoding_rs::UTF_8.decode(bytes).0))
}

/// A line is `FV_SCALE 24`, `FV_SCALE = 24` or `option name FV_SCALE type spin default 24 ...`.
fn fv_scale_in(options: &str) -> Result<Option<u16>, Error> {
    let mut stated = None;
    for line in options.lines() {
        let words = line.split(|c: char| c.is_whitespace() || c == '=');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let (name, value) = match words[..] {
            ["option", "name", name, ref rest @ ..] => {
                (name, rest.iter().skip_while(|&&word| word != "default").nth(1))
            }
            [name, ref rest @ ..] => (name, rest.first()),
            [] => continue,
        };
        if name.eq_ignore_ascii_case("FV_SCALE") {
            let scale = value.and_then(|value| value.parse::<NonZeroU16>().ok());
            let wrong = || error!(InvalidArgument, "network.options", found = line.trim());
            stated = Some(scale.ok_or_else(wrong)?.get());
        }
    }
    Ok(stated)
}
