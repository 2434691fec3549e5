//! YaneuraOu's book format, `#YANEURAOU-DB2016 1.00`: a line `sfen POSITION`, then a line
//! `MOVE REPLY SCORE DEPTH COUNT` for each move there. All but the move may be missing or `none`.

use std::io::BufRead;

use messages::{Error, error, message};
use shogi::{Position, ShortMove};

use crate::Book;
use crate::book::Entry;
use crate::parse::excerpt;

/// Books made by search list poor moves too, so a move that scores this far below the best is known
/// but never chosen.
const SCORE_WINDOW: i64 = 30;

/// Of more lines that are skipped, only the number is told.
const SKIPPED_TOLD: usize = 10;

struct Listed {
    mv: ShortMove,
    score: Option<i64>,
    count: Option<i64>,
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    position: Option<Position>,
    listed: Vec<Listed>,
    skipped: usize,
    notes: Vec<Error>,
}

/// A move that cannot be read or played is skipped, with a note.
pub fn read(mut input: impl BufRead) -> Result<Book, Error> {
    match input.fill_buf().unwrap_or_default() {
        head if head.starts_with(b"YANE-BINBOOK") => {
            return Err(error!(UnknownFormat, "book.yaneuraou_binary"));
        }
        head if head.contains(&0) => return Err(error!(UnknownFormat, "book.binary")),
        _ => {}
    }
    let mut reader = Reader::default();
    for (number, bytes) in (1..).zip(input.split(b'\n')) {
        let bytes = bytes.map_err(|error| error!(Io, "storage.io", cause = error.to_string()))?;
        // Only comments hold anything but ASCII, in any encoding.
        let line = String::from_utf8_lossy(&bytes);
        reader
            .read(line.trim_start_matches('\u{feff}'), number)
            .map_err(|cause| cause.at_line(number))?;
    }
    reader.close_position();
    if reader.entries.is_empty() {
        return Err(reader.notes.into_iter().next().unwrap_or_else(|| error!(Empty, "book.empty")));
    }
    let told = |fault: Error| fault.context(|fault| message!("book.skipped", fault = fault));
    let untold = reader.skipped - reader.notes.len();
    let mut notes: Vec<_> = reader.notes.into_iter().map(told).collect();
    notes.extend((untold > 0).then(|| error!(Syntax, "book.more_skipped", count = untold)));
    Ok(Book { notes, ..Book::new(reader.entries, Vec::new()) })
}

impl Reader {
    fn read(&mut self, line: &str, number: u64) -> Result<(), Error> {
        let line =
            ["#", "//"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(""));
        let line = line.trim();
        if let Some(sfen) = line.strip_prefix("sfen ") {
            self.close_position();
            // The move number plays no part, and is often 0.
            let fields: Vec<_> = sfen.split_whitespace().take(3).collect();
            self.position = Some(Position::from_sfen(&fields.join(" "))?);
        } else if !line.is_empty() {
            let position = self.position.as_ref();
            let position =
                position.ok_or_else(|| error!(Syntax, "book.no_sfen", found = excerpt(line)))?;
            match read_move(position, line) {
                Ok(listed) => self.listed.extend(listed),
                Err(fault) => {
                    self.skipped += 1;
                    self.notes
                        .extend((self.skipped <= SKIPPED_TOLD).then(|| fault.at_line(number)));
                }
            }
        }
        Ok(())
    }

    fn close_position(&mut self) {
        let Some(key) = self.position.take().map(|position| position.key().low_u64()) else {
            return;
        };
        let is_played =
            self.listed.iter().any(|listed| listed.count.is_some_and(|count| count > 0));
        let weight = |listed: &Listed| match listed.count {
            Some(count) if is_played => u32::try_from(count.max(0)).unwrap_or(u32::MAX),
            _ => 1,
        };
        let playable = self.listed.iter().filter(|listed| weight(listed) > 0);
        let best = playable.filter_map(|listed| listed.score).max();
        for listed in self.listed.drain(..) {
            let gap = best.zip(listed.score).map_or(0, |(best, score)| best.saturating_sub(score));
            let weight = if gap > SCORE_WINDOW { 0 } else { weight(&listed) };
            self.entries.push(Entry { key, mv: listed.mv.raw(), weight, lines: Box::default() });
        }
    }
}

fn read_move(position: &Position, line: &str) -> Result<Option<Listed>, Error> {
    let fields: Vec<_> = line.split_whitespace().collect();
    if matches!(fields[0], "none" | "None" | "resign" | "win") {
        return Ok(None);
    }
    let mv = position.parse_move(fields[0]);
    let mv = mv.map_err(|cause| {
        cause.context(|cause| message!("book.bad_move", found = excerpt(fields[0]), cause = cause))
    })?;
    let number = |at: usize| match fields.get(at) {
        None | Some(&("none" | "None")) => Ok(None),
        Some(field) => {
            field.parse().map(Some).map_err(|_| error!(Syntax, "book.bad_number", found = *field))
        }
    };
    number(3)?;
    Ok(Some(Listed { mv: mv.to_move(), score: number(2)?, count: number(4)? }))
}
