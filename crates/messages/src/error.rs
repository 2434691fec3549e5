//! The error that every crate returns: a kind for programs, a place, and a sentence for people.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Lang, Message, Value, message};

/// What went wrong, and where. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<u64>,
    message: Message,
}

/// The kinds of failure that a program may want to tell apart. They serialise in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The caller called the work off, and nothing is wrong.
    Cancelled,
    /// There is no such file, game, drill or name.
    NotFound,
    /// The system could not read or write something.
    Io,
    /// Nobody reads the output any more, as after `| head`.
    BrokenPipe,
    /// The input holds nothing to work on.
    Empty,
    /// The input is not text in a known encoding.
    Encoding,
    /// The input is not the kind of file that was expected.
    UnknownFormat,
    /// The input is of the right kind, but a part of it cannot be understood.
    Syntax,
    /// A move breaks the rules.
    IllegalMove,
    /// A position breaks the rules, or cannot be a problem.
    IllegalPosition,
    /// The input is over a limit of size or length.
    TooLarge,
    /// One of Kansosen's own files, or a network, is cut short or damaged.
    Damaged,
    /// A later release of Kansosen wrote the file.
    NewerVersion,
    /// An option or a field of a request has a value that cannot be used.
    InvalidArgument,
    /// There are too few games or positions to learn from.
    NotEnoughData,
    /// The request does not suit the state of a game or a file.
    Conflict,
    /// An outside engine did not start, crashed, hung or broke its protocol.
    Engine,
    /// The system refused memory or threads.
    OutOfResources,
    /// This build lacks the Cargo feature that the request needs.
    Unsupported,
    /// Kansosen caught a mistake of its own.
    Internal,
}

/// `error!(Syntax, "move.syntax", found = text)`: an [`ErrorKind`], and then a [`message!`].
#[macro_export]
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, $crate::message!($($message)*))
    };
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that it is about, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line of the input that it is about, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Whether the work was called off, and nothing is wrong.
    pub fn is_cancelled(&self) -> bool {
        self.kind() == ErrorKind::Cancelled
    }

    /// The whole message, with its file and line, in `lang`.
    pub fn text(&self, lang: Lang) -> String {
        self.0.message.text(lang)
    }

    /// The whole message in Japanese.
    pub fn in_japanese(&self) -> String {
        self.text(Lang::Japanese)
    }
}

// The root library exports `Error`. These are for Kansosen's own crates, and no part of that API.
#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: Message) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, message }))
    }

    /// The error for a value of `name` that is not one of the `known` choices.
    pub fn no_choice<'a>(
        name: &str,
        found: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let choices = known.into_iter().collect::<Vec<_>>().join(", ");
        crate::error!(
            InvalidArgument,
            "usi.option_choice",
            name = name,
            found = found,
            choices = choices
        )
    }

    pub fn cancelled() -> Self {
        crate::error!(Cancelled, "error.cancelled")
    }

    /// The error for work that needs a Cargo feature that this build lacks.
    pub fn unsupported(feature: &str) -> Self {
        crate::error!(Unsupported, "error.unsupported", feature = feature)
    }

    /// Puts the sentence inside a longer one. The kind, the file and the line stay.
    pub fn context(mut self, longer: impl FnOnce(Message) -> Message) -> Self {
        self.0.message = longer(self.0.message);
        self
    }

    /// Records the file, and names it at the start of the sentence.
    pub fn in_file(self, path: &Path) -> Self {
        self.context(|cause| message!("error.in_file", path = path, cause = cause)).with_file(path)
    }

    /// Records the line, and names it at the start of the sentence.
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self.context(|cause| message!("error.at_line", line = line, cause = cause))
    }

    /// Records the file, for a sentence that names it already.
    pub fn with_file(mut self, path: &Path) -> Self {
        self.0.file = Some(path.to_owned());
        self
    }

    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn message(&self) -> &Message {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<Error> for Value {
    fn from(error: Error) -> Self {
        Self::Message(error.0.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_sentence_keeps_the_kind_and_the_place() {
        let error = error!(IllegalMove, "move.double_pawn").at_line(7).in_file(Path::new("a.kif"));
        let error = error.context(|cause| message!("serve.plan_kept", cause = cause));
        assert_eq!(
            (error.kind(), error.file(), error.line()),
            (ErrorKind::IllegalMove, Some(Path::new("a.kif")), Some(7))
        );
        assert!(error.to_string().ends_with(": a.kif: line 7: it puts two pawns on one file"));
    }
}
