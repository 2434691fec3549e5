//! The games of a file, one at a time.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use messages::{Error, error};
use shogi::Game;

use crate::split::{Chunk, Kind, Splitter};
use crate::text::worth_keeping;
use crate::{MAX_GAME_NOTES, csa, jkf, jsonl, kif, usi};

/// Yields each game, or why it cannot be read; the games after a bad one still follow. It holds
/// one game at a time, and yields at least one item.
pub struct Reader<R> {
    splitter: Splitter<R>,
    path: Option<PathBuf>,
    notes: Vec<Error>,
    begun: bool,
    ended: bool,
}

/// The games of the file at `path`, which every message will name.
pub fn open(path: &Path) -> Result<Reader<File>, Error> {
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
    pub fn notes(&self) -> impl Iterator<Item = Error> {
        self.notes.iter().map(|note| self.locate(note.clone()))
    }

    fn locate(&self, cause: Error) -> Error {
        match &self.path {
            Some(path) => cause.in_file(path),
            None => cause,
        }
    }
}

fn parse(chunk: &Chunk) -> Result<(Game, Vec<Error>), Error> {
    let (title, span) = chunk.spans();
    let mut builder = match (&chunk.flaw, chunk.kind) {
        (Some(flaw), _) => Err(flaw.clone()),
        (_, None) => Err(match span.lines().find(|line| kif::looks_like_moves(line.text)) {
            Some(line) => line.fault(error!(Syntax, "record.kif_move")),
            None => {
                span.lines().next().unwrap_or(span).fault(error!(UnknownFormat, "record.unknown"))
            }
        }),
        (_, Some(Kind::Kif)) => kif::read(span),
        (_, Some(Kind::Csa)) => csa::read(span),
        (_, Some(Kind::Json)) if jkf::claims(span.text) => jkf::read(span),
        (_, Some(Kind::Json)) => jsonl::read(span),
        (_, Some(Kind::Usi)) => usi::read(span),
    }?;
    let mut comments = Vec::new();
    for line in title.lines() {
        let text = line.text.strip_prefix(['#', '*', '\'']).unwrap_or_else(|| {
            // In a list of games, it could as well be a game that is past recognising.
            if chunk.kind != Some(Kind::Csa) {
                builder.note(line.fault(error!(Syntax, "record.read_as_comment")));
            }
            line.text
        });
        comments.extend(worth_keeping(text).map(str::to_owned));
    }
    builder.game.node_mut(Game::ROOT).comments.splice(..0, comments);
    // Only a long text can have too many lines, so the usual game is spared the count.
    if span.text.len() + title.text.len() > MAX_GAME_NOTES
        && notes_in(&builder.game) > MAX_GAME_NOTES
    {
        return Err(span.fault(error!(TooLarge, "record.too_many_notes", limit = MAX_GAME_NOTES)));
    }
    builder.finish()
}

fn notes_in(game: &Game) -> usize {
    let on_nodes =
        game.walk().map(|id| game.node(id).comments.len() + game.node(id).bookmarks.len());
    game.headers.len() + on_nodes.sum::<usize>()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.notes.clear();
        if self.ended {
            return None;
        }
        let begun = std::mem::replace(&mut self.begun, true);
        let chunk = self.splitter.next();
        self.ended = !matches!(chunk, Ok(Some(_)));
        let game = match chunk {
            Ok(Some(chunk)) => parse(&chunk).map(|(game, notes)| {
                self.notes = notes;
                game
            }),
            Ok(None) if begun => return None,
            Ok(None) => Err(error!(Empty, "record.empty")),
            Err(error) => Err(error!(Io, "record.unreadable", cause = error.to_string())),
        };
        Some(game.map_err(|cause| self.locate(cause)))
    }
}
