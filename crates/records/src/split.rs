//! Gathering lines into the text of one game at a time, and telling its format.
//!
//! A game is cut out before it is parsed, so a bad one never takes its neighbours with it.

use std::io::{self, Read};

use messages::{Message, message};

use crate::decode::{Flaw, Lines};
use crate::fault::Span;
use crate::{MAX_GAME_BYTES, usi};

/// A family of formats that one parser reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Json,
    Usi,
}

/// The text of one game.
#[derive(Default)]
pub struct Chunk {
    pub kind: Option<Kind>,
    pub flaw: Option<Message>,
    line: u64,
    text: String,
}

impl Chunk {
    pub fn span(&self) -> Span<'_> {
        Span { line: self.line, text: &self.text }
    }
}

pub struct Splitter<R> {
    lines: Lines<R>,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source) }
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk>> {
        while self.lines.advance()? {
            let span = Span { line: self.lines.number, text: self.lines.text.trim() };
            let kind = match span.text.chars().next() {
                None | Some('#') => continue,
                _ if usi::is_table_heading(span.text) => continue,
                Some('{') => Some(Kind::Json),
                _ => usi::claims(span.text).then_some(Kind::Usi),
            };
            let flaw = self.lines.flaw.map(|flaw| span.fault(describe(flaw)));
            return Ok(Some(Chunk { kind, flaw, line: span.line, text: span.text.into() }));
        }
        Ok(None)
    }
}

fn describe(flaw: Flaw) -> Message {
    match flaw {
        Flaw::Encoding => message!("record.encoding"),
        Flaw::Binary => message!("record.binary"),
        Flaw::TooLong => message!("record.too_big", limit = MAX_GAME_BYTES >> 20),
    }
}
