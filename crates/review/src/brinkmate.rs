//! A brinkmate (必至) that a move played, missed or allowed.
//!
//! It is looked for only where the engine already sees a win, and only with the engine's own move or
//! the one played. So it explains a position's figures, and never contradicts them.

use shogi::{Move, Position};
use tsume::{Hisshi, Limits, Problem, Solver};

use crate::Entry;
use crate::findings::TURNING_POINT;

const WINNING: f64 = 0.9;
/// For each question.
const NODES: u64 = 40_000;
const PLIES: usize = 3;
const MEGABYTES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brinkmate {
    pub kind: BrinkmateKind,
    /// From the position before the move; or after it, for one that the move allowed.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrinkmateKind {
    Played,
    Missed,
    Allowed,
}

/// `position` is the entry's own.
pub(crate) fn find(entry: &Entry, position: &Position) -> Option<Brinkmate> {
    let played = entry.played.as_ref()?;
    let (is_mistake, has_mate) = (played.loss >= TURNING_POINT, entry.mates.mate.is_some());
    let proved = |kind, position: &Position, first: Option<Move>, plies| {
        let problem = Problem::with_attacker(position, position.turn()).ok()?;
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        let (Hisshi::Found { strategy, .. }, _) =
            Solver::new(MEGABYTES).hisshi(&problem, Some(first?), plies, &limits)
        else {
            return None;
        };
        // A line that ends in check is a mate.
        let moves =
            Some(strategy.line()).filter(|line| !problem.after(line).position().is_in_check())?;
        Some(Brinkmate { kind, moves })
    };
    if !is_mistake {
        let may_be = !has_mate && entry.mates.threat.is_some() && played.win_rate() >= WINNING;
        return may_be.then(|| proved(BrinkmateKind::Played, position, Some(played.mv), 1))?;
    }
    let missed = (!has_mate && entry.win_rate() >= WINNING)
        .then(|| proved(BrinkmateKind::Missed, position, entry.judgement.best(), PLIES));
    missed.flatten().or_else(|| {
        let mut after = Some(position.clone()).filter(|_| played.win_rate() <= 1.0 - WINNING)?;
        after.play(played.mv);
        proved(BrinkmateKind::Allowed, &after, played.outcome.line.get(1).copied(), PLIES)
    })
}
