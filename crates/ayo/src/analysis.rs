//! What a position is worth, and each move from it.

use std::sync::atomic::AtomicBool;

use crate::board::Board;
use crate::cdg::Determined;
use crate::engine::{Goal, Question, SEED, Scored};
use crate::{Engine, Game, Limits, Pit, Position, cdg, proof};

/// The nodes spent on choosing among moves that the tables value alike.
const TIE_NODES: u64 = 100_000;

/// A number of seeds, in hundredths.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Seeds(pub(crate) i32);

/// Values are the mover's net seeds from those on the board, with play to the very end: the stores
/// do not enter into them.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// `None` if there is no move.
    pub best: Option<Pit>,
    pub value: Seeds,
    /// The value is from the tables, or proved; otherwise it is the engine's estimate.
    pub exact: bool,
    /// The position is part of a completely determined game.
    pub cdg: bool,
    /// The best first.
    pub moves: Vec<MoveValue>,
    /// How play may go, starting with `best`.
    pub line: Vec<Pit>,
    pub depth: u32,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValue {
    pub pit: Pit,
    pub value: Seeds,
    pub exact: bool,
}

impl Seeds {
    #[must_use]
    pub fn less(self, seeds: i32) -> Self {
        Self(self.0 - seeds * SEED)
    }
    pub fn get(self) -> f64 {
        f64::from(self.0) / f64::from(SEED)
    }
}

impl Engine {
    /// Values each move in the game's present position. This is also the hint.
    pub fn analyse(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> Analysis {
        let position = game.position();
        let question = Question { game, goal: Goal::Seeds, every_move: true, limits, stop };
        let thought = self.think(question, |_| ());
        let mut moves: Vec<_> = thought.moves.iter().map(|&one| self.firmed(game, one)).collect();
        let determined = cdg::recognise(&position);
        determined.iter().for_each(|determined| settle(&mut moves, determined, &position));
        moves.sort_by_key(|one| std::cmp::Reverse(one.value));
        let value = moves.first().map_or(Seeds(position.board.row_lead() * SEED), |one| one.value);
        let exact = determined.is_some()
            || moves.iter().all(|one| one.exact)
            || (moves[0].exact && self.proves(game, position.board, value.0 / SEED));

        let determined = determined.map(|determined| determined.line);
        let is_best = |line: &Vec<Pit>| {
            moves.iter().any(|one| one.value == value && Some(&one.pit) == line.first())
        };
        // Of moves with one exact value, some only put off the gain. Playing to win tells which.
        let tied = exact && moves.get(1).is_some_and(|second| second.value == value);
        let purposeful = || {
            let question = Question::to_win(game, Limits::nodes(TIE_NODES), stop);
            Some(tied.then(|| self.think(question, |_| ()))?.line).filter(is_best)
        };
        let line = determined.clone().filter(is_best).or_else(purposeful);
        let line = line.or(Some(thought.line).filter(is_best));
        let line = line.unwrap_or_else(|| moves.iter().map(|one| one.pit).take(1).collect());
        let best = line.first().copied();
        moves.sort_by_key(|one| Some(one.pit) != best);
        let (depth, nodes) = (thought.depth, thought.nodes);
        Analysis { best, value, exact, cdg: determined.is_some(), moves, line, depth, nodes }
    }

    /// A searched score, marked exact if it is a whole number of seeds that can be proved.
    fn firmed(&self, game: &Game, Scored { pit, score, settled }: Scored) -> MoveValue {
        let (next, taken) = game.position().board.play(pit.place(), game.rules());
        let exact = settled || (score % SEED == 0 && self.proves(game, next, taken - score / SEED));
        MoveValue { pit, value: Seeds(score), exact }
    }

    fn proves(&self, game: &Game, board: Board, value: i32) -> bool {
        let tables = self.tables_for(game.rules());
        tables.is_some_and(|tables| proof::proves(board, value, game.rules(), tables))
    }
}

/// A determined game gives its winner every seed but one. Tables to 21 seeds confirm that nothing
/// is better in any of the ten, under either grand slam rule.
fn settle(moves: &mut [MoveValue], determined: &Determined, position: &Position) {
    let net = (i32::from(position.seeds()) - 2) * SEED;
    let value = Seeds(if determined.winner == position.side() { net } else { -net });
    for one in moves.iter_mut().filter(|one| !one.exact) {
        one.exact = one.pit == determined.line[0];
        one.value = if one.exact { value } else { one.value.min(value) };
    }
}
