//! The Computer Shogi Association's format, versions 1 to 3.0.
//!
//! Specification: <http://www2.computer-shogi.org/protocol/record_v3.html>

mod read;
mod summary;
mod write;

use messages::{Error, error};
use shogi::{Color, Ending, PieceType};

use crate::builder::Builder;
use crate::fault::Span;
use crate::page::Page;
use crate::split::{Clue, Kind, Part};
use crate::{endings, header};

pub use read::{read, read_statement};
pub use write::write;

/// By `PieceType::to_index`. JKF uses them too.
const PIECES: [&str; 15] =
    ["", "FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

/// The keys after `$`, and the headers that they fill.
const HEADERS: [(&str, &str); 13] = [
    ("ID", header::ID),
    ("EVENT", header::EVENT),
    ("SITE", "場所"),
    ("START_TIME", header::DATE),
    ("END_TIME", "終了日時"),
    ("TIME_LIMIT", header::TIME_CONTROL),
    ("TIME", header::TIME_CONTROL),
    ("TIME+", "先手持ち時間"),
    ("TIME-", "後手持ち時間"),
    ("OPENING", header::OPENING),
    ("MAX_MOVES", "最大手数"),
    ("JISHOGI", "持将棋"),
    ("NOTE", "備考"),
];

const FOUL_BY: &str = "ILLEGAL_ACTION";

/// Where games begin, as far as a line of this format shows it. `inside` a CSA game, less is proof.
pub fn clue(line: &str, inside: bool) -> Option<Clue> {
    let head = |part| Some(Clue::Head(Kind::Csa, part));
    let moves = Some(Clue::Moves(Kind::Csa));
    match line.as_bytes() {
        [b'+' | b'-'] | [b'+' | b'-', b',', ..] if inside => head(None),
        [b'+' | b'-' | b'%', ..] | [b'T', b'0'..=b'9', ..] if inside => moves,
        [b'+' | b'-', b'0'..=b'9', _, _, b'0'..=b'9', b'A'..=b'Z', b'A'..=b'Z', ..] => moves,
        [b'\'', ..] if line.starts_with("'CSA encoding") => Some(Clue::Opening(Kind::Csa)),
        [b'\'', ..] => Some(if inside { Clue::Comment } else { Clue::Nothing }),
        [b'/'] => Some(Clue::Separator),
        [b'V', b'1'..=b'9'] | [b'V', b'1'..=b'9', b'.', _] => head(Some(Part::Label)),
        [b'P', b'1'..=b'9', b' ' | b'*' | b'+' | b'-', ..] => head(Some(Part::Rank)),
        [b'P', b'I'] | [b'P', b'I', b'0'..=b'9' | b',', ..] => head(Some(Part::Preset)),
        [b'N' | b'P', b'+' | b'-', ..] => head(None),
        _ if inside && is_server_line(line) => Some(Clue::Comment),
        // Servers add `$END_TIME` after the moves, so a key alone starts no game.
        [b'$', ..] if inside => Some(Clue::Loose),
        [b'$', b'A'..=b'Z', ..] if line.contains(':') => head(None),
        _ => None,
    }
}

/// 81Dojo's own files have two more kinds of line: the first mover, and each player's rating.
fn is_server_line(line: &str) -> bool {
    ["To_Move:", "I+", "I-"].iter().any(|start| line.starts_with(start))
}

#[inline]
pub fn piece(code: &str) -> Option<PieceType> {
    let code: [u8; 2] = code.as_bytes().try_into().ok()?;
    let index = PIECES.iter().position(|known| known.as_bytes() == code)?;
    Some(PieceType::new(index as i8))
}

pub fn piece_code(kind: PieceType) -> &'static str {
    PIECES[kind.to_index()]
}

fn side(sign: char) -> Option<Color> {
    match sign {
        '+' => Some(Color::Black),
        '-' => Some(Color::White),
        _ => None,
    }
}

fn sign(side: Color) -> char {
    ['+', '-'][side.to_index()]
}

/// Ends the line with a word that has no `%`.
pub fn read_ending(builder: &mut Builder, word: &str, found: Span) -> Result<(), Error> {
    let fouler = word.strip_suffix(FOUL_BY).and_then(|sign| side(sign.parse().ok()?));
    match (endings::CSA.read(word), fouler) {
        (Some(ending), _) => builder.end(ending, found),
        (_, Some(fouler)) if fouler == builder.board().turn() => {
            builder.end(Ending::LostByFoul, found)
        }
        (_, Some(_)) => builder.end(Ending::WonByFoul, found),
        _ if endings::CSA.is_cut(word)
            || !word.bytes().all(|c| c.is_ascii_uppercase() || c == b'_') =>
        {
            Err(found.fault(error!(Syntax, "record.ending", known = endings::CSA.list())))
        }
        _ => builder.end_somehow(found),
    }
}

pub fn ending_word(ending: Ending, turn: Color, page: &mut Page) -> String {
    match ending {
        Ending::WonByFoul => format!("{}{FOUL_BY}", sign(turn.flip())),
        _ => page.ending(&endings::CSA, ending).to_owned(),
    }
}
