//! What a review says about mates at one move of a game.

use serde::{Deserialize, Serialize};
use shogi::{Move, Position, Verdict};

use crate::{Length, Limits, Mate, Outcome, Problem, Solver};

/// The nodes for each question, and the fewest for finding the shortest form of a mate that they prove.
const NODES: u64 = 3000;
const SHORTENING_NODES: u64 = 10_000;
const MEGABYTES: usize = 4;

/// What became of a forced mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// The move played mates, or leaves a forced mate, though perhaps a longer one.
    Kept,
    /// The move played is no check, or a check that lets the king escape.
    Missed,
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// A forced mate for the mover, if one was found.
    pub mate: Option<Mate>,
    /// What the move played did with that mate.
    pub fate: Option<Fate>,
    /// If the move played is no check but threatens mate (詰めろ), the mate that follows a pass.
    pub threat: Option<Mate>,
    /// Whether the mate was in one, and the move played did not mate, whatever its fate.
    pub passed_over: bool,
}

/// Examines `position` and the legal move `played` there, within a fixed number of nodes. Lines are
/// the shortest where the nodes sufficed to show it. The mover's own mate gets `shortening_nodes` for
/// that, if they are more than the usual.
pub fn examine(position: &Position, played: Option<Move>, shortening_nodes: u64) -> Moment {
    let mut solver = Solver::new(MEGABYTES);
    let mut solve = |at: &Position, length, shortening_nodes: u64| {
        let Ok(problem) = Problem::with_attacker(at, position.turn()) else {
            return Outcome::NoMate;
        };
        let mut within = |length, nodes| {
            solver
                .solve(&problem, length, &Limits { nodes: Some(nodes), ..Limits::default() })
                .outcome
        };
        match within(Length::First, NODES) {
            Outcome::Mate(first) if length != Length::First => Outcome::Mate(
                within(length, shortening_nodes.max(SHORTENING_NODES)).into_mate().unwrap_or(first),
            ),
            outcome => outcome,
        }
    };
    let mate = solve(position, Length::Shortest, shortening_nodes).into_mate();
    let Some(played) = played else { return Moment { mate, ..Moment::default() } };
    let mut after = position.clone();
    after.play(played);
    let is_mate_in_one = mate.as_ref().is_some_and(|mate| mate.moves.len() == 1);
    let passed_over = is_mate_in_one && after.verdict() != Some(Verdict::Mated);
    if !after.is_in_check() {
        after.pass();
        let threat = solve(&after, Length::Shortest, 0).into_mate();
        return Moment { fate: mate.as_ref().map(|_| Fate::Missed), mate, threat, passed_over };
    }
    let fate = mate.as_ref().map(|mate| match mate.moves.first() == Some(&played) {
        true => Fate::Kept,
        false => match solve(&after, Length::First, 0) {
            Outcome::Mate(_) => Fate::Kept,
            Outcome::NoMate => Fate::Missed,
            Outcome::Unknown => Fate::Unknown,
        },
    });
    Moment { mate, fate, threat: None, passed_over }
}

impl Moment {
    /// Whether the move played let the mate go, or passed over a mate in one.
    pub fn is_missed(&self) -> bool {
        self.passed_over || self.fate == Some(Fate::Missed)
    }
}

impl Mate {
    /// The number of moves, if it is established that no mate is shorter.
    pub fn established_plies(&self) -> Option<usize> {
        (self.length != Length::First).then_some(self.moves.len())
    }
}

impl Outcome {
    pub fn into_mate(self) -> Option<Mate> {
        if let Self::Mate(mate) = self { Some(mate) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(sfen: &str, played: &str) -> Moment {
        let position = Position::from_sfen(sfen).unwrap();
        examine(&position, Some(position.parse_move(played).unwrap()), 0)
    }

    #[test]
    fn a_mate_is_kept_or_missed() {
        let sfen = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
        assert_eq!(moment(sfen, "G*5b").fate, Some(Fate::Kept));
        assert_eq!(moment(sfen, "G*4a").fate, Some(Fate::Missed));
        let quiet = moment(sfen, "5i5h");
        assert_eq!(quiet.fate, Some(Fate::Missed));
        assert_eq!(quiet.mate.unwrap().pattern.unwrap().ja, "頭金");
    }

    #[test]
    fn a_quiet_move_by_white_threatens_mate() {
        let found = moment("4k4/9/9/9/9/4p4/9/9/4K4 w g 1", "5f5g");
        assert_eq!((found.mate, found.fate), (None, None));
        assert_eq!(found.threat.unwrap().moves[0].to_usi(), "G*5h");
        assert_eq!(moment(shogi::STARTPOS, "7g7f"), Moment::default());
    }
}
