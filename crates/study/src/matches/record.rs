//! A finished game, in the JSON Lines layout that every command reads.

use arena::{Outcome, Played};
use messages::Error;
use serde::{Deserialize, Serialize};
use shogi::Color;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedGame {
    /// The game's number in the match, from 1.
    pub id: String,
    pub black: String,
    pub white: String,
    /// An SFEN.
    pub start: String,
    /// In USI, with spaces between, the opening's included.
    pub moves: String,
    /// One for each move; none for the opening's.
    pub seconds: Vec<Option<f64>>,
    /// The mover's own score for each move, where it gave one.
    pub scores: Vec<Option<i32>>,
    /// The ending, in the words of a game record.
    pub end: String,
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The side of the match's first player.
    pub first: Side,
    /// By `Color::to_index`.
    pub effort: [Effort; 2],
    /// What the loser did wrong, if the game has just been played. It is not saved.
    #[serde(skip)]
    pub fault: Option<Error>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub searches: u64,
    pub nodes: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Mate,
    Resignation,
    Declaration,
    Adjudication,
    Repetition,
    MoveLimit,
    PerpetualCheck,
    /// Also an unreadable move, and a declaration that the rules do not allow.
    IllegalMove,
    Time,
    /// Also a hang where no clock runs.
    Crash,
}

impl Reason {
    pub(super) fn record_word(self) -> &'static str {
        match self {
            Self::Mate => "mate",
            Self::Resignation => "resign",
            Self::Declaration => "declare",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move-limit",
            Self::PerpetualCheck | Self::IllegalMove => "foul",
            Self::Time => "timeout",
            Self::Adjudication | Self::Crash => "other",
        }
    }
}

impl Side {
    pub(super) fn of(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

impl PlayedGame {
    /// Which of the match's players lost: 0 for the first, 1 for the second.
    pub fn loser(&self) -> Option<usize> {
        self.winner.map(|winner| usize::from(winner == self.first))
    }
}

impl Played for PlayedGame {
    fn outcome(&self) -> Outcome {
        self.loser().map_or(Outcome::Draw, |loser| [Outcome::Loss, Outcome::Win][loser])
    }
}
