//! The default solver, and the three answers that it gives.

mod check;
#[cfg(test)]
mod check_tests;
mod duals;
mod lines;
mod rounds;
mod shorten;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use messages::Text;
use serde::{Deserialize, Serialize};
use shogi::{Move, Position};

use crate::board::{Board, Play};
use crate::checker::{self, Fault};
use crate::dfpn::{Node, Plies, Search, UNBOUNDED};
use crate::knowledge::Knowledge;
use crate::limits::{Budget, Limits, Spent};
use crate::patterns::Patterns;
use crate::problem::Problem;
pub use check::{Finding, FindingKind, Judgement};
pub use duals::{Dual, DualKind};
pub(crate) use lines::good as good_line;
pub use tree::{Branch, BranchKind, Tree};

/// A choice of `Limits::refining_nodes` that keeps nobody waiting: about a second.
pub const REFINING_NODES: u64 = 500_000;
/// The composer's length is tried for this long before the proof is shortened. After that it is
/// tried again if somebody insists, or if the line has no more than this many plies.
const FIRST_TRY_NODES: u64 = 20_000;
const PROVABLE_PLIES: usize = 25;
/// The checker walks no deeper, for it recurses.
const LONGEST_VERIFIED: usize = 41;

/// Which mate is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    /// Any proof. Its line is legal and ends in mate, but either side may have done better.
    First,
    /// The fewest plies against the longest defence, with every interposition counted.
    Shortest,
    /// As `Shortest`, but with futile interpositions left out.
    Composer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mate {
    #[serde(with = "shogi::raw_moves")]
    pub moves: Vec<Move>,
    /// What the line is known to be: `First` if a limit came before the length that was asked for.
    pub length: Length,
    /// For `First`: whether a search for shorter mates and longer defences has chosen the line.
    pub is_shortened: bool,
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
        Self { moves: problem.moves(line), length, is_shortened: false, pattern }
    }
}

/// A df-pn solver. Solving starts afresh. The questions about an answer keep the table from solving it.
pub struct Solver {
    search: Search,
    /// The problem that the table is about, if it leaves futile interpositions out.
    subject: Option<u64>,
}

impl Solver {
    /// Its table takes at most `megabytes`, and only as much of that as a problem needs.
    pub fn new(megabytes: usize) -> Self {
        Self::with_knowledge(megabytes, Knowledge::embedded())
    }

    pub fn with_knowledge(megabytes: usize, knowledge: Arc<Knowledge>) -> Self {
        Self {
            search: Search::new(megabytes.max(1).saturating_mul(1 << 20), knowledge),
            subject: None,
        }
    }

    pub(crate) fn search(&mut self) -> &mut Search {
        &mut self.search
    }

    pub(crate) fn forget(&mut self) {
        self.search.clear();
        self.subject = None;
    }

    /// Readies the table for questions about `problem` under the composer's rule.
    pub(crate) fn take_up(&mut self, problem: &Problem) {
        let key = problem.board().full_key();
        if self.subject.replace(key) != Some(key) {
            self.search.clear();
        }
        self.search.leave_out_futile();
    }

    pub fn solve(&mut self, problem: &Problem, length: Length, limits: &Limits) -> Solution {
        let mut budget = Budget::new(limits);
        let outcome = match self.find_mate(problem, length, limits.refining_nodes, &mut budget) {
            Ok(mate) => mate.map_or(Outcome::NoMate, Outcome::Mate),
            Err(Spent) => Outcome::Unknown,
        };
        Solution { outcome, nodes: budget.spent() }
    }

