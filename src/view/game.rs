//! A game before any analysis: its heading, its positions and its formations.

use messages::{Message, Text, message};
use records::clock::seconds_spent;
use records::header;
use serde::{Deserialize, Serialize};
use shogi::{Color, Game, Sides};

use super::{Frame, tree};
use crate::Side;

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
    /// Whether the record says that the game is over.
    #[serde(default)]
    pub over: bool,
    /// In a handicap game, its name. Japanese then calls Black 下手 and White 上手.
    #[serde(default)]
    pub handicap: Option<Text>,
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
    /// The whole seconds spent on each move, where the record has them.
    pub seconds: Vec<Option<u64>>,
    /// The formations in words.
    pub opening: Vec<Text>,
    /// What is left out of `frames`, if the record has more branches than a screen can hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub omitted: Option<Text>,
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
    pub(crate) fn of(game: &Game, formations: &formations::Report) -> Self {
        Self {
            black: game.player(Color::Black).map(String::from),
            white: game.player(Color::White).map(String::from),
            event: game.header(header::EVENT).map(String::from),
            date: game.header(header::DATE).map(String::from),
            result: result(game).into(),
            over: game.ending().is_some(),
            handicap: (formations.sides == Sides::Handicap).then(|| formations.kind_name()),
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
        let (frames, omitted) = tree::frames(&without_annotations(game));
        Self {
            heading: Heading::of(game, formations),
            frames,
            omitted: (omitted > 0).then(|| message!("web.omitted", count = omitted).into()),
            formations: built.filter(|formation| formation.ply != 0).collect(),
            seconds: seconds_spent(game).into_iter().map(|it| Some(it?.round() as u64)).collect(),
            opening: Text::all(formations.summary()),
        }
    }
}

pub(crate) fn result(game: &Game) -> Message {
    let moves = game.moves().count();
    let Some(ending) = records::ending_name(game) else {
        return match moves {
            0 => message!("web.position"),
            _ => message!("web.unfinished", moves = moves),
        };
    };
    match game.winner().map(|winner| Sides::of(game).name(winner)) {
        Some(side) => message!("web.won", side = side, moves = moves, ending = ending),
        None => message!("web.ended", moves = moves, ending = ending),
    }
}

/// The game without the comments and branches of an earlier review.
pub(crate) fn without_annotations(game: &Game) -> Game {
    let mut game = game.clone();
    if records::is_annotated(&game) {
        records::annotate(&mut game, &[]);
    }
    game
}
