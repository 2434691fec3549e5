//! Brinkmate (必至): a threat of mate that no defence parries.
//!
//! Each of the attacker's moves gives check or threatens mate, and after the last every legal move
//! allows a mate. Its length counts both sides' moves up to that one. A check by the defender and
//! the answer to it are not counted.

mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use shogi::{Move, Position};

use crate::answers::{Branch, BranchKind, good_line};
use crate::checker::{self, Fault};
use crate::dfpn::{Node, UNBOUNDED};
use crate::limits::{Budget, Limits, Spent};
use crate::{Mate, Problem, Solver};
use search::{Hunt, Verdict};

/// The first effort, which each unsettled search multiplies by four.
const FIRST_EFFORT: u64 = 16;
/// Each length gets this many nodes in the first round, and four times as many in each further one.
const FIRST_ROUND_NODES: u64 = 100_000;
/// Once a brinkmate is found, showing that nothing is quicker gets this many more nodes, or as many
/// as finding it took.
const AFTERTHOUGHT_NODES: u64 = 150_000;
/// For the mate after one defence.
const LINE_NODES: u64 = 50_000;

/// How the attacker wins, from one move on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub play: Move,
    /// The plies to brinkmate, against the longest defence.
    pub plies: usize,
    /// Every defence that is not listed allows a mate.
    pub answers: Vec<(Move, Answer)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Next(Arc<Strategy>),
    /// The defence repeats a position with checks alone, which loses.
    PerpetualCheck,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hisshi {
    /// The attacker can mate at once.
    Mate(Mate),
    Found {
        strategy: Arc<Strategy>,
        /// Whether it is shown that there is no mate, and no shorter brinkmate.
        is_shortest: bool,
    },
    /// There is none within the plies asked for. For a given move, the defence that holds, if any is needed.
    None(Option<Move>),
    Unknown,
}

/// A brinkmate as people read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defences {
    /// The mate that the last move threatens.
    pub threat: Vec<Move>,
    /// Each defence that stops a threat's first move, or that answers a check.
    pub branches: Vec<Branch>,
}

impl Strategy {
    /// The moves to brinkmate, against the longest defence.
    pub fn line(&self) -> Vec<Move> {
        let rest = self.longest().map(|(defence, next)| [vec![defence], next.line()].concat());
        [vec![self.play], rest.unwrap_or_default()].concat()
    }

    fn longest(&self) -> Option<(Move, &Self)> {
        let nexts = self.answers.iter().filter_map(|(defence, answer)| match answer {
            Answer::Next(next) => Some((*defence, &**next)),
            Answer::PerpetualCheck => None,
        });
        // Where only a check holds out so long, the line must show it.
        let counted = nexts.clone().find(|(_, next)| next.plies + 2 == self.plies);
        counted.or(nexts.clone().find(|(_, next)| self.plies > 1 && next.plies == self.plies))
    }
}

impl Solver {
    /// The shortest brinkmate of at most `plies`, with the attacker to move. With `only`, it must
    /// begin with that legal move. Also gives the nodes spent.
    pub fn hisshi(
        &mut self,
        problem: &Problem,
        only: Option<Move>,
        plies: usize,
        limits: &Limits,
    ) -> (Hisshi, u64) {
        let mut budget = Budget::new(limits);
        self.forget();
        self.take_up(problem);
        let mut hunt = Hunt::new(self.search(), problem.attacker());
        // For each length, the next effort to try; none once it is refuted.
        let mut efforts = vec![Some(FIRST_EFFORT); plies.div_ceil(2)];
        let (mut mates, mut found, mut defence) = (only.map(|_| false), None, None);
        let (mut nodes, mut last_node) = (FIRST_ROUND_NODES, u64::MAX);
        while !budget.is_empty() && budget.spent() < last_node {
            mates =
                mates.or_else(|| hunt.mates(problem.position(), nodes / 8, &mut budget).ok()?);
            if mates == Some(true) {
                let mate = self.good_mate(problem, &mut budget);
                return (mate.map_or(Hisshi::Unknown, Hisshi::Mate), budget.spent());
            }
            for index in 0..efforts.len() {
                let share = nodes.min(last_node.saturating_sub(budget.spent()));
                let searched = budget.share(share, |budget| {
                    while let Some(effort) = efforts[index] {
                        hunt.effort = effort;
                        match hunt.start(problem.position(), only, 2 * index + 1, budget)? {
                            Verdict::Won(strategy) => return Ok(Some(strategy)),
                            Verdict::Lost(holds) => (efforts[index], defence) = (None, holds),
                            Verdict::Open => efforts[index] = Some(effort.saturating_mul(4)),
                        }
                        budget.spend()?;
                    }
                    Ok::<_, Spent>(None)
                });
                if let Ok(Some(strategy)) = searched {
                    efforts.truncate(strategy.plies / 2);
                    last_node =
                        last_node.min(budget.spent() + budget.spent().max(AFTERTHOUGHT_NODES));
                    found = Some(strategy);
                    break;
                }
            }
            if mates.is_some() && efforts.iter().all(Option::is_none) {
                let result = found.map_or(Hisshi::None(defence), |strategy| Hisshi::Found {
                    strategy,
                    is_shortest: true,
                });
                return (result, budget.spent());
            }
            nodes = if found.is_some() { nodes } else { nodes.saturating_mul(4) };
        }
        (
            found
                .map_or(Hisshi::Unknown, |strategy| Hisshi::Found { strategy, is_shortest: false }),
            budget.spent(),
        )
    }

