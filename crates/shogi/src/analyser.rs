//! What a review asks of an engine, ours or another.

use std::sync::atomic::AtomicBool;

use messages::Error;
use serde::{Deserialize, Serialize};

use crate::{History, Move, Score};

/// One search.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// The budget for all the lines together.
    pub nodes: u64,
    /// How many of the best moves to score.
    pub lines: usize,
    /// If not empty, the only moves to consider. Each is legal.
    pub only: &'a [Move],
}

/// A move's score from the mover's side, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub score: Score,
    /// Legal, never empty, and starting with the move itself.
    #[serde(with = "crate::raw_moves")]
    pub line: Vec<Move>,
}

/// Something that scores moves.
pub trait Analyser: Send {
    /// Names the engine and its evaluation.
    fn name(&self) -> String;

    /// The best `query.lines` moves, best first: fewer only if there are no more, or if the engine
    /// offers no way to ask. It is not called where the game is over or a win can be declared.
    ///
    /// Nothing is remembered between calls, so the answer does not depend on what was asked before.
    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error>;

    /// The same, but it may end early once `stop` is set. The answer must then be thrown away.
    fn analyse_until(
        &mut self,
        history: &History,
        query: Query<'_>,
        _stop: &AtomicBool,
    ) -> Result<Vec<Candidate>, Error> {
        self.analyse(history, query)
    }

    /// What the user should hear of since the last call, such as a crash that a restart got over.
    fn take_notes(&mut self) -> Vec<Error> {
        Vec::new()
    }
}

impl Candidate {
    pub fn first_move(&self) -> Move {
        self.line[0]
    }
}
