//! Writing KIF, KI2 and BOD.

use messages::Lang::Japanese;
use shogi::notation::{piece_text, square_text};
use shogi::{Board, Color, Ending, Game, Handicap, Move, Node, Position, Step};

use super::line::Line;
use crate::page::{Loss, Page};
use crate::start::{coordinates, well_known_preset};
use crate::text::comment_lines;
use crate::tour::{Stop, tour};
use crate::{endings, header};

/// Column widths, in half-width characters, as Kakinoki's programs have them.
const KIF_MOVE_WIDTH: usize = 13;
const KI2_MOVE_WIDTH: usize = 12;
const KI2_MOVES_A_LINE: usize = 6;

/// Header names that start like this would be taken for part of the game by some reader.
const RESERVED: [&str; 12] = [
    "手数-",
    "まで",
    "変化",
    "手合",
    "先手番",
    "後手番",
    "上手番",
    "下手番",
    "先手の持",
    "後手の持",
    "上手の持",
    "下手の持",
];

pub fn write_kif(game: &Game, encoding: &str, page: &mut Page) {
    page.line(&format!("#KIF version=2.0 encoding={encoding}"));
    let (sides, misnamed) = write_head(game, page);
    page.line("手数----指手---------消費時間--");
    write_root(game, misnamed, page);
    tour(game, |stop| {
        open_branch(&stop, page);
        let text = match stop.node.step() {
            Step::Move(mv) => kif_move(stop.before, mv),
            Step::End(ending) => ending_word(ending, page).to_owned(),
            Step::Start => return,
        };
        let mut line = format!("{:4} {text}", stop.number);
        if let Some(time) = stop.node.time {
            let (spent, total) = (time.spent.as_secs(), stop.total.as_secs());
            line += &padding(&text, KIF_MOVE_WIDTH);
            line += &format!("({:2}:{:02}/", spent / 60, spent % 60);
            line += &format!("{:02}:{:02}:{:02})", total / 3600, total / 60 % 60, total % 60);
        }
        page.line(&(line + if stop.forks { "+" } else { "" }));
        write_notes(stop.node, page);
        write_closing(&stop, sides, page);
    });
}

pub fn write_ki2(game: &Game, encoding: &str, page: &mut Page) {
    page.line(&format!("#KI2 version=2.0 encoding={encoding}"));
    let (sides, misnamed) = write_head(game, page);
    page.line("");
    write_root(game, misnamed, page);
    let (mut row, mut moves) = (String::new(), 0);
    tour(game, |stop| {
        open_branch(&stop, page);
        let node = stop.node;
        if let Step::Move(mv) = node.step() {
            let text = stop.before.move_text(mv, Japanese);
            row += &(text.clone() + &padding(&text, KI2_MOVE_WIDTH));
            moves += 1;
        }
        let has_notes = !node.comments.is_empty() || !node.bookmarks.is_empty();
        if moves > 0 && (moves == KI2_MOVES_A_LINE || has_notes || node.children().is_empty()) {
            page.line(std::mem::take(&mut row).trim_end());
            moves = 0;
        }
        write_closing(&stop, sides, page);
        write_notes(node, page);
    });
}

pub fn write_bod(position: &Position, page: &mut Page) {
    page.text += &shogi::diagram(position, shogi::Sides::Even, Japanese);
    if position.game_ply() > 1 {
        page.line(&format!("手数＝{}", position.game_ply() - 1));
    }
}

/// Returns what the sides are called, and the headers that could not be written as such.
fn write_head(game: &Game, page: &mut Page) -> ([&'static str; 2], Vec<String>) {
    let mut misnamed = Vec::new();
    let handicap = Handicap::of(game.start());
    if let Some(handicap) = handicap {
        page.line(&format!("手合割：{}", handicap.japanese));
    }
    if handicap.and_then(well_known_preset).is_none() {
        write_bod(game.start(), page);
    }
    for (name, value) in header::all(game) {
        if is_safe_name(name) {
            page.words(&format!("{name}："), value);
        } else {
            page.lose_if(true, Loss::HeaderNames);
            misnamed.push(format!("{name}：{value}"));
        }
    }
    let is_handicap = handicap.is_some() && game.start().turn() == Color::White;
    (if is_handicap { ["下手", "上手"] } else { ["先手", "後手"] }, misnamed)
}

fn is_safe_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "_-.・()（） ".contains(c))
        && !RESERVED.iter().any(|word| name.starts_with(word))
        && !crate::usi::claims(name)
        && crate::csa::clue(name, false).is_none()
        && Line::of(&format!("{name}：先手")) == Line::Header(name, "先手")
}

fn write_root(game: &Game, misnamed: Vec<String>, page: &mut Page) {
    misnamed.iter().for_each(|header| page.words("*", header));
    write_notes(game.node(Game::ROOT), page);
}

fn write_notes(node: &Node, page: &mut Page) {
    let lines = node.comments.iter().flat_map(|comment| comment_lines(comment));
    lines.for_each(|line| page.words("*", line));
    node.bookmarks.iter().for_each(|name| page.words("&", name));
}

fn open_branch(stop: &Stop, page: &mut Page) {
    if stop.opens_branch {
        page.line(&format!("\n変化：{}手", stop.number));
    }
}

fn kif_move(board: &Board, mv: Move) -> String {
    let place = match board.last_square() == Some(mv.to_sq()) {
        true => "同　".to_owned(),
        false => square_text(mv.to_sq(), Japanese),
    };
    let piece = piece_text(board.mover(mv).piece_type(), Japanese);
    if mv.is_drop() {
        return format!("{place}{piece}打");
    }
    let (file, rank) = coordinates(mv.from_sq());
    format!("{place}{piece}{}({file}{rank})", if mv.is_promotion() { "成" } else { "" })
}

fn ending_word(ending: Ending, page: &mut Page) -> &'static str {
    // The closing line names the winner, so nothing is lost.
    page.ending(&endings::KIF, if ending == Ending::Won { Ending::Interrupted } else { ending })
}

fn write_closing(stop: &Stop, sides: [&str; 2], page: &mut Page) {
    let Step::End(ending) = stop.node.step() else { return };
    let (word, turn) = (ending_word(ending, page), stop.before.turn());
    let winner = ending.winner(turn).map_or("", |winner| sides[winner.to_index()]);
    let sentence = match ending {
        Ending::Resigned | Ending::Won | Ending::Lost => format!("{winner}の勝ち"),
        Ending::OutOfTime => format!("時間切れにより{winner}の勝ち"),
        Ending::WonByFoul | Ending::LostByFoul | Ending::DeclaredWin => {
            format!("{}の{word}", sides[turn.to_index()])
        }
        _ => word.to_owned(),
    };
    page.line(&format!("まで{}手で{sentence}", stop.number - 1));
}

/// At least one space.
fn padding(text: &str, width: usize) -> String {
    let used: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    " ".repeat(width.saturating_sub(used).max(1))
}
