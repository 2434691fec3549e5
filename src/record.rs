//! Games as they are read from records.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use messages::{Error, ErrorKind, error};
use shogi::{Game, History, Position};

use crate::Note;

id_enum! {
    /// A side in shogi.
    Side mirrors shogi::Color {
        /// 先手, or 下手 in a handicap game.
        Black = "black",
        /// 後手, or 上手.
        White = "white",
    }
}

/// One game or position, with its headers, comments and branches. Clones share it.
///
/// ```
/// use kansosen::{ErrorKind, Record, Side};
///
/// let record: Record = "先手：山田\n▲７六歩 △３四歩".parse()?;
/// assert_eq!(record.player(Side::Black), Some("山田"));
/// assert_eq!(record.moves(), ["7g7f", "3c3d"]);
///
/// let error = "先手：山田\n▲７五歩 △３四歩".parse::<Record>().unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::IllegalMove, Some(2)));
/// # Ok::<(), kansosen::Error>(())
/// ```
#[derive(Clone)]
pub struct Record {
    pub(crate) game: Arc<Game>,
    /// The faults that the reader got over.
    faults: Vec<Error>,
    origin: Arc<Origin>,
    number: usize,
}

/// The games of a record in any format and encoding. A game that cannot be read gives an error, and
/// the others still follow. It holds one game at a time, and yields at least one item.
pub struct Records<R> {
    reader: records::Reader<R>,
    origin: Arc<Origin>,
    read: usize,
}

#[derive(Clone, Default)]
struct Origin {
    file: Option<PathBuf>,
    label: Option<String>,
}

impl Record {
    /// The first game of a record in any format and encoding.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Records::new(source).next().unwrap_or_else(|| Err(error!(Empty, "record.empty")))
    }

    /// The name that its collection gives the game.
    pub fn id(&self) -> Option<&str> {
        self.game.id.as_deref()
    }

    /// What reports call the game: its id, or else its file with its place there. It has no control
    /// characters.
    pub fn name(&self) -> String {
        let label = self.origin.label.as_deref().unwrap_or("game");
        records::printable(&match (self.id(), self.number) {
            (Some(id), _) => id.to_owned(),
            (None, 1) => label.to_owned(),
            (None, number) => format!("{label}#{number}"),
        })
    }

    /// The file that it was read from, if that is known.
    pub fn file(&self) -> Option<&Path> {
        self.origin.file.as_deref()
    }

    /// Its place among the games read with it, from 1, counting unreadable ones too.
    pub fn number(&self) -> usize {
        self.number
    }

    /// What was odd about the record, and how it was read.
    pub fn notes(&self) -> Vec<Note> {
        self.faults.iter().map(Note::of).collect()
    }

    /// A player's name, if the record gives it.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.game.player(side.inner())
    }

    /// A player's rank as the record writes it, such as 三段.
    pub fn rank(&self, side: Side) -> Option<&str> {
        self.game.header(match side {
            Side::Black => records::header::BLACK_RANK,
            Side::White => records::header::WHITE_RANK,
        })
    }

    /// Who won, if the record ends in a win.
    pub fn winner(&self) -> Option<Side> {
        self.game.winner().map(Side::of)
    }

    /// The moves of the main line.
    pub fn moves(&self) -> Vec<String> {
        self.game.moves().map(shogi::Move::to_usi).collect()
    }

    /// The position after the first `moves` moves, or the last if the game is shorter.
    pub fn sfen(&self, moves: usize) -> String {
        self.game.history(moves).position().sfen()
    }

    /// A record is read as a loss by foul if its last move is illegal. This gives that move's error
    /// instead, for a move that somebody is only trying.
    pub fn without_foul(self) -> Result<Self, Error> {
        match self.faults.iter().find(|fault| fault.kind() == ErrorKind::IllegalMove) {
            Some(foul) => Err(foul.clone()),
            None => Ok(self),
        }
    }

    /// Refuses a game of more than `limit` moves.
    pub fn at_most(self, limit: usize) -> Result<Self, Error> {
        if self.game.moves().count() > limit {
            return Err(error!(TooLarge, "move.too_long", limit = limit));
        }
        Ok(self)
    }

    /// A game that was not read from a record.
    pub(crate) fn of(game: Game) -> Self {
        Self { game: Arc::new(game), faults: Vec::new(), origin: Arc::default(), number: 1 }
    }

    /// Another game, from the same place.
    pub(crate) fn with_game(&self, game: Game) -> Self {
        Self { game: Arc::new(game), ..self.clone() }
    }

    /// Only the position after `moves` moves.
    pub(crate) fn position_after(&self, moves: usize) -> Result<Self, Error> {
        let history = self.game.history(moves);
        let played = history.moves().len();
        if played < moves {
            return Err(error!(
                InvalidArgument,
                "convert.too_short",
                game = self.name(),
                moves = played
            ));
        }
        let mut game = Game::new(Position::from_setup(&history.position().setup())?);
        game.id.clone_from(&self.game.id);
        Ok(self.with_game(game))
    }

    /// The game up to the position before move `ply`, which counts from 1; or all of it.
    pub(crate) fn before(&self, ply: Option<usize>) -> Result<History, Error> {
        let moves = self.game.moves().count();
        match ply.unwrap_or(moves + 1).checked_sub(1).filter(|&before| before <= moves) {
            Some(before) => Ok(self.game.history(before)),
            None => Err(error!(
                InvalidArgument,
                "explain.no_such_ply",
                game = self.name(),
                moves = moves,
                last = moves + 1
            )),
        }
    }
}

impl FromStr for Record {
    type Err = Error;

    /// The first game of a record's text, an SFEN or a USI `position` line.
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Records<File> {
    /// The games of a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| storage::io_error(path, &error))?;
        Ok(Self::new(file).in_file(path))
    }
}

impl<R: Read> Records<R> {
    /// Tells the format and the encoding from the content.
    pub fn new(source: R) -> Self {
        Self { reader: records::Reader::new(source), origin: Arc::default(), read: 0 }
    }

    /// Says which file the source is, for every error, note and [name](Record::name).
    pub fn in_file(self, path: &Path) -> Self {
        let origin =
            Origin { file: Some(path.to_owned()), label: Some(path.display().to_string()) };
        Self { reader: self.reader.named(path), origin: Arc::new(origin), ..self }
    }

    /// Gives the [name](Record::name) of the games that have no id.
    pub fn labelled(mut self, label: &str) -> Self {
        Arc::make_mut(&mut self.origin).label = Some(label.to_owned());
        self
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.reader.next()?;
        self.read += 1;
        Some(game.map(|game| Record {
            game: Arc::new(game),
            faults: self.reader.notes().collect(),
            origin: Arc::clone(&self.origin),
            number: self.read,
        }))
    }
}

impl<R> fmt::Debug for Records<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("read", &self.read).finish_non_exhaustive()
    }
}
