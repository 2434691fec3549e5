//! Gathering lines into the text of one game at a time, and telling its format.
//!
//! A game is cut out before it is parsed, so a bad one never takes its neighbours with it.

use std::io::{self, Read};
use std::mem::take;

use messages::{Error, error};

use crate::fault::Span;
use crate::lines::{Flaw, Lines};
use crate::{MAX_GAME_BYTES, csa, jkf, kif, link, usi};

/// A family of formats that one parser reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Kif,
    Csa,
    Json,
    Usi,
}

/// What a line says about where games begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// Blank, or for the reader of the file only.
    Nothing,
    /// A title or a minor header: of the next game if there is one, or else of this one.
    Loose,
    /// Belongs to the game so far.
    Comment,
    /// Comes only at the top of a game.
    Opening(Kind),
    /// Comes before the moves, and perhaps only so many times.
    Head(Kind, Option<Part>),
    Moves(Kind),
    /// The move numbered 1.
    FirstMove,
    /// The sentence after a line's last move. Only a branch can follow it.
    Closing,
    /// Starts a branch, which may have a heading of its own.
    Branch,
    /// Is a whole game, or the start of a JSON object.
    Game(Kind),
    /// Comes between games.
    Separator,
}

/// The parts of a game that come before its moves. When one comes too often, another game has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Label,
    Preset,
    Heading,
    WhiteHand,
    Rank,
}

const PARTS_IN_A_GAME: [u8; 5] = [1, 1, 1, 1, 9];

/// An offset in a chunk's text, and the number of the line that starts there.
type Mark = (usize, u64);

/// The text of one game.
#[derive(Default)]
pub struct Chunk {
    pub kind: Option<Kind>,
    pub flaw: Option<Error>,
    text: String,
    first_line: u64,
    /// Where the format begins, for the formats whose parser takes no title.
    title_end: Option<Mark>,
    /// Where the run of loose lines at the end begins.
    loose: Option<Mark>,
    parts: [u8; 5],
    has_moves: bool,
    /// The latest clue, less comments and loose lines.
    latest: Option<Clue>,
    /// How many JSON brackets are open.
    depth: usize,
    /// Already refused as too big: the rest is passed over.
    refused: bool,
}

impl Chunk {
    /// The title, and the rest.
    pub fn spans(&self) -> (Span<'_>, Span<'_>) {
        let (offset, line) = self.title_end.unwrap_or((0, self.first_line));
        let (title, text) = self.text.split_at(offset);
        (Span { line: self.first_line, text: title }, Span { line, text })
    }

    fn clue(&self, line: &str) -> Clue {
        if self.depth > 0 && !starts_json_game(line) {
            return Clue::Comment;
        }
        let clue = match self.kind {
            _ if line.is_empty() => Some(Clue::Nothing),
            _ if is_json(line) => Some(Clue::Game(Kind::Json)),
            Some(Kind::Kif) => {
                let among_moves = self.has_moves || self.parts[Part::Heading as usize] > 0;
                kif::clue(line, among_moves).or_else(|| csa::clue(line, false))
            }
            // Within a record, a link is only a remark.
            None if link::carries_game(line) => Some(Clue::Game(Kind::Usi)),
            kind => csa::clue(line, kind.is_some()).or_else(|| kif::clue(line, false)),
        };
        let opens_branch = self.latest == Some(Clue::Branch);
        match clue {
            Some(Clue::Head(_, Some(Part::Heading))) if opens_branch => Clue::Nothing,
            Some(Clue::FirstMove) if opens_branch || !self.has_moves => Clue::Moves(Kind::Kif),
            Some(clue) => clue,
            None if usi::is_table_heading(line) => Clue::Separator,
            None if usi::claims(line) => Clue::Game(Kind::Usi),
            None => Clue::Loose,
        }
    }

    /// Whether a line with this clue is past the end of this chunk.
    fn ends_before(&self, clue: Clue) -> bool {
        let Some(kind) = self.kind else { return false };

        let has_begun = self.has_moves || self.parts != [0; 5];
        match clue {
            Clue::Opening(_) => has_begun,
            // A few KIF headers above another format are only its title.
            Clue::Head(other, _) | Clue::Moves(other) | Clue::Game(other) if other != kind => {
                has_begun || kind != Kind::Kif
            }
            Clue::Head(_, Some(part)) => {
                self.has_moves || self.parts[part as usize] == PARTS_IN_A_GAME[part as usize]
            }
            Clue::Head(_, None) => self.has_moves,
            Clue::Moves(_) => self.latest == Some(Clue::Closing),
            Clue::Game(_) | Clue::FirstMove => true,
            _ => false,
        }
    }

