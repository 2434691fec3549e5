//! A game before any analysis: its heading, its positions and its formations.

use messages::{Message, Text, message};
use records::header;
use serde::{Deserialize, Serialize};
use shogi::{Color, Game, Move, NodeId, Step, side_name};

use super::{Frame, line};
use crate::Side;

/// How much of a record's own branches is shown.
const BRANCHES: usize = 6;
const BRANCH_MOVES: usize = 40;

/// Who played, when, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Heading {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or the site.
    pub event: Option<String>,
    /// When it began, as the record writes it.
    pub date: Option<String>,
    /// How it ended, or how far it has come.
    pub result: Text,
}

/// A game to step through. Serialised, it is the answer to `GET /api/games/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameView {
    /// Who played, when, and how it ended.
    #[serde(flatten)]
    pub heading: Heading,
    /// The start, and the position after each move of the main line.
    pub frames: Vec<Frame>,
    /// The openings and castles that were completed in play.
    pub formations: Vec<FormationView>,
    /// The formations in words.
    pub opening: Vec<Text>,
}

/// An opening or a castle, at the move that completed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FormationView {
    /// That move's number.
    pub ply: usize,
    /// Whose it is.
    pub side: Side,
    /// Its name.
    pub name: Text,
}

impl Heading {
    pub(crate) fn of(game: &Game) -> Self {
        Self {
            black: game.player(Color::Black).map(String::from),
            white: game.player(Color::White).map(String::from),
            event: game.header(header::EVENT).map(String::from),
            date: game.header(header::DATE).map(String::from),
            result: result(game).into(),
        }
    }
}

impl GameView {
    pub(crate) fn new(game: &Game, formations: &formations::Report) -> Self {
        let sides = [(Side::Black, &formations.black), (Side::White, &formations.white)];
        let built = sides.into_iter().flat_map(|(side, report)| {
            let completed = report.openings.iter().chain(&report.castles);
            completed.map(move |formation| FormationView {
                ply: formation.ply,
                side,
                name: formation.name.clone(),
            })
        });
        Self {
            heading: Heading::of(game),
            frames: frames(game),
            formations: built.filter(|formation| formation.ply != 0).collect(),
            opening: Text::all(formations.sentences()),
        }
    }
}

pub(crate) fn result(game: &Game) -> Message {
    let moves = game.moves().count();
    let Some(ending) = game.ending().map(shogi::Ending::name) else {
        return message!("web.unfinished", moves = moves);
    };
    match game.winner().map(side_name) {
        Some(side) => message!("web.won", side = side, moves = moves, ending = ending),
        None => message!("web.ended", moves = moves, ending = ending),
    }
}

fn frames(game: &Game) -> Vec<Frame> {
    let (mut position, mut frames) = (game.start().clone(), Vec::new());
    for node in game.main_line().map(|id| game.node(id)) {
        let mut frame = match node.step() {
            Step::Start => Frame::of(&position),
            Step::Move(mv) => Frame::after(&mut position, mv),
            Step::End(_) => break,
        };
        // What is said of the ending goes with the last position.
        let ending = node.children().first().map(|&id| game.node(id));
        let ending = ending.filter(|next| matches!(next.step(), Step::End(_)));
        let comments = node.comments.iter().chain(ending.iter().flat_map(|end| &end.comments));
        frame.comments = comments.cloned().collect();
        let branches = node.children().iter().skip(1).take(BRANCHES);
        let branches = branches.map(|&id| line(&position, &branch(game, id)));
        frame.branches = branches.filter(|line| !line.is_empty()).collect();
        frames.push(frame);
    }
    frames
}

fn branch(game: &Game, first: NodeId) -> Vec<Move> {
    let nodes = std::iter::successors(Some(first), |&id| game.node(id).children().first().copied());
    let moves = nodes.map_while(|id| match game.node(id).step() {
        Step::Move(mv) => Some(mv),
        _ => None,
    });
    moves.take(BRANCH_MOVES).collect()
}
