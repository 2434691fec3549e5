//! What each move of a game cost.

use ayo::{Limits, Reviewed};
use messages::Error;
use review::Progress as _;
use serde::Serialize;

use super::{Analyser, Game, Outcome, Rules, Side};
use crate::Monitor;

/// Asks [`Analyser::review`] about each move of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewRequest<'a> {
    /// The game.
    pub game: &'a Game,
    /// The positions to search for each move.
    pub nodes: u64,
}

/// A game's review. Serialised, it is a line of `kansosen ayo review --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewReport {
    /// The game's [name](Game::name).
    pub id: String,
    /// South's name.
    pub south: Option<String>,
    /// North's name.
    pub north: Option<String>,
    /// The rules that it was played by.
    pub rules: Rules,
    /// Each move.
    pub moves: Vec<MoveReport>,
    /// The position after the last move.
    #[serde(rename = "final")]
    pub last: String,
    /// `None` if the record stops before the end.
    pub outcome: Option<Outcome>,
    /// The game that was asked about. It is not in the JSON.
    #[serde(skip)]
    pub game: Game,
}

/// One move, from its player's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// Its number, from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The position before it.
    pub position: String,
    /// The move.
    pub played: char,
    /// The seeds that it captured.
    pub captured: u8,
    /// The best move, which is `played` itself if nothing was better.
    pub best: char,
    /// The net seeds from those on the board, with the best move.
    #[serde(serialize_with = "super::seeds")]
    pub value: f64,
    /// `value` and the lead in the stores together: how the game should end.
    #[serde(serialize_with = "super::seeds")]
    pub margin: f64,
    /// The seeds that the move gave up.
    #[serde(serialize_with = "super::seeds")]
    pub cost: f64,
    /// Whether both `value` and `cost` are from the tables or proved.
    pub exact: bool,
    /// Whether the position is part of a completely determined game.
    pub cdg: bool,
}

impl<'a> ReviewRequest<'a> {
    /// The positions searched for each move, unless more or fewer are asked for.
    pub const DEFAULT_NODES: u64 = 500_000;

    /// A review with the default effort.
    pub fn new(game: &'a Game) -> Self {
        Self { game, nodes: Self::DEFAULT_NODES }
    }
}

impl Analyser {
    /// Gives the cost in seeds of each move. Each is a step of progress.
    pub fn review(
        &self,
        request: &ReviewRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<ReviewReport, Error> {
        let (named, game, tracker) = (request.game, &request.game.inner, monitor.tracker());
        let review =
            self.with_engine(game.rules(), game.positions()[0].seeds(), monitor, |engine| {
                tracker.planned(game.moves().len() as u64);
                engine
                    .review(game, Limits::nodes(request.nodes), monitor.stop(), |_| tracker.done(1))
            })?;
        Ok(ReviewReport {
            id: named.name().to_owned(),
            south: named.player(Side::South).map(String::from),
            north: named.player(Side::North).map(String::from),
            rules: named.rules(),
            moves: review.ok_or_else(Error::cancelled)?.moves.iter().map(MoveReport::of).collect(),
            last: named.position(),
            outcome: named.outcome(),
            game: named.clone(),
        })
    }
}

impl MoveReport {
    fn of(reviewed: &Reviewed) -> Self {
        Self {
            ply: reviewed.ply,
            side: Side::of(reviewed.side),
            position: reviewed.position.to_string(),
            played: reviewed.played.letter(),
            captured: reviewed.captured,
            best: reviewed.best.letter(),
            value: reviewed.value.get(),
            margin: reviewed.margin.get(),
            cost: reviewed.cost.get(),
            exact: reviewed.exact,
            cdg: reviewed.cdg,
        }
    }
}