    fn find_mate(
        &mut self,
        problem: &Problem,
        length: Length,
        refining: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Option<Mate>, Spent> {
        self.forget();
        let board = problem.board();
        let value = self.search.settle(Node::new(board, UNBOUNDED), budget)?;
        if !value.is_mate() {
            return Ok(None);
        }
        let any = lines::any(&mut self.search, board, value.plies, budget)?;
        let (is_composer, most) = (length == Length::Composer, refining.unwrap_or(u64::MAX));
        let best = |search: &mut Search, nodes, budget: &mut Budget| {
            let plies = search.least_proved(&Node::new(board, value.plies)).unwrap_or(value.plies);
            let line = budget
                .share(nodes, |budget| lines::best(search, board, plies, is_composer, budget));
            line.ok().map(|line| Mate::new(problem, &line, length))
        };
        let refined = match length {
            Length::First => None,
            Length::Shortest => best(&mut self.search, most, budget),
            Length::Composer => {
                best(&mut self.search, most.min(FIRST_TRY_NODES), budget).or_else(|| {
                    let line = shorten::line(&mut self.search, board, value.plies, budget)?;
                    let is_worth_trying = refining.is_none() || line.len() <= PROVABLE_PLIES;
                    let established =
                        is_worth_trying.then(|| best(&mut self.search, most, budget)).flatten();
                    established.or(Some(Mate {
                        is_shortened: true,
                        ..Mate::new(problem, &line, Length::First)
                    }))
                })
            }
        };
        self.subject = is_composer.then(|| board.full_key());
        Ok(Some(refined.unwrap_or_else(|| Mate::new(problem, &any, Length::First))))
    }

    /// A mate that the table already proves, with little more search.
    pub(crate) fn good_mate(&mut self, problem: &Problem, budget: &mut Budget) -> Option<Mate> {
        let (line, is_best) = lines::good(&mut self.search, problem.board(), budget).ok()??;
        Some(Mate::new(problem, &line, if is_best { Length::Composer } else { Length::First }))
    }

    /// Every other check along the line of `mate` that also mates, or that the limits left open.
    pub fn duals(&mut self, problem: &Problem, mate: &Mate, limits: &Limits) -> Vec<Dual> {
        self.take_up(problem);
        duals::find(&mut self.search, problem, &mate.moves, &mut Budget::new(limits))
    }

    /// Judges a problem that has a mate, with the legal `moves` as its solution.
    pub fn judge(&mut self, problem: &Problem, moves: &[Move], limits: &Limits) -> Judgement {
        self.take_up(problem);
        check::judge(&mut self.search, problem, moves, &mut Budget::new(limits))
    }

    /// The line that a problem's author most likely meant: `mate`'s, unless that leaves a piece in
    /// hand and a defence two plies shorter leaves none.
    pub fn intended(&mut self, problem: &Problem, mate: &Mate, limits: &Limits) -> Vec<Move> {
        self.take_up(problem);
        check::intended(&mut self.search, problem, &mate.moves, &mut Budget::new(limits))
    }

    /// The other defences and the other checks along a solution.
    pub fn tree(&mut self, problem: &Problem, moves: &[Move], limits: &Limits) -> Tree {
        self.take_up(problem);
        tree::grow(&mut self.search, problem, moves, &mut Budget::new(limits))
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
        self.forget();
        let claimed = (mate.length == Length::Shortest).then_some(mate.moves.len());
        self.walk(problem, claimed, &mut Budget::new(limits))
    }

    /// The same, for a mate of the plies `claimed` or else of any length. The table must count every
    /// interposition.
    pub(crate) fn walk(
        &mut self,
        problem: &Problem,
        claimed: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Fault> {
        let attacker = problem.attacker();
        let plies =
            match (claimed, self.search.settle(Node::new(problem.board(), UNBOUNDED), budget)) {
                (Some(plies), _) => plies,
                (_, Ok(value)) if !value.is_mate() => {
                    return Err(Fault::NotMate(problem.position().sfen()));
                }
                (_, Ok(value)) => value.plies as usize,
                (_, Err(Spent)) => return Ok(None),
            };
        if plies > LONGEST_VERIFIED {
            return Ok(None);
        }
        let mut propose = |position: &Position, left: usize| {
            let node = Node::new(&Board::new(position, attacker)?, left as Plies);
            let (value, play) = self.search.decide(node, budget).ok()?;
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
        self.forget();
        let mut budget = Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() });
        let value = self.search.settle(Node::new(board, UNBOUNDED), &mut budget).ok();
        (value.map(|value| value.is_mate().then_some(value.plies as usize)), budget.spent())
    }
}
