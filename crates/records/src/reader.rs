//! The games of a file, one at a time.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use messages::{Error, ErrorKind, Message, error, message};
use shogi::Game;

use crate::split::{Chunk, Kind, Splitter};
use crate::text::worth_keeping;
use crate::{MAX_GAME_NOTES, csa, jkf, jsonl, kif, link, usi};

/// Lines are joined on trial up to this many bytes, which is longer than any game.
const LONGEST_JOINED: usize = 10_000;

/// Yields each game, or why it cannot be read; the games after a bad one still follow. It holds
/// one game at a time, and yields at least one item.
pub struct Reader<R> {
    splitter: Splitter<R>,
    path: Option<PathBuf>,
    notes: Vec<Error>,
    /// The last game, if it was a USI line with a start: the next line may be the rest of it.
    open_line: Option<String>,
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
        Self {
            splitter,
            path: None,
            notes: Vec::new(),
            open_line: None,
            begun: false,
            ended: false,
        }
    }

    /// Puts `path` in every message.
    pub fn named(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// What was odd about the last game, and how it was read.
    pub fn notes(&self) -> impl Iterator<Item = Error> {
        self.notes.iter().map(|note| self.locate(note.clone()))
    }

    /// Mail and chat programs wrap long lines. Bare moves that would continue the line before them
    /// are still read as a game of their own, since lists have such games, but the user is told.
    fn doubt_wrapping(&mut self, chunk: &Chunk) -> Option<Message> {
        let (open_line, (_, line)) = (self.open_line.take(), chunk.spans());
        let text = Some(line.text.trim()).filter(|_| chunk.kind == Some(Kind::Usi))?;
        if !usi::is_bare_moves(text) {
            self.open_line = Some(text.to_owned());
            return None;
        }
        let joined = format!("{} {text}", open_line.filter(|it| it.len() < LONGEST_JOINED)?);
        usi::read(line.part(&joined)).ok().filter(|builder| !builder.awaits_foul())?;
        self.open_line = Some(joined);
        Some(message!("record.wrapped"))
    }

    fn read(&mut self, chunk: &Chunk) -> Result<Game, Error> {
        let doubt = self.doubt_wrapping(chunk);
        let (game, notes) = parse(chunk).map_err(|fault| match doubt.clone() {
            Some(doubt) => {
                fault.context(|fault| message!("record.and", fault = fault, more = doubt))
            }
            None => fault,
        })?;
        let doubt = doubt.map(|doubt| chunk.spans().1.fault(Error::new(ErrorKind::Syntax, doubt)));
        self.notes = doubt.into_iter().chain(notes).collect();
        Ok(game)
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
            None if let Some(line) =
                span.lines().find(|line| line.text.split(' ').any(link::is_link)) =>
            {
                link::without_game(line)
            }
            None => {
                span.lines().next().unwrap_or(span).fault(error!(UnknownFormat, "record.unknown"))
            }
        }),
        (_, Some(Kind::Kif)) => kif::read(span),
        (_, Some(Kind::Csa)) => csa::read(span),
        (_, Some(Kind::Json)) if jkf::claims(span.text) => jkf::read(span),
        (_, Some(Kind::Json)) => jsonl::read(span),
        (_, Some(Kind::Usi)) if link::is_link(span.text.trim_start()) => link::read(span),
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
            Ok(Some(chunk)) => self.read(&chunk),
            Ok(None) if begun => return None,
            Ok(None) => Err(error!(Empty, "record.empty")),
            Err(error) => Err(error!(Io, "record.unreadable", cause = error.to_string())),
        };
        Some(game.map_err(|cause| self.locate(cause)))
    }
}
