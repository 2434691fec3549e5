//! An answer as a tree: each other defence with its mate (変化), and each other check with its
//! refutation (紛れ).

use shogi::Move;

use super::lines::{self, Played};
use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::{Board, Play};
use crate::dfpn::{Node, Role, Search, UNBOUNDED};
use crate::limits::{Budget, Spent};
use crate::problem::Problem;

/// The nodes for one branch.
const BRANCH_NODES: u64 = 200_000;
/// Branches of branches are added, a level at a time, up to these limits.
const MOST_BRANCHES: usize = 300;
const MOST_LEVELS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchKind {
    /// Another defence, and the mate that follows it.
    Defence,
    /// Another check, and the defence that escapes.
    Try,
    /// A defence to a threat, and the play to a new brinkmate.
    Brinkmate,
    /// A limit left this move unsettled.
    Unsettled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub kind: BranchKind,
    /// How many moves of its parent's line come before it.
    pub after: usize,
    pub moves: Vec<Move>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub branches: Vec<Branch>,
    /// Whether every branch has all its own.
    pub is_complete: bool,
}

struct Grower<'a, 'b> {
    search: &'a mut Search,
    budget: &'a mut Budget<'b>,
    count: usize,
}

pub fn grow(search: &mut Search, problem: &Problem, moves: &[Move], budget: &mut Budget) -> Tree {
    let mut grower = Grower { search, budget, count: 0 };
    let mut branches = grower.branches(problem, moves, 0);
    let line = Played::new(problem, moves);
    branches.extend(line.others(ATTACKER).filter_map(|other| grower.tried(problem, &line, other)));
    branches.sort_by_key(|branch| branch.after);
    for level in 0..MOST_LEVELS {
        let before = grower.count;
        if !grower.deepen(problem, moves, &mut branches, level) {
            break;
        } else if grower.count == before {
            return Tree { branches, is_complete: true };
        }
    }
    Tree { branches, is_complete: false }
}

impl Grower<'_, '_> {
    /// Gives the defences `level` branches down their own. False if a limit stopped it.
    fn deepen(
        &mut self,
        problem: &Problem,
        moves: &[Move],
        branches: &mut [Branch],
        level: usize,
    ) -> bool {
        branches.iter_mut().filter(|branch| branch.kind == BranchKind::Defence).all(|branch| {
            let problem = problem.after(&moves[..branch.after]);
            if level > 0 {
                return self.deepen(&problem, &branch.moves, &mut branch.branches, level - 1);
            }
            let has_room = self.count < MOST_BRANCHES && !self.budget.is_empty();
            if has_room {
                branch.branches = self.branches(&problem, &branch.moves, 1);
            }
            has_room
        })
    }

    /// The other defences along a line, from its move `first` on. Futile interpositions are left out.
    fn branches(&mut self, problem: &Problem, moves: &[Move], first: usize) -> Vec<Branch> {
        let line = Played::new(problem, moves);
        let branch = |(index, play): (usize, Play)| {
            let (search, board) = (&mut *self.search, &line.boards[index]);
            let mate =
                self.budget.share(BRANCH_NODES, |budget| mate_after(search, board, play, budget));
            let (kind, rest) = match mate {
                Ok(rest) => (BranchKind::Defence, rest?),
                Err(Spent) => (BranchKind::Unsettled, Vec::new()),
            };
            let moves = line.moves_from(problem, index, &[vec![play], rest].concat());
            Some(Branch { kind, after: index, moves, branches: Vec::new() })
        };
        let found: Vec<_> =
            line.others(DEFENDER).filter(|it| it.0 >= first).filter_map(branch).collect();
        self.count += found.len();
        found
    }

    /// `None` for a check that mates, which is a dual.
    fn tried(
        &mut self,
        problem: &Problem,
        line: &Played,
        (index, play): (usize, Play),
    ) -> Option<Branch> {
        let (search, node) =
            (&mut *self.search, Node::new(&line.boards[index].after(play), UNBOUNDED));
        let (kind, escape) =
            match self.budget.share(BRANCH_NODES, |budget| search.decide(node, budget)) {
                Ok((value, _)) if value.is_mate() => return None,
                Ok((_, escape)) => (BranchKind::Try, escape),
                Err(Spent) => (BranchKind::Unsettled, None),
            };
        let plays: Vec<_> = [play].into_iter().chain(escape).collect();
        Some(Branch {
            kind,
            after: index,
            moves: line.moves_from(problem, index, &plays),
            branches: Vec::new(),
        })
    }
}

/// The mate after a defence, or `None` if that is a futile interposition.
fn mate_after(
    search: &mut Search,
    board: &Board,
    play: Play,
    budget: &mut Budget,
) -> Result<Option<Vec<Play>>, Spent> {
    let (node, mut children) = (Node::after_defence(board, play, UNBOUNDED), Vec::new());
    node.list_children(true, &mut children);
    for capture in children.iter().filter(|child| child.role == Role::Uncounted) {
        let mut handed_back = node.clone();
        handed_back.descend(capture);
        let value = budget.share(BRANCH_NODES / 8, |budget| search.settle(handed_back, budget));
        if value.is_ok_and(|value| value.is_mate()) {
            return Ok(None);
        }
    }
    Ok(Some(lines::good(search, &node.board, budget)?.ok_or(Spent)?.0))
}
