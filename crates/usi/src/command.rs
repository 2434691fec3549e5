//! What a GUI says to an engine.

use std::time::Duration;

use messages::{Error, error, message};
use shogi::{History, Position};

use crate::go::milliseconds;
use crate::{Clock, Go};

/// One line of input. The commands that can be wrong carry their fault, because an engine must
/// still act on them: a `go` is owed a `bestmove`, and a `position` unsets the old one.
#[derive(Debug)]
pub enum Command {
    Usi,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<Box<History>, Error>),
    Go(Go, Option<Error>),
    /// `go mate`, with its time limit unless that is `infinite`.
    GoMate(Result<Option<Duration>, Error>),
    Stop,
    /// ShogiHome's Early Ponder sends the clock here, and not with `go ponder`.
    PonderHit(Option<Clock>),
    GameOver,
    /// Not in the protocol: asks for the static score.
    Eval,
    Quit,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, Error> {
        Ok(match split_word(line) {
            ("usi", _) => Self::Usi,
            ("isready", _) => Self::IsReady,
            ("setoption", rest) => set_option(rest)?,
            ("usinewgame", _) => Self::NewGame,
            ("position", rest) => Self::Position(parse_position(rest).map(Box::new)),
            ("go", rest) => match split_word(rest) {
                ("mate", "infinite" | "") => Self::GoMate(Ok(None)),
                ("mate", time) => Self::GoMate(milliseconds("mate", Some(time)).map(Some)),
                _ => {
                    let (go, fault) = Go::parse(rest);
                    Self::Go(go, fault)
                }
            },
            ("stop", _) => Self::Stop,
            ("ponderhit", rest) => Self::PonderHit(Go::parse(rest).0.clock),
            ("gameover", _) => Self::GameOver,
            ("eval", _) => Self::Eval,
            ("quit", _) => Self::Quit,
            (word, _) => return Err(error!(Syntax, "usi.unknown_command", found = word)),
        })
    }
}

/// The first word, and the rest with its inner spaces kept.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// What stands before and after the first whole word `keyword`, if it is there.
pub(crate) fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word == keyword {
            return Some((text[..text.trim_end().len() - rest.len()].trim(), after));
        }
        rest = after;
    }
    None
}

fn set_option(text: &str) -> Result<Command, Error> {
    let ("name", rest) = split_word(text) else {
        return Err(error!(Syntax, "usi.setoption_syntax"));
    };
    let (name, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
    Ok(Command::SetOption { name: name.to_owned(), value: value.to_owned() })
}

/// Reads what follows `position`.
pub fn parse_position(text: &str) -> Result<History, Error> {
    let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
    let mut history = History::new(match split_word(start) {
        ("startpos", "") => Position::start(),
        ("sfen", sfen) => Position::from_sfen(sfen)?,
        _ => return Err(error!(Syntax, "usi.position_syntax", found = start)),
    });
    for (index, word) in moves.split_whitespace().enumerate() {
        let mv = history.position().parse_move(word).map_err(|cause| {
            cause.context(|cause| {
                message!("usi.position_move", number = index + 1, found = word, cause = cause)
            })
        })?;
        history.play(mv);
    }
    Ok(history)
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn an_option_keeps_the_spaces_in_its_name_and_value() {
        for (line, expected) in [
            ("setoption name Move Overhead value 5", ("Move Overhead", "5")),
            (
                "setoption  name File\tvalue C:\\my  value\\nn.bin ",
                ("File", "C:\\my  value\\nn.bin"),
            ),
            ("setoption name File value", ("File", "")),
            ("setoption name Clear", ("Clear", "")),
        ] {
            let Ok(Command::SetOption { name, value }) = Command::parse(line) else { panic!() };
            assert_eq!((name.as_str(), value.as_str()), expected);
        }
    }

    #[test]
    fn a_position_is_read_whole_or_refused() {
        for text in ["startpos moves 7g7f 3c3d", "sfen 4k4/9/9/9/9/9/9/9/4K4 w G 7 moves 5a5b"] {
            assert_eq!(parse_position(text).unwrap().usi(), format!("position {text}"));
        }
        for (text, kind) in [
            ("", ErrorKind::Syntax),
            ("startpos 7g7f", ErrorKind::Syntax),
            ("sfen 9/9 b", ErrorKind::Syntax),
            ("startpos moves 7g7f 7g7f", ErrorKind::IllegalMove),
        ] {
            assert_eq!(parse_position(text).unwrap_err().kind(), kind);
        }
    }
}
