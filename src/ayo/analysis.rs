//! What a position is worth, and each move from it.

use std::time::Duration;

use ayo::{Limits, Pit, cdg};
use messages::{Error, Text};
use serde::Serialize;

use super::{Analyser, Game, sentences};
use crate::Monitor;

const DEFAULT_NODES: u64 = 10_000_000;
const HINT_NODES: u64 = 2_000_000;

/// Asks [`Analyser::analyse`] about a game's present position. The search ends at the first limit
/// that it meets; with none, at 10 million positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyseRequest<'a> {
    /// The game.
    pub game: &'a Game,
    /// The most positions to search.
    pub nodes: Option<u64>,
    /// The most plies to search.
    pub depth: Option<u32>,
    /// The longest to search for.
    pub time: Option<Duration>,
    /// With more than one, estimates vary from run to run. It needs the `threads` feature.
    pub threads: usize,
}

/// A position's value. Serialised, it is a line of `kansosen ayo analyse --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnalyseReport {
    /// The position.
    pub position: String,
    /// The best move, unless there is none.
    pub best: Option<char>,
    /// The mover's net seeds.
    #[serde(serialize_with = "super::seeds")]
    pub value: f64,
    /// Whether that is from the tables or proved. Otherwise it is the engine's estimate.
    pub exact: bool,
    /// Whether the position is part of a completely determined game.
    pub cdg: bool,
    /// Each move, the best first.
    pub moves: Vec<MoveValue>,
    /// How play may go, starting with `best`.
    pub line: Vec<char>,
    /// The plies searched.
    pub depth: u32,
    /// The positions searched.
    pub nodes: u64,
    /// The game that was asked about. It is not in the JSON.
    #[serde(skip)]
    pub game: Game,
}

/// One move's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    #[serde(rename = "move")]
    pub pit: char,
    /// The mover's net seeds with it.
    #[serde(serialize_with = "super::seeds")]
    pub value: f64,
    /// Whether that is from the tables or proved.
    pub exact: bool,
}

/// A suggested move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoHint {
    /// The pit's letter.
    #[serde(rename = "move")]
    pub pit: char,
    /// What it does, and how the game should then end.
    pub sentence: Text,
}

/// A completely determined game: one side's row, from which it takes every seed but one.
/// Serialised, it is a line of `kansosen ayo cdg --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeterminedGame {
    /// The seeds on the board, with the opponent's one.
    pub seeds: u32,
    /// The seeds in each pit of the row.
    pub row: Vec<u32>,
    /// The pit to sow, from 1.
    pub sow: usize,
}

impl<'a> AnalyseRequest<'a> {
    /// An analysis on one thread, with the default limit.
    pub fn new(game: &'a Game) -> Self {
        Self { game, nodes: None, depth: None, time: None, threads: 1 }
    }
}

impl Analyser {
    /// The best move, in words for a newcomer; `None` if the game is over.
    pub fn hint(&self, game: &Game, monitor: Monitor<'_>) -> Result<Option<AyoHint>, Error> {
        let game = &game.inner;
        let assessment =
            self.with_engine(game.rules(), game.position().seeds(), monitor, |engine| {
                engine.assess(game, None, Limits::nodes(HINT_NODES), monitor.stop())
            })?;
        Ok(sentences::hint(game, &assessment)
            .map(|(pit, sentence)| AyoHint { pit: pit.letter(), sentence }))
    }
    /// Values a position and each move from it.
    pub fn analyse(
        &self,
        request: &AnalyseRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<AnalyseReport, Error> {
        let AnalyseRequest { game: Game { inner: game, .. }, nodes, depth, time, threads } =
            *request;
        engine::check_threads(threads)?;
        let limits =
            Some(Limits { depth, nodes, time }).filter(|limits| *limits != Limits::default());
        let analysis =
            self.with_engine(game.rules(), game.position().seeds(), monitor, |engine| {
                engine.clear();
                engine.set_threads(if cfg!(feature = "threads") { threads } else { 1 });
                let analysis = engine.analyse(
                    game,
                    limits.unwrap_or(Limits::nodes(DEFAULT_NODES)),
                    monitor.stop(),
                );
                engine.set_threads(1);
                analysis
            })?;
        let value = |one: &ayo::MoveValue| MoveValue {
            pit: one.pit.letter(),
            value: one.value.get(),
            exact: one.exact,
        };
        Ok(AnalyseReport {
            position: request.game.position(),
            best: analysis.best.map(Pit::letter),
            value: analysis.value.get(),
            exact: analysis.exact,
            cdg: analysis.cdg,
            moves: analysis.moves.iter().map(value).collect(),
            line: analysis.line.into_iter().map(Pit::letter).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            game: request.game.clone(),
        })
    }
}

/// The completely determined games on a board with `pits` pits a side, from the largest down. There
/// are none with fewer than two.
pub fn determined_games(pits: u16) -> impl Iterator<Item = DeterminedGame> {
    let mut next = (pits >= 2).then(|| cdg::largest(pits));
    std::iter::from_fn(move || {
        let next = next.as_mut()?;
        let row = next.clone();
        Some(DeterminedGame {
            seeds: row.iter().sum::<u32>() + 1,
            row,
            sow: cdg::reduce(next)? + 1,
        })
    })
}
