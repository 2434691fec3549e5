//! The opening book: known moves by position, and the plans of those who played them.

use std::path::Path;
use std::sync::LazyLock;

use messages::Error;
use serde::{Deserialize, Serialize};
use shogi::{Move, Position, ShortMove};
use storage::Format;

use crate::yaneuraou;

pub const FORMAT: Format = Format { kind: "book", version: 1 };

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::from_bytes(&models::book()).expect("the built-in book is sound"));

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Book {
    /// Sorted by key.
    pub(crate) entries: Vec<Entry>,
    pub(crate) lines: Vec<Line>,
    #[serde(skip)]
    pub(crate) notes: Vec<Error>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The position's Zobrist key.
    pub key: u64,
    pub mv: u16,
    /// How often to choose it: its games, or 0 for a move that is known but poor.
    pub weight: u32,
    /// For each game that has this move, its player's line, as an index.
    pub lines: Box<[u16]>,
}

/// The ids of all that one player reached in one game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Line {
    pub openings: Vec<String>,
    pub castles: Vec<String>,
}

impl Book {
    /// The book made from professionals' games.
    pub fn built_in() -> &'static Self {
        &BOOK
    }

    /// Reads a YaneuraOu `.db` book, or one that `kansosen study formations` made.
    pub fn open(path: &Path) -> Result<Self, Error> {
        use std::io::{BufRead, BufReader};
        let io_error = |error| storage::io_error(path, &error);
        let mut reader = BufReader::new(std::fs::File::open(path).map_err(io_error)?);
        let mut book = if FORMAT.claims(reader.fill_buf().map_err(io_error)?) {
            Self::from_bytes(&std::fs::read(path).map_err(io_error)?)
        } else {
            yaneuraou::read(reader)
        };
        if let Ok(Self { notes, .. }) = &mut book {
            *notes = notes.drain(..).map(|note| note.in_file(path)).collect();
        }
        book.map_err(|cause| cause.in_file(path))
    }

    /// The lines of its file that were skipped.
    pub fn notes(&self) -> &[Error] {
        &self.notes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        postcard::from_bytes(FORMAT.open(bytes)?).map_err(|_| FORMAT.damaged())
    }

    /// The book's moves here, likeliest first.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        self.lookup(position).into_iter().map(|(mv, _)| mv).collect()
    }

    /// Looks for the position, and failing that for the same with the colours exchanged.
    pub(crate) fn lookup(&self, position: &Position) -> Vec<(Move, &Entry)> {
        let mut entries = self.at(position);
        let is_flipped = entries.is_empty();
        if is_flipped && let Ok(flipped) = Position::from_sfen(&position.to_sfen_flipped(None)) {
            entries = self.at(&flipped);
        }
        let legal = |entry: &Entry| {
            let mv = ShortMove::from_raw(entry.mv);
            position.check_move(if is_flipped { mv.flip() } else { mv }).ok()
        };
        entries.iter().filter_map(|entry| Some((legal(entry)?, entry))).collect()
    }

    fn at(&self, position: &Position) -> &[Entry] {
        let key = position.key().low_u64();
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        &rest[..rest.partition_point(|entry| entry.key == key)]
    }

    pub(crate) fn new(mut entries: Vec<Entry>, lines: Vec<Line>) -> Self {
        entries.sort_by_key(|entry| (entry.key, std::cmp::Reverse(entry.weight)));
        Self { entries, lines, notes: Vec::new() }
    }
}