    /// The defences along a strategy's line, each with its mate or its new brinkmate.
    pub fn defences(
        &mut self,
        problem: &Problem,
        strategy: &Strategy,
        limits: &Limits,
    ) -> Defences {
        self.take_up(problem);
        self.defences_within(problem, strategy, &mut Budget::new(limits))
    }

    fn defences_within(
        &mut self,
        problem: &Problem,
        strategy: &Strategy,
        budget: &mut Budget,
    ) -> Defences {
        let (after, longest) = (problem.after(&[strategy.play]), strategy.longest());
        let threat =
            after.passed().and_then(|passed| self.mate_line(&passed, budget)).unwrap_or_default();
        let mut branches = Vec::new();
        for &defence in after.position().legal_moves().iter() {
            let defended = after.after(&[defence]);
            let answer = strategy.answers.iter().find(|it| it.0 == defence).map(|it| &it.1);
            let (kind, rest, mut within) = match answer {
                _ if longest.is_some_and(|longest| longest.0 == defence) => continue,
                Some(Answer::PerpetualCheck) => continue,
                // A check changes nothing unless it is answered with mate, so it is not followed far.
                Some(Answer::Next(next)) if defended.position().is_in_check() => {
                    (BranchKind::Brinkmate, next.line(), Vec::new())
                }
                Some(Answer::Next(next)) => (
                    BranchKind::Brinkmate,
                    next.line(),
                    self.defences_within(&defended, next, budget).branches,
                ),
                None if threat
                    .first()
                    .is_some_and(|&first| self.still_mates(&defended, first, budget)) =>
                {
                    continue;
                }
                None => match self.mate_line(&defended, budget) {
                    Some(mate) => (BranchKind::Defence, mate, Vec::new()),
                    None => (BranchKind::Unsettled, Vec::new(), Vec::new()),
                },
            };
            within.iter_mut().for_each(|branch| branch.after += 1);
            branches.push(Branch {
                kind,
                after: 1,
                moves: [vec![defence], rest].concat(),
                branches: within,
            });
        }
        let Some((defence, next)) = longest else { return Defences { threat, branches } };
        let later = self.defences_within(&after.after(&[defence]), next, budget);
        branches.extend(later.branches.into_iter().map(|it| Branch { after: it.after + 2, ..it }));
        Defences { threat: later.threat, branches }
    }

    fn mate_line(&mut self, problem: &Problem, budget: &mut Budget) -> Option<Vec<Move>> {
        let search = self.search();
        let line = budget.share(LINE_NODES, |budget| good_line(search, problem.board(), budget));
        Some(problem.moves(&line.ok()??.0))
    }

    fn still_mates(&mut self, problem: &Problem, check: Move, budget: &mut Budget) -> bool {
        let Some(play) = problem.play_of(problem.board(), check) else { return false };
        let (node, search) = (Node::new(&problem.board().after(play), UNBOUNDED), self.search());
        budget
            .share(LINE_NODES / 100, |budget| search.settle(node, budget))
            .is_ok_and(|value| value.is_mate())
    }

    /// Has the plain checker try every legal defence to a strategy, and walk each mate. Returns how
    /// many positions that took, or `None` if a mate is too long or a limit is reached.
    pub fn verify_hisshi(
        &mut self,
        problem: &Problem,
        strategy: &Strategy,
        limits: &Limits,
    ) -> Result<Option<usize>, Fault> {
        self.forget();
        let (mut budget, mut is_whole) = (Budget::new(limits), true);
        let mut walk_mate = |position: &Position| {
            let walked = self.walk(&problem.at(position), None, &mut budget)?;
            is_whole &= walked.is_some();
            Ok(walked.unwrap_or(0))
        };
        let walked = checker::verify_brinkmate(problem.position(), strategy, &mut walk_mate)?;
        Ok(is_whole.then_some(walked))
    }
}
