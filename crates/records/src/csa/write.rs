//! Writing the main line of a game as CSA.

use shogi::{Color, Ending, Game, HandPiece, Node, STARTPOS, Setup, Step};

use super::{HEADERS, ending_word, piece_code, sign};
use crate::header;
use crate::page::{Loss, Page};
use crate::start::{coordinates, square};
use crate::text::comment_lines;

pub fn write(game: &Game, page: &mut Page) {
    let nodes = || game.main_line().map(|id| game.node(id));
    let has_fractions =
        nodes().filter_map(|node| node.time).any(|time| time.spent.subsec_millis() > 0);
    // Older programs refuse a version that they do not know.
    page.line(if has_fractions || game.ending() == Some(Ending::MoveLimit) {
        "V3.0"
    } else {
        "V2.2"
    });
    write_headers(game, page);
    write_start(game, page);
    let mut turn = game.start().turn();
    for node in nodes() {
        match node.step() {
            Step::Start => {}
            Step::Move(mv) => {
                let from = if mv.is_drop() { (0, 0) } else { coordinates(mv.from_sq()) };
                let (to, piece) = (coordinates(mv.to_sq()), mv.piece_after_move().piece_type());
                let (sign, piece) = (sign(turn), piece_code(piece));
                page.line(&format!("{sign}{}{}{}{}{piece}", from.0, from.1, to.0, to.1));
                turn = turn.flip();
            }
            Step::End(ending) => {
                let word = ending_word(ending, turn, page);
                page.line(&format!("%{word}"));
            }
        }
        write_notes(node, page);
    }
}

fn write_headers(game: &Game, page: &mut Page) {
    let mut headers: Vec<_> =
        header::all(game).map(|(name, value)| (prefix(name, value), name, value)).collect();
    headers
        .sort_by_key(|(prefix, ..)| !prefix.as_ref().is_some_and(|prefix| prefix.starts_with('N')));
    for (prefix, name, value) in headers {
        match prefix {
            Some(prefix) => {
                let safe = without_statements(value);
                page.lose_if(safe != value, Loss::Commas);
                page.words(&prefix, &safe);
            }
            None => {
                page.lose_if(true, Loss::HeaderNames);
                page.words("'*", &format!("{name}：{value}"));
            }
        }
    }
}

/// What comes before a header's value, if its name can be written.
fn prefix(name: &str, value: &str) -> Option<String> {
    let is_numeric =
        |mark| value.contains(mark) && value.chars().all(|c| "0123456789:+.".contains(c));
    let key = match header::usual(name) {
        header::BLACK => return Some("N+".into()),
        header::WHITE => return Some("N-".into()),
        header::TIME_CONTROL if is_numeric(':') => "TIME_LIMIT",
        header::TIME_CONTROL if is_numeric('+') => "TIME",
        header::TIME_CONTROL => name,
        _ => HEADERS.iter().find(|known| known.1 == name).map_or(name, |known| known.0),
    };
    let is_safe =
        !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_+-・ ".contains(c));
    is_safe.then(|| format!("${key}:"))
}

/// Some readers split every line at its commas, so a comma before what could be a statement is
/// made full-width.
fn without_statements(value: &str) -> String {
    let mut parts = value.split(',');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let forges = super::clue(part.trim(), true).is_some();
        text + if forges { "，" } else { "," } + part
    })
}

fn write_start(game: &Game, page: &mut Page) {
    let setup = game.start().setup();
    if game.start().sfen() == STARTPOS {
        page.line("PI");
    } else {
        (1..=9).for_each(|rank| page.line(&rank_line(&setup, rank)));
    }
    for side in Color::iter() {
        let count = |piece: HandPiece| setup.hands[side.to_index()][piece.to_index()] as usize;
        let group = |piece: HandPiece| format!("00{}", piece_code(piece.to_piece_type()));
        let hand: String =
            HandPiece::iter().map(|piece| group(piece).repeat(count(piece))).collect();
        if !hand.is_empty() {
            page.line(&format!("P{}{hand}", sign(side)));
        }
    }
    page.line(&sign(setup.turn).to_string());
}

fn rank_line(setup: &Setup, rank: usize) -> String {
    let squares = (1..=9).rev().filter_map(|file| square(file, rank));
    let cells = squares.map(|square| match setup.board[square.to_index()] {
        piece if piece.is_empty() => " * ".to_owned(),
        piece => format!("{}{}", sign(piece.color()), piece_code(piece.piece_type())),
    });
    format!("P{rank}{}", cells.collect::<String>())
}

fn write_notes(node: &Node, page: &mut Page) {
    if let Some(time) = node.time.filter(|_| node.step() != Step::Start) {
        page.line(&format!("T{}", time.spent.as_millis() as f64 / 1000.0));
    }
    let lines = node.comments.iter().flat_map(|comment| comment_lines(comment));
    lines.for_each(|line| page.words("'*", line));
}
