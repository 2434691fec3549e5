//! Games written in any record format.
//!
//! ```
//! use kansosen::convert::{ConvertRequest, Converter, Format};
//!
//! let record = "先手：山田\n▲７六歩 △３四歩".parse()?;
//! let report = Converter::new(Format::Usi).convert(&ConvertRequest::new(&record))?;
//! assert_eq!(report.bytes, b"position startpos moves 7g7f 3c3d\n");
//! assert!(report.losses[0].to_string().contains("names"));
//! # Ok::<(), kansosen::Error>(())
//! ```

use std::fmt;
use std::path::Path;

use messages::Error;
use records::{Writer, Written};

use crate::{Note, Record};

id_enum! {
    /// A record format with its encoding, which is UTF-8 unless it says otherwise. Its id is also
    /// its files' extension.
    Format mirrors records::Format {
        /// A USI `position` line.
        Usi = "usi",
        /// The last position alone, as an SFEN.
        Sfen = "sfen",
        /// The last position alone, as a diagram in Shift_JIS.
        Bod = "bod",
        /// KIF in Shift_JIS.
        Kif = "kif",
        /// KIF.
        Kifu = "kifu",
        /// KI2 in Shift_JIS.
        Ki2 = "ki2",
        /// KI2.
        Ki2u = "ki2u",
        /// The Computer Shogi Association's format.
        Csa = "csa",
        /// JSON Kifu Format.
        Jkf = "jkf",
        /// One line of JSON for each game.
        Jsonl = "jsonl",
    }
}

/// Writes the games of one file, one after another.
pub struct Converter(Writer);

/// Asks [`Converter::convert`] to write one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertRequest<'a> {
    /// The game.
    pub record: &'a Record,
    /// Writes only the position after this many moves.
    pub ply: Option<usize>,
}

/// One game, written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvertReport {
    /// The bytes to add to the file, with any separator from the game before.
    pub bytes: Vec<u8>,
    /// What the format or its encoding could not hold. Games that lose the same have equal notes.
    pub losses: Vec<Note>,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn from_path(path: &Path) -> Option<Self> {
        records::Format::from_path(path).map(Self::of)
    }

    /// The same format in the encoding that `path`'s extension promises to apps: `Kif` becomes
    /// `Kifu` for a `.kifu` file, and the other way round. Any other extension changes nothing.
    pub fn for_path(self, path: &Path) -> Self {
        Self::of(self.inner().for_path(path))
    }

    /// Whether other programs read more than one game from a file of this format.
    pub fn holds_many(self) -> bool {
        self.inner().holds_many()
    }
}

impl<'a> ConvertRequest<'a> {
    /// Writes the whole game.
    pub fn new(record: &'a Record) -> Self {
        Self { record, ply: None }
    }
}

impl Converter {
    /// Starts a file in `format`.
    pub fn new(format: Format) -> Self {
        Self(Writer::new(format.inner()))
    }

    /// Writes UTF-8 whatever the format, as a terminal needs.
    pub fn in_utf8(self) -> Self {
        Self(self.0.in_utf8())
    }

    /// Writes the next game. It fails only if the game is too short for the request's `ply`.
    pub fn convert(&mut self, request: &ConvertRequest<'_>) -> Result<ConvertReport, Error> {
        let position = request.ply.map(|moves| request.record.position_after(moves)).transpose()?;
        let Written { bytes, losses } =
            self.0.write(&position.as_ref().unwrap_or(request.record).game);
        Ok(ConvertReport { bytes, losses: losses.into_iter().map(Note::new).collect() })
    }
}

impl fmt::Debug for Converter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converter").finish_non_exhaustive()
    }
}
