//! What each move of a game cost.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::SEED;
use crate::{Engine, Game, Limits, Outcome, Pit, Position, Rules, Seeds, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub rules: Rules,
    pub moves: Vec<Reviewed>,
    /// The position after the last move.
    pub last: Position,
    /// `None` if the record stops before the end.
    pub outcome: Option<Outcome>,
}

/// A move, from its player's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reviewed {
    /// From 1.
    pub ply: usize,
    pub side: Side,
    /// Before the move.
    pub position: Position,
    pub played: Pit,
    pub captured: u8,
    /// `played` itself if nothing was better.
    pub best: Pit,
    /// The net seeds from those on the board, with the best move.
    pub value: Seeds,
    /// `value` and the lead in the stores: how the game should end.
    pub margin: Seeds,
    /// How many of them the move gave up.
    pub cost: Seeds,
    /// Both `value` and `cost` are exact.
    pub exact: bool,
    pub cdg: bool,
}

impl Engine {
    /// Analyses each position within `limits`, and hands each move to `each` as it is done.
    /// `None` if it was stopped.
    pub fn review(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &AtomicBool,
        mut each: impl FnMut(&Reviewed),
    ) -> Option<Review> {
        self.clear();
        let mut so_far = Game::from_position(game.positions()[0], game.rules());
        let mut moves = Vec::new();
        for &played in game.moves() {
            let (position, analysis) = (so_far.position(), self.analyse(&so_far, limits, stop));
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let chosen = analysis.moves.iter().find(|one| one.pit == played)?;
            let (value, cost) = (analysis.value, Seeds(analysis.value.0 - chosen.value.0));
            so_far.push(played);
            let reviewed = Reviewed {
                ply: moves.len() + 1,
                side: position.side(),
                position,
                played,
                captured: position.seeds() - so_far.position().seeds(),
                best: analysis.best.filter(|_| cost.0 > 0).unwrap_or(played),
                value,
                margin: Seeds(value.0 + position.lead() * SEED),
                cost,
                exact: analysis.exact && chosen.exact,
                cdg: analysis.cdg,
            };
            each(&reviewed);
            moves.push(reviewed);
        }
        Some(Review { rules: game.rules(), moves, last: game.position(), outcome: game.outcome() })
    }
}
