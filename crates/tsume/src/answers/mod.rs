//! The default solver, and the three answers that it gives.

mod duals;
mod lines;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use messages::Text;
use shogi::{Move, Position};

use crate::board::{Board, Play};
use crate::checker::{self, Fault};
use crate::dfpn::{Node, Plies, Search, UNBOUNDED};
use crate::knowledge::Knowledge;
use crate::limits::{Budget, Limits, Spent};
use crate::patterns::Patterns;
use crate::problem::Problem;
pub use duals::{Dual, DualKind};

/// A choice of `Limits::refining_nodes` that keeps nobody waiting: about a second.
pub const REFINING_NODES: u64 = 500_000;
/// The checker walks no deeper, for it recurses.
const LONGEST_VERIFIED: usize = 41;

/// Which mate is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Any proof. Its line is legal and ends in mate, but either side may have done better.
    First,
    /// The fewest plies against the longest defence, with every interposition counted.
    Shortest,
    /// As `Shortest`, but with futile interpositions left out.
    Composer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mate {
    pub moves: Vec<Move>,
    /// What the line is known to be: `First` if a limit came before the length that was asked for.
    pub length: Length,
    /// The pattern that ends it, unless it has no moves.
    pub pattern: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Mate(Mate),
    NoMate,
    /// A limit was reached first.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub outcome: Outcome,
    pub nodes: u64,
}

impl Mate {
    pub(crate) fn new(problem: &Problem, line: &[Play], length: Length) -> Self {
        let pattern = line.split_last().map(|(&last, before)| {
            let board =
                before.iter().fold(problem.board().clone(), |board, &play| board.after(play));
            Patterns::embedded().name(&board, last)
        });
        Self { moves: problem.moves(line), length, pattern }
    }
}

/// A df-pn solver. No answer depends on an earlier call.
pub struct Solver {
    search: Search,
}

impl Solver {
    /// Its table takes at most `megabytes`, and only as much of that as a problem needs.
    pub fn new(megabytes: usize) -> Self {
        Self::with_knowledge(megabytes, Knowledge::embedded())
    }

    pub fn with_knowledge(megabytes: usize, knowledge: Arc<Knowledge>) -> Self {
        Self { search: Search::new(megabytes.max(1).saturating_mul(1 << 20), knowledge) }
    }

    pub fn solve(&mut self, problem: &Problem, length: Length, limits: &Limits) -> Solution {
        let mut budget = Budget::new(limits);
        let refining = limits.refining_nodes.unwrap_or(u64::MAX);
        let outcome = match self.find_line(problem.board(), length, refining, &mut budget) {
            Ok(Some((line, length))) => Outcome::Mate(Mate::new(problem, &line, length)),
            Ok(None) => Outcome::NoMate,
            Err(Spent) => Outcome::Unknown,
        };
        Solution { outcome, nodes: budget.spent() }
    }

    fn find_line(
        &mut self,
        board: &Board,
        length: Length,
        refining: u64,
        budget: &mut Budget,
    ) -> Result<Option<(Vec<Play>, Length)>, Spent> {
        self.search.clear();
        let value = self.search.settle(Node::new(board, UNBOUNDED), budget)?;
        if !value.is_mate() {
            return Ok(None);
        }
        let any = lines::any(&mut self.search, board, value.plies, budget)?;
        let refine = |budget: &mut Budget| {
            lines::best(&mut self.search, board, value.plies, length == Length::Composer, budget)
        };
        let best = (length != Length::First).then(|| budget.share(refining, refine).ok()).flatten();
        Ok(Some(best.map_or((any, Length::First), |line| (line, length))))
    }

    /// Every other check along the line of `mate` that also mates, or that the limits left open.
    pub fn duals(&mut self, problem: &Problem, mate: &Mate, limits: &Limits) -> Vec<Dual> {
        duals::find(&mut self.search, problem, &mate.moves, &mut Budget::new(limits))
    }

    /// Has the plain checker walk a whole proof of `mate`, in which the solver only proposes the
    /// attacker's moves. Returns how many positions that took, or `None` if the proof is too long or
    /// a limit is reached.
    pub fn verify(
        &mut self,
        problem: &Problem,
        mate: &Mate,
        limits: &Limits,
    ) -> Result<Option<usize>, Fault> {
        self.search.clear();
        let (attacker, mut budget) = (problem.attacker(), Budget::new(limits));
        let plies = match self.search.settle(Node::new(problem.board(), UNBOUNDED), &mut budget) {
            _ if mate.length == Length::Shortest => mate.moves.len(),
            Ok(value) => value.plies as usize,
            Err(Spent) => return Ok(None),
        };
        if plies > LONGEST_VERIFIED {
            return Ok(None);
        }
        let mut propose = |position: &Position, left: usize| {
            let node = Node::new(&Board::new(position, attacker)?, left as Plies);
            let (value, play) = self.search.decide(node, &mut budget).ok()?;
            play.filter(|_| value.is_mate()).map(|play| play.to_move(attacker))
        };
        match checker::verify_tree(problem.position(), attacker, plies, &mut propose) {
            Err(Fault::Unanswered(_)) if budget.is_empty() => Ok(None),
            walked => walked.map(Some),
        }
    }

    /// The most plies that a mate on `board` takes, `Some(None)` if there is none, or `None` if `nodes`
    /// did not settle it; then the nodes spent. It gives no line, for the sake of speed.
    pub fn probe(&mut self, board: &Board, nodes: u64) -> (Option<Option<usize>>, u64) {
        self.search.clear();
        let mut budget = Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() });
        let value = self.search.settle(Node::new(board, UNBOUNDED), &mut budget).ok();
        (value.map(|value| value.is_mate().then_some(value.plies as usize)), budget.spent())
    }
}
