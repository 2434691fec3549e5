//! The file of positions that `training/policy.py` learns from. Its payload is the number of
//! held-out rows as a little-endian `u64`, those rows, and then the training rows.
//!
//! A row is the label of the move played, as a little-endian `u16`, and then bits, lowest first:
//! the board's planes, the flags, and which labels are legal.

use messages::{Error, error};
use policy::Level;
use policy::planes::{FORMAT, LABELS, Planes, label};
use shogi::{History, Move};

use super::{Record, Selection};

/// How many positions were written.
pub struct Written {
    pub training: usize,
    pub held_out: usize,
}

/// Hands the file to `write` a game at a time, since a large collection makes gigabytes.
pub fn write_planes(
    records: &[Record],
    selection: Selection,
    mut write: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Written, Error> {
    let (held_out, training) = selection.split(records);
    let positions = |games: &[&Record]| games.iter().map(|game| game.moves.len()).sum();
    let written = Written { training: positions(&training), held_out: positions(&held_out) };
    if written.training == 0 {
        return Err(error!(NotEnoughData, "policy.no_moves"));
    }
    let mut checksum = crc32fast::Hasher::new();
    let mut head = FORMAT.seal(&(written.held_out as u64).to_le_bytes());
    head.truncate(head.len() - size_of::<u32>());
    for bytes in [head].into_iter().chain(held_out.into_iter().chain(training).map(rows)) {
        checksum.update(&bytes);
        write(&bytes)?;
    }
    write(&checksum.finalize().to_le_bytes())?;
    Ok(written)
}

fn rows(record: &Record) -> Vec<u8> {
    let mut bytes = Vec::new();
    record.replay(|history, mv| push_row(history, record.level, mv, &mut bytes));
    bytes
}

fn push_row(history: &History, level: Level, played: Move, bytes: &mut Vec<u8>) {
    let (Planes { board, flags }, position) = (Planes::of(history, level), history.position());
    let mut legal = vec![false; LABELS];
    position.legal_moves().iter().for_each(|&mv| legal[label(position, mv)] = true);
    let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
    bytes.extend((label(position, played) as u16).to_le_bytes());
    bytes.extend([board, flags, legal].concat().chunks(8).map(byte));
}
