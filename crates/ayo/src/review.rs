//! What each move of a game cost, and why.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::reasons::{self, Reason};
use crate::{Assessment, Engine, Game, Limits, Pit};

/// A line is played this far, or further in an endgame, where the seeds fall late.
const LINE_PLIES: usize = 14;
const ENDGAME_PLIES: usize = 60;
const ENDGAME_SEEDS: u8 = 22;
/// Each move of a line gets this small a share of a position's nodes.
const LINE_SHARE: u64 = 20;

/// Libraries store it by its names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// The start, and the position after each move.
    pub positions: Vec<Assessment>,
    /// For each move; none unless it was bad.
    pub reasons: Vec<Vec<Reason>>,
}

impl Engine {
    /// Searches `nodes` in each position, from the last to the first, so that each move is judged by
    /// where it led. `done` hears of each position. `None` if it was stopped.
    pub fn review(
        &mut self,
        game: &Game,
        nodes: u64,
        stop: &AtomicBool,
        mut done: impl FnMut(),
    ) -> Option<Review> {
        self.clear();
        let mut so_far = game.clone();
        let mut positions = vec![self.assess(&so_far, None, Limits::nodes(nodes), stop)];
        let mut reasons = Vec::new();
        done();
        while let Some(played) = so_far.undo()
            && !stop.load(Ordering::Relaxed)
        {
            let next = positions.last()?;
            let here = self.assess(&so_far, Some((played, next)), Limits::nodes(nodes), stop);
            reasons.push(self.reasons(&so_far, &here, (played, next.best()), nodes, stop));
            positions.push(here);
            done();
        }
        positions.reverse();
        reasons.reverse();
        (!stop.load(Ordering::Relaxed)).then_some(Review { positions, reasons })
    }

    /// Why a move is bad, the main reason first; nothing if it is not. `reply` is the best answer to it.
    pub fn reasons(
        &mut self,
        game: &Game,
        assessment: &Assessment,
        (played, reply): (Pit, Option<Pit>),
        nodes: u64,
        stop: &AtomicBool,
    ) -> Vec<Reason> {
        let severity = assessment.of_move(played).and_then(|it| it.severity(assessment.prospect));
        let Some(best) =
            assessment.best().filter(|_| severity.is_some() && game.outcome().is_none())
        else {
            return Vec::new();
        };
        let [worse, better] = [vec![Some(played), reply], vec![Some(best)]]
            .map(|start| self.play_out(game, start.into_iter().flatten(), nodes, stop));
        reasons::find(game.moves().len(), &worse, &better)
    }

    /// The game, continued with the moves `start` and then as the engine would play both sides.
    pub fn play_out(
        &mut self,
        game: &Game,
        mut start: impl Iterator<Item = Pit>,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Game {
        let (mut line, limits) = (game.clone(), Limits::nodes(nodes / LINE_SHARE));
        let is_long_enough = |line: &Game| {
            let is_endgame = line.position().seeds() <= ENDGAME_SEEDS;
            let most = if is_endgame { ENDGAME_PLIES } else { LINE_PLIES };
            line.outcome().is_some() || line.moves().len() >= game.moves().len() + most
        };
        while !is_long_enough(&line)
            && let Some(pit) = start.next().or_else(|| self.choose(&line, limits, stop))
        {
            line.push(pit);
        }
        line
    }
}
