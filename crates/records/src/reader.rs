//! The games of a file, one at a time.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use messages::{Message, message};
use shogi::Game;

use crate::split::{Chunk, Kind, Splitter};
use crate::{jsonl, usi};

/// Yields each game, or why it cannot be read; the games after a bad one still follow. It holds
/// one game at a time, and yields at least one item.
pub struct Reader<R> {
    splitter: Splitter<R>,
    path: Option<PathBuf>,
    notes: Vec<Message>,
    begun: bool,
    ended: bool,
}

/// The games of the file at `path`, which every message will name.
pub fn open(path: &Path) -> Result<Reader<File>, Message> {
    let file = File::open(path).map_err(|error| storage::io_error(path, &error))?;
    Ok(Reader::new(file).named(path))
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        let splitter = Splitter::new(source);
        Self { splitter, path: None, notes: Vec::new(), begun: false, ended: false }
    }

    /// Puts `path` in every message.
    pub fn named(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// What was odd about the last game, and how it was read.
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        self.notes.iter().map(|note| self.locate(note.clone()))
    }

    fn locate(&self, cause: Message) -> Message {
        match &self.path {
            Some(path) => storage::in_file(path, cause),
            None => cause,
        }
    }

    fn parse(&mut self, chunk: Chunk) -> Result<Game, Message> {
        let span = chunk.span();
        let (game, notes) = match (&chunk.flaw, chunk.kind) {
            (Some(flaw), _) => Err(flaw.clone()),
            (_, None) => Err(span.fault(message!("record.unknown"))),
            (_, Some(Kind::Json)) => jsonl::read(span),
            (_, Some(Kind::Usi)) => usi::read(span),
        }?
        .finish()?;
        self.notes = notes;
        Ok(game)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Message>;

    fn next(&mut self) -> Option<Self::Item> {
        self.notes.clear();
        if self.ended {
            return None;
        }
        let begun = std::mem::replace(&mut self.begun, true);
        let chunk = self.splitter.next();
        self.ended = !matches!(chunk, Ok(Some(_)));
        let game = match chunk {
            Ok(Some(chunk)) => self.parse(chunk),
            Ok(None) if begun => return None,
            Ok(None) => Err(message!("record.empty")),
            Err(error) => Err(message!("record.unreadable", cause = error.to_string())),
        };
        Some(game.map_err(|cause| self.locate(cause)))
    }
}