    fn push(&mut self, line: Span, clue: Clue) {
        if self.text.is_empty() {
            self.first_line = line.line;
        }
        let here = (self.text.len(), line.line);
        if let Clue::Opening(kind) | Clue::Head(kind, _) | Clue::Moves(kind) | Clue::Game(kind) =
            clue
            && self.kind.replace(kind) != Some(kind)
        {
            self.title_end = (kind != Kind::Kif).then_some(here);
        }
        match clue {
            Clue::Nothing => {}
            Clue::Loose => self.loose = self.loose.or(Some(here)),
            Clue::Comment => self.loose = self.loose.filter(|_| self.kind.is_none()),
            _ => (self.loose, self.latest) = (None, Some(clue)),
        }
        match clue {
            Clue::Head(_, Some(part)) => self.parts[part as usize] += 1,
            Clue::Moves(_) | Clue::Game(_) => self.has_moves = true,
            Clue::Closing => (self.kind, self.has_moves) = (self.kind.or(Some(Kind::Kif)), true),
            _ => {}
        }
        if self.kind == Some(Kind::Json) {
            self.depth = jkf::depth_after(line.text, self.depth);
        }
        let is_margin = self.text.is_empty() && line.text.is_empty();
        if !self.refused && !is_margin {
            self.text.push_str(line.text);
            self.text.push('\n');
        }
    }

    /// Hands the loose lines at the end to the next game.
    fn split_off_loose(&mut self) -> Self {
        let Some((offset, line)) = self.loose.filter(|_| !self.refused) else {
            return Self::default();
        };
        let text = self.text.split_off(offset);
        Self { text, first_line: line, loose: Some((0, line)), ..Self::default() }
    }

    fn is_worth_reading(&self) -> bool {
        !self.refused && (self.kind.is_some() || self.loose.is_some() || self.flaw.is_some())
    }
}

pub struct Splitter<R> {
    lines: Lines<R>,
    chunk: Chunk,
    /// The current line belongs to the next chunk.
    held: bool,
    /// The format of the last game.
    previous: Option<Kind>,
    stopped: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source);
        Self { lines, chunk: Chunk::default(), held: false, previous: None, stopped: false }
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk>> {
        while !self.stopped {
            let done = if take(&mut self.held) || self.lines.advance()? {
                self.take_line()
            } else {
                self.stopped = true;
                Some(take(&mut self.chunk))
            };
            if let Some(done) = done.filter(Chunk::is_worth_reading) {
                self.previous = done.kind.or(self.previous);
                return Ok(Some(done));
            }
        }
        Ok(None)
    }

    /// Adds the current line to the chunk, and returns a chunk if one is complete.
    fn take_line(&mut self) -> Option<Chunk> {
        // Chat programs put a pasted record between fences.
        let text = if self.lines.text.starts_with("```") { "" } else { &self.lines.text };
        let line = Span { line: self.lines.number, text };
        let clue = match self.chunk.clue(line.text.trim()) {
            Clue::Loose if self.lines.flaw.is_some() => Clue::Comment,
            clue => clue,
        };
        // Between one-line games, a loose line is a damaged game and not a title.
        let in_list = matches!(self.previous, Some(Kind::Json | Kind::Usi));
        let is_damaged = self.chunk.kind.is_none() && self.chunk.is_worth_reading() && in_list;
        if clue == Clue::Separator {
            return Some(take(&mut self.chunk));
        } else if is_damaged && matches!(clue, Clue::Game(_)) {
            self.held = true;
            return Some(take(&mut self.chunk));
        } else if self.chunk.ends_before(clue) {
            self.held = true;
            let next = self.chunk.split_off_loose();
            return Some(std::mem::replace(&mut self.chunk, next));
        }
        self.chunk.push(line, clue);
        let too_big = self.chunk.text.len() > MAX_GAME_BYTES;
        if let Some(flaw) = if too_big { Some(Flaw::TooLong) } else { self.lines.flaw } {
            let fault = line.fault(describe(flaw));
            // What is not text, or has no game in all this length, is not read to its end.
            self.stopped = flaw != Flaw::Encoding && self.previous.or(self.chunk.kind).is_none();
            if self.stopped || too_big {
                (self.chunk.text, self.chunk.title_end) = (String::new(), None);
                self.chunk.refused = true;
                return Some(Chunk { flaw: Some(fault), ..Chunk::default() });
            }
            self.chunk.flaw.get_or_insert(fault);
        }
        let is_whole = matches!(self.chunk.kind, Some(Kind::Json | Kind::Usi));
        (is_whole && self.chunk.depth == 0).then(|| take(&mut self.chunk))
    }
}

fn is_json(line: &str) -> bool {
    let rest = line.strip_prefix('{').map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}', '\'']))
}

/// Whether a line starts a new game although brackets are open, as after a line that was cut.
fn starts_json_game(line: &str) -> bool {
    const KEYS: [&str; 4] = ["\"moves\":", "\"start\":", "\"sfen\":", "\"id\":"];
    line.starts_with('{') && KEYS.iter().any(|key| line.contains(key))
}

fn describe(flaw: Flaw) -> Error {
    match flaw {
        Flaw::Encoding => error!(Encoding, "record.encoding"),
        Flaw::Binary => error!(Encoding, "record.binary"),
        Flaw::TooLong => error!(TooLarge, "record.too_big", limit = MAX_GAME_BYTES >> 20),
    }
}
