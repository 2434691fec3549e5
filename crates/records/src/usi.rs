//! One game a line: a USI `position` command, a bare SFEN, a bare list of moves, or a row of a
//! tab-separated table with one of these in a column.

use messages::{Error, Lang, error, message};
use shogi::notation::piece_text;
use shogi::{Game, Position, PositionError, STARTPOS, ShortMove, Square};

use crate::builder::Builder;
use crate::endings;
use crate::fault::{Span, impossible};
use crate::page::Page;

/// Whether a line is meant to be of this format, sound or not.
pub fn claims(line: &str) -> bool {
    line.split('\t').any(is_game)
}

/// Whether a line is nothing but moves.
pub fn is_bare_moves(line: &str) -> bool {
    line.split_whitespace().next().and_then(read_move).is_some()
}

/// Whether a line names the columns of a table of positions.
pub fn is_table_heading(line: &str) -> bool {
    line.split('\t').any(|name| name.eq_ignore_ascii_case("sfen")) && !has_ranks(line)
}

fn is_game(text: &str) -> bool {
    let text = without_label(text);
    let mut words = text.split_whitespace();
    let Some(first) = words.next() else { return false };
    let is_board = |c: char| "/+_123456789plnsgbrkPLNSGBRKw-0".contains(c);
    match first {
        "startpos" => true,
        "position" | "sfen" => {
            words.next().is_none_or(|_| text.contains("startpos") || has_ranks(text))
        }
        "moves" => words.next().is_some_and(|word| read_move(word).is_some()),
        _ => read_move(first).is_some() || (first.chars().all(is_board) && is_sfen_like(text)),
    }
}

/// Analysis pages show a position as `SFEN: ...`.
fn without_label(text: &str) -> &str {
    text.strip_prefix("SFEN:").or_else(|| text.strip_prefix("SFEN ")).unwrap_or(text).trim_start()
}

fn has_ranks(text: &str) -> bool {
    text.contains('/')
}

/// A date has two slashes, and a board eight.
fn is_sfen_like(text: &str) -> bool {
    text.is_ascii() && (text.matches('/').count() > 2 || text.starts_with("lnsgk"))
}

pub fn read(line: Span) -> Result<Builder, Error> {
    let columns: Vec<_> = line.text.split('\t').map(str::trim).collect();
    // Tabs may also stand for the spaces of a single game.
    let at = columns.iter().position(|column| is_game(column) && column.contains([' ', '_']));
    let Some(at) = at else { return read_game(line) };
    let mut builder = read_game(line.part(columns[at]))?;
    builder.game.id = columns[..at].first().map(|&id| id.to_owned());
    let others = [columns[..at].get(1..).unwrap_or_default(), &columns[at + 1..]].concat();
    if others.iter().any(|column| !column.is_empty()) {
        builder.game.node_mut(Game::ROOT).comments.push(others.join("\t"));
    }
    Ok(builder)
}

fn read_game(line: Span) -> Result<Builder, Error> {
    // Web addresses have underscores for the spaces of an SFEN.
    let text = if has_ranks(line.text) { &line.text.replacen('_', " ", 3) } else { line.text };
    let text = without_label(text.strip_prefix("position").unwrap_or(text));
    let is_first_move = |word: &&str| *word == "moves" || read_move(word).is_some();
    let mut words = text.split_whitespace().peekable();
    let mut start = Vec::new();
    while let Some(word) = words.next_if(|word| !is_first_move(word) && start.len() < 8) {
        start.push(word);
    }
    let ending = start.pop_if(|word| endings::USI.read(word).is_some());
    let start = match start.is_empty() && words.peek().is_some() {
        true => Position::start(),
        false => read_start(line.part(&start.join(" ")))?,
    };
    words.next_if_eq(&"moves");
    let mut builder = Builder::new(start);
    for word in ending.into_iter().chain(words) {
        match endings::USI.read(word) {
            Some(ending) => builder.end(ending, line.part(word))?,
            None => play(&mut builder, line.part(word), Builder::play_plausible)?,
        }
    }
    Ok(builder)
}

/// `startpos`, or an SFEN with or without the word `sfen`.
pub fn read_start(span: Span) -> Result<Position, Error> {
    match span.text.trim() {
        "startpos" => Ok(Position::start()),
        text => {
            Position::from_sfen(text.trim_start_matches("sfen").trim_start()).map_err(|cause| {
                match cause {
                    PositionError::Syntax(_) => span.fault(error!(Syntax, "record.sfen")),
                    _ => span.fault(impossible(cause)),
                }
            })
        }
    }
}

/// Plays a USI move by `play`. A line holds a whole game, so a fault gives the move's number too.
pub fn play(
    builder: &mut Builder,
    word: Span,
    play: fn(&mut Builder, ShortMove, Span) -> Result<(), Error>,
) -> Result<(), Error> {
    let number = builder.depth() + usize::from(!builder.awaits_foul());
    match read_move(word.text) {
        Some(mv) => play(builder, mv, word),
        None => Err(word.fault(error!(Syntax, "record.usi_move"))),
    }
    .map_err(|fault| {
        fault.context(|fault| message!("record.at_move", fault = fault, number = number))
    })
}

pub fn write(game: &Game, page: &mut Page) {
    page.text += "position ";
    match game.start().sfen() {
        sfen if sfen == STARTPOS => page.text += "startpos",
        sfen => page.text += &format!("sfen {sfen}"),
    }
    if game.moves().next().is_some() {
        page.text += " moves ";
    }
    page.line(&moves_text(game));
}

/// The main line. `Move::to_usi` would take as long as reading the game did.
pub fn moves_text(game: &Game) -> String {
    let square = |square: Square| [square.file().to_usi(), square.rank().to_usi()];
    let mut text = String::new();
    for mv in game.moves() {
        match mv.dropped_piece() {
            Some(kind) => text.extend([piece_text(kind, Lang::English), "*"]),
            None => text.extend(square(mv.from_sq())),
        }
        text.extend(square(mv.to_sq()));
        text += if mv.is_promotion() { "+ " } else { " " };
    }
    text.pop();
    text
}

fn read_move(word: &str) -> Option<ShortMove> {
    ShortMove::from_usi(word).filter(|mv| mv.is_normal())
}
