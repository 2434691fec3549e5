//! Writing a game as JKF, on one line.

use std::collections::HashMap;

use messages::Lang;
use serde_json::{Map, Value, json};
use shogi::{Board, Game, HandPiece, Node, NodeId, Position, Step, may_promote};

use super::shapes::{Cell, Clock, Initial, Move, OTHER, Place, RELATIVE, Side, State, Times};
use crate::csa::{ending_word, piece_code};
use crate::page::{Loss, Page};
use crate::start::{square, well_known_preset};
use crate::tour::tour;
use crate::{header, printable_json};

/// What is still to be written.
enum Task<'a> {
    Text(&'static str),
    /// A step, the forks in its place, and the rest of its line.
    Step(NodeId, &'a [NodeId]),
}

pub fn write(game: &Game, page: &mut Page) {
    let mut headers = Map::new();
    for (name, value) in header::all(game) {
        page.lose_if(headers.insert(name.into(), value.into()).is_some(), Loss::RepeatedHeaders);
    }
    let (headers, initial) = (Value::from(headers), json!(initial(game.start())));
    let mut json = format!(r#"{{"header":{headers},"initial":{initial},"moves":["#);
    let entries = entries(game, page);
    let mut tasks = vec![Task::Text("]}"), Task::Step(Game::ROOT, &[])];
    while let Some(task) = tasks.pop() {
        let (id, forks) = match task {
            Task::Text(text) => {
                json += text;
                continue;
            }
            Task::Step(id, forks) => (id, forks),
        };
        if let Some((&next, forks)) = game.node(id).children().split_first() {
            tasks.extend([Task::Step(next, forks), Task::Text(",")]);
        }
        json += &entries[&id];
        if !forks.is_empty() {
            json.pop();
            tasks.push(Task::Text("]]}"));
            for (index, &fork) in forks.iter().enumerate().rev() {
                tasks.push(Task::Step(fork, &[]));
                tasks.push(Task::Text(if index == 0 { r#","forks":[["# } else { "],[" }));
            }
        }
    }
    page.line(&printable_json(json));
}

/// Each node's object, without its forks.
fn entries(game: &Game, page: &mut Page) -> HashMap<NodeId, String> {
    let finish = |mut entry: Map<String, Value>, node: &Node| {
        if !node.comments.is_empty() {
            entry.insert("comments".into(), json!(node.comments));
        }
        Value::from(entry).to_string()
    };
    let mut entries = HashMap::from([(Game::ROOT, finish(Map::new(), game.node(Game::ROOT)))]);
    tour(game, |stop| {
        let mut entry = Map::new();
        match stop.node.step() {
            Step::Move(mv) => entry.insert("move".into(), json!(shape(stop.before, mv))),
            Step::End(ending) => {
                entry.insert("special".into(), ending_word(ending, stop.before.turn(), page).into())
            }
            Step::Start => None,
        };
        if let Some(time) = stop.node.time {
            let times =
                Times { now: Clock::minutes(time.spent), total: Some(Clock::hours(stop.total)) };
            entry.insert("time".into(), json!(times));
        }
        entries.insert(stop.id, finish(entry, stop.node));
    });
    entries
}

fn shape(board: &Board, mv: shogi::Move) -> Move {
    let (piece, taken) = (board.mover(mv), board.piece_on(mv.to_sq()));
    let from = (!mv.is_drop()).then(|| mv.from_sq());
    let words = board.move_text(mv, Lang::Japanese);
    let letters = RELATIVE.iter().filter(|(_, word)| words.contains(*word));
    let relative: String = letters.map(|&(letter, _)| letter).collect();
    Move {
        color: Some(Side(board.turn())),
        from: from.map(Place::of),
        to: Some(Place::of(mv.to_sq())),
        piece: piece_code(piece.piece_type()).into(),
        same: words.contains('同').then_some(true),
        promote: from
            .filter(|&from| may_promote(piece, from, mv.to_sq()))
            .map(|_| mv.is_promotion()),
        capture: (!taken.is_empty()).then(|| piece_code(taken.piece_type()).into()),
        relative: (!relative.is_empty()).then_some(relative),
    }
}

fn initial(start: &Position) -> Initial {
    if let Some(preset) = shogi::Handicap::of(start).and_then(well_known_preset) {
        return Initial { preset: preset.into(), data: None };
    }
    let cell = |file, rank| {
        let piece = square(file + 1, rank + 1).map(|square| start.piece_on(square));
        piece.filter(|piece| !piece.is_empty()).map_or_else(Cell::default, |piece| Cell {
            color: Some(Side(piece.color())),
            kind: Some(piece_code(piece.piece_type()).into()),
        })
    };
    let board = std::array::from_fn(|file| std::array::from_fn(|rank| cell(file, rank)));
    let hands = start.hands_array().map(|hand| {
        let count =
            |piece: HandPiece| (piece_code(piece.to_piece_type()).into(), hand.count(piece));
        HandPiece::iter().map(count).collect()
    });
    Initial { preset: OTHER.into(), data: Some(State { color: Side(start.turn()), board, hands }) }
}
