//! A line of a record, and what is wrong with it.

use messages::{Message, message};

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
        (self.line..)
            .zip(self.text.split('\n'))
            .map(|(line, text)| Span { line, text: text.trim_start() })
            .filter(|span| !span.text.is_empty())
    }

    /// Other text on the same line.
    pub fn part<'b>(self, text: &'b str) -> Span<'b> {
        Span { line: self.line, text }
    }

    /// Says where `cause` was found, and quotes the text.
    pub fn fault(self, cause: impl Into<Message>) -> Message {
        message!("record.fault", line = self.line, found = quote(self.text), cause = cause.into())
    }
}

/// The start of `text`, safe to show.
pub fn quote(text: &str) -> String {
    let text = text.trim_start().split('\n').next().unwrap_or_default().trim_end();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
