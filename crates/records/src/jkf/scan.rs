//! Walking JKF's nested lists without recursion, so that no depth of forks overflows the stack.
//! `serde_json` reads everything inside them.

use messages::{Error, error};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use super::shapes::{Initial, Move, Times};
use crate::MAX_GAME_STEPS;
use crate::fault::Span;
use crate::jsonl::{self, json_fault};

#[derive(Default)]
pub struct Record<'a> {
    pub header: Map<String, Value>,
    pub initial: Option<(Initial, Span<'a>)>,
    /// The main line first.
    pub lines: Vec<Vec<Entry<'a>>>,
}

/// An element of `moves` or of a fork.
pub struct Entry<'a> {
    /// Its move or its ending, or else its opening brace.
    pub span: Span<'a>,
    pub mv: Option<Box<Move>>,
    pub special: Option<String>,
    pub time: Option<Box<Times>>,
    pub comments: Vec<String>,
    /// Indices in [`Record::lines`].
    pub forks: Vec<usize>,
}

/// An open bracket, and the line whose last entry it is in.
#[derive(Clone, Copy)]
enum Open {
    Record,
    Line(usize),
    Entry(usize),
    Forks(usize),
}

/// How many brackets are open after a line. None are after a string that is not closed.
pub fn depth_after(line: &str, mut depth: usize) -> usize {
    let (mut quoted, mut escaped) = (false, false);
    for byte in line.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'{' | b'[' if !quoted => depth += 1,
            b'}' | b']' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    if quoted { 0 } else { depth }
}

pub fn scan(text: Span<'_>) -> Result<Record<'_>, Error> {
    let mut scanner = Scanner { rest: text, record: Record::default(), entries: 0 };
    scanner.record.lines.push(Vec::new());
    scanner.expect('{')?;
    let (mut open, mut is_first) = (vec![Open::Record], true);
    while let Some(&inside) = open.last() {
        if scanner.skip(if matches!(inside, Open::Record | Open::Entry(_)) { '}' } else { ']' }) {
            open.pop();
            is_first = false;
            continue;
        }
        if !is_first {
            scanner.expect(',')?;
        }
        let opened = scanner.member(inside)?;
        is_first = opened.is_some();
        open.extend(opened);
    }
    match scanner.rest.text.trim().is_empty() {
        true => Ok(scanner.record),
        false => Err(scanner.rest.fault(error!(Syntax, "record.json_trailing"))),
    }
}

struct Scanner<'a> {
    rest: Span<'a>,
    record: Record<'a>,
    entries: usize,
}

impl<'a> Scanner<'a> {
    /// Reads one member of a list or an object, or only as far as its opening bracket.
    fn member(&mut self, inside: Open) -> Result<Option<Open>, Error> {
        self.entries += usize::from(matches!(inside, Open::Line(_) | Open::Forks(_)));
        // Each step may have a list of its own.
        if self.entries > 2 * MAX_GAME_STEPS {
            return Err(self.rest.fault(error!(
                TooLarge,
                "record.too_many_moves",
                limit = MAX_GAME_STEPS
            )));
        }
        match inside {
            Open::Line(line) => {
                self.skip_space();
                let (mv, special, time, comments, forks) = Default::default();
                let entry = Entry { span: self.rest, mv, special, time, comments, forks };
                self.record.lines[line].push(entry);
                self.expect('{').map(|()| Some(Open::Entry(line)))
            }
            Open::Forks(line) => {
                let fork = self.record.lines.len();
                self.record.lines.push(Vec::new());
                self.entry(line).forks.push(fork);
                self.expect('[').map(|()| Some(Open::Line(fork)))
            }
            Open::Record | Open::Entry(_) => {
                let (key, _): (String, _) = self.value()?;
                self.expect(':')?;
                self.field(inside, &key)
            }
        }
    }

    fn field(&mut self, inside: Open, key: &str) -> Result<Option<Open>, Error> {
        match (inside, key) {
            (Open::Record, "moves") => return self.expect('[').map(|()| Some(Open::Line(0))),
            (Open::Record, "header") => {
                let (IgnoredAny, span) = self.value()?;
                self.record.header = jsonl::parse::<Option<_>>(span)?.unwrap_or_default();
            }
            (Open::Record, "initial") => {
                let (initial, span): (Option<_>, _) = self.value()?;
                self.record.initial = initial.map(|initial| (initial, span));
            }
            (Open::Entry(line), "forks") if self.skip('[') => return Ok(Some(Open::Forks(line))),
            (Open::Entry(_), "forks") => self.value::<()>().map(drop)?,
            (Open::Entry(line), "move") => {
                let (mv, span) = self.value()?;
                (self.entry(line).mv, self.entry(line).span) = (mv, span);
            }
            (Open::Entry(line), "special") => {
                let (special, span) = self.value()?;
                (self.entry(line).special, self.entry(line).span) = (special, span);
            }
            (Open::Entry(line), "time") => self.entry(line).time = self.or_default()?,
            (Open::Entry(line), "comments") => self.entry(line).comments = self.or_default()?,
            _ => self.value::<IgnoredAny>().map(drop)?,
        }
        Ok(None)
    }

    fn entry(&mut self, line: usize) -> &mut Entry<'a> {
        self.record.lines[line].last_mut().expect("an entry is added when its brace opens")
    }

    fn or_default<T: DeserializeOwned + Default>(&mut self) -> Result<T, Error> {
        Ok(self.value::<Option<T>>()?.0.unwrap_or_default())
    }

    fn value<T: DeserializeOwned>(&mut self) -> Result<(T, Span<'a>), Error> {
        self.skip_space();
        let mut values = serde_json::Deserializer::from_str(self.rest.text).into_iter();
        let value =
            values.next().ok_or_else(|| self.rest.fault(error!(Syntax, "record.json_cut")))?;
        let value = value.map_err(|error| json_fault(self.rest, &error))?;
        Ok((value, self.advance(values.byte_offset())))
    }

    fn expect(&mut self, mark: char) -> Result<(), Error> {
        match self.skip(mark) {
            true => Ok(()),
            false if self.rest.text.is_empty() => {
                Err(self.rest.fault(error!(Syntax, "record.json_cut")))
            }
            false => Err(self.rest.fault(error!(Syntax, "record.json_expected", mark = mark))),
        }
    }

    fn skip(&mut self, mark: char) -> bool {
        self.skip_space();
        self.rest.text.starts_with(mark) && !self.advance(1).text.is_empty()
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.text.len() - self.rest.text.trim_start().len());
    }

    fn advance(&mut self, bytes: usize) -> Span<'a> {
        let (passed, text) = self.rest.text.split_at(bytes);
        let passed = self.rest.part(passed);
        let lines = passed.text.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = Span { line: passed.line + lines as u64, text };
        passed
    }
}
