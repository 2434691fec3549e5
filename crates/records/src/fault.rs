//! A line of a record, and what is wrong with it.

use messages::{Error, message};

use crate::printable;

/// How many characters of the offending text a message quotes.
const QUOTED: usize = 100;

/// Some text, and the line of the file that it starts on.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub line: u64,
    pub text: &'a str,
}

impl<'a> Span<'a> {
    /// Each line that is not blank, without its indent.
    pub fn lines(self) -> impl Iterator<Item = Span<'a>> {
        let mut rest = self;
        std::iter::from_fn(move || {
            while !rest.text.is_empty() {
                // Most lines are too short for a search by blocks to pay.
                let end =
                    rest.text.bytes().position(|byte| byte == b'\n').unwrap_or(rest.text.len());
                let line = rest.part(rest.text[..end].trim_start());
                rest = Span {
                    line: rest.line + 1,
                    text: rest.text.get(end + 1..).unwrap_or_default(),
                };
                if !line.text.is_empty() {
                    return Some(line);
                }
            }
            None
        })
    }

    /// Other text on the same line.
    pub fn part<'b>(self, text: &'b str) -> Span<'b> {
        Span { line: self.line, text }
    }

    /// Says where `cause` was found, and quotes the text.
    pub fn fault(self, cause: impl Into<Error>) -> Error {
        let quoted = |cause| message!("record.fault", found = quote(self.text), cause = cause);
        cause.into().context(quoted).at_line(self.line)
    }
}

/// The error for a diagram or an SFEN that can be read, but breaks the rules.
pub fn impossible(cause: shogi::PositionError) -> Error {
    Error::from(cause).context(|cause| message!("record.position", cause = cause))
}

/// The start of `text`, safe to show.
pub fn quote(text: &str) -> String {
    let text = text.trim_start().split('\n').next().unwrap_or_default().trim_end();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
