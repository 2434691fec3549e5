//! A game's main line, as the searches see it.

use std::sync::{Mutex, PoisonError};

use fallibility::{Belief, Clock};
use shogi::{Color, Game, History, Move, Position, Sides, Verdict};

use crate::players;

/// Where the players went on after a repetition that ends the game by rule, the history starts
/// afresh, so that the rest is judged like any other play.
pub(crate) struct MainLine {
    pub moves: Vec<Move>,
    pub sides: Sides,
    /// What the record says of Black's strength, and of White's.
    pub stated: [Option<Belief>; 2],
    /// The mover's, in each position.
    pub clocks: Vec<Clock>,
    /// Each start, with the number of moves before it.
    starts: Vec<(usize, History)>,
    /// The history last asked for, and the moves before its start. The next is usually close to it.
    cursor: Mutex<(usize, History)>,
}

impl MainLine {
    /// `goes_on` says that a move is to follow the last position too.
    pub fn new(game: &Game, goes_on: bool) -> Self {
        let (moves, mut history) = (game.moves().collect::<Vec<_>>(), game.history(0));
        let mut starts = vec![(0, history.clone())];
        for (index, &mv) in moves.iter().enumerate() {
            history.play(mv);
            let is_repeated = history.position().verdict().is_some_and(|it| it != Verdict::Mated);
            if is_repeated
                && (goes_on || index + 1 < moves.len())
                && let Ok(position) = Position::from_sfen(&history.position().sfen())
            {
                history = History::new(position);
                starts.push((index + 1, history.clone()));
            }
        }
        Self {
            moves,
            sides: Sides::of(game),
            stated: [Color::Black, Color::White].map(|side| players::stated(game, side)),
            clocks: players::clocks(game),
            cursor: Mutex::new(starts[0].clone()),
            starts,
        }
    }

    /// The game after `index` moves.
    pub fn history(&self, index: usize) -> History {
        let start = &self.starts[self.starts.partition_point(|start| start.0 <= index) - 1];
        let mut cursor = self.cursor.lock().unwrap_or_else(PoisonError::into_inner);
        if cursor.0 != start.0 {
            cursor.clone_from(start);
        }
        let (before, history) = &mut *cursor;
        while *before + history.moves().len() > index {
            history.undo();
        }
        let reached = *before + history.moves().len();
        self.moves[reached..index].iter().for_each(|&mv| history.play(mv));
        history.clone()
    }
}
