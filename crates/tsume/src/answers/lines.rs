//! From a proof to a line of play.

use shogi::Move;

use super::shorten;
use crate::board::piece::{ATTACKER, EMPTY};
use crate::board::{Board, NOWHERE, Play};
use crate::dfpn::{Node, Plies, Search, UNBOUNDED};
use crate::limits::{Budget, Spent};
use crate::problem::Problem;

/// Up to this length the shortest mate is sought from below, where refutations are cheap. Beyond it
/// the proof in hand is shortened instead.
const CLIMBING_LIMIT: Plies = 15;
/// How many equally long lines are compared in search of one that leaves nothing in hand.
const MOST_TIES: usize = 64;
/// Within this many plies of mate, the composer's attacker keeps pieces in hand if possible.
pub const THRIFTY_PLIES: Plies = 5;
/// For a line that only illustrates: the nodes for finding the best, and then for shortening another.
const GOOD_LINE_NODES: u64 = 10_000;

/// A line on the solver's board, as far as it consists of checks and their answers.
pub struct Played {
    /// One more than the plays.
    pub boards: Vec<Board>,
    pub plays: Vec<Play>,
}

impl Played {
    pub fn new(problem: &Problem, moves: &[Move]) -> Self {
        let mut line = Self { boards: vec![problem.board().clone()], plays: Vec::new() };
        while let Some(play) =
            moves.get(line.plays.len()).and_then(|&mv| problem.play_of(line.end(), mv))
        {
            line.boards.push(line.end().after(play));
            line.plays.push(play);
        }
        line
    }

    pub fn end(&self) -> &Board {
        &self.boards[self.plays.len()]
    }

    /// Each of a side's other moves, with the index of the move that it would replace.
    pub fn others(&self, side: usize) -> impl Iterator<Item = (usize, Play)> {
        let own = (0..self.plays.len()).filter(move |&index| self.boards[index].turn() == side);
        own.flat_map(|index| self.boards[index].plays().into_iter().map(move |play| (index, play)))
            .filter(|&(index, play)| play != self.plays[index])
    }

    /// As real moves, `plays` from the position after `index` moves.
    pub fn moves_from(&self, problem: &Problem, index: usize, plays: &[Play]) -> Vec<Move> {
        problem.moves(&[&self.plays[..index], plays].concat()).split_off(index)
    }
}

/// The composer's line if that is soon found, and `true`; or else a good one. `None` if there is no mate.
pub fn good(
    search: &mut Search,
    board: &Board,
    budget: &mut Budget,
) -> Result<Option<(Vec<Play>, bool)>, Spent> {
    let node = Node::new(board, UNBOUNDED);
    let value = search.settle(node.clone(), budget)?;
    if !value.is_mate() {
        return Ok(None);
    }
    let plies = search.least_proved(&node).unwrap_or(value.plies);
    if let Ok(line) =
        budget.share(GOOD_LINE_NODES, |budget| best(search, board, plies, true, budget))
    {
        return Ok(Some((line, true)));
    }
    let shortened =
        budget.share(GOOD_LINE_NODES, |budget| shorten::line(search, board, plies, budget));
    // Any proof must come from a table that does not leave interpositions out.
    let any = || {
        let mut plain = search.aside();
        let plies = plain.settle(node, budget)?.plies;
        any(&mut plain, board, plies, budget)
    };
    Ok(Some((shortened.map_or_else(any, Ok)?, false)))
}

/// A line of the proof that `board` is mate within `plies`.
pub fn any(
    search: &mut Search,
    board: &Board,
    plies: Plies,
    budget: &mut Budget,
) -> Result<Vec<Play>, Spent> {
    let (mut board, mut left, mut line) = (board.clone(), plies, Vec::new());
    loop {
        let (value, play) = search.decide(Node::new(&board, left), budget)?;
        if !value.is_mate() {
            return Err(Spent);
        }
        let Some(play) = play else { return Ok(line) };
        line.push(play);
        board.play(play);
        left = value.plies - 1;
    }
}

/// Best play by both sides on `board`, which is mate within `plies`.
pub fn best(
    search: &mut Search,
    board: &Board,
    plies: Plies,
    composer: bool,
    budget: &mut Budget,
) -> Result<Vec<Play>, Spent> {
    if composer {
        search.leave_out_futile();
    }
    let mut finder = Finder { search, budget, composer };
    let start =
        Branch { board: board.clone(), left: finder.least_plies(board, plies)?, line: Vec::new() };
    let (least, mut ties) = (start.left, Vec::new());
    let mut best = finder.follow(start, &mut ties)?;
    for _ in 0..MOST_TIES {
        let Some(tie) = ties.pop().filter(|_| best.left_in_hand() > 0) else { break };
        let other = finder.follow(tie, &mut ties)?;
        if (other.left_in_hand(), other.line.len()) < (best.left_in_hand(), best.line.len()) {
            best = other;
        }
    }
    // Where a futile interposition had to be played, another check may be quicker with all counted.
    if best.line.len() > least as usize {
        let mut plain = search.aside();
        let value = plain.settle(Node::new(board, best.line.len() as Plies - 2), budget)?;
        if value.is_mate() {
            return self::best(&mut plain, board, value.plies, false, budget);
        }
    }
    Ok(best.line)
}

/// A position on a best line, with the exact length of its mate.
struct Branch {
    board: Board,
    left: Plies,
    line: Vec<Play>,
}

impl Branch {
    fn after(&self, play: Play, left: Plies) -> Self {
        Self { board: self.board.after(play), left, line: [&self.line[..], &[play]].concat() }
    }

    fn left_in_hand(&self) -> u32 {
        self.board.hands()[ATTACKER].total()
    }
}

struct Finder<'a, 'b> {
    search: &'a mut Search,
    budget: &'a mut Budget<'b>,
    composer: bool,
}

impl Finder<'_, '_> {
    fn least_plies(&mut self, board: &Board, mut most: Plies) -> Result<Plies, Spent> {
        let mut least = Plies::from(board.turn() == ATTACKER);
        while least < most {
            let bound = if least <= CLIMBING_LIMIT { least } else { most - 2 };
            let value = self.search.settle(Node::new(board, bound), self.budget)?;
            if value.is_mate() {
                most = value.plies;
            } else {
                least = bound + 2;
            }
        }
        Ok(most)
    }

    fn mates(&mut self, node: Node) -> Result<bool, Spent> {
        Ok(self.search.settle(node, self.budget)?.is_mate())
    }

    /// Plays on to the mate, and adds the defences that last equally long to `ties`.
    fn follow(&mut self, mut branch: Branch, ties: &mut Vec<Branch>) -> Result<Branch, Spent> {
        while branch.left > 0 {
            branch = if branch.board.turn() == ATTACKER {
                branch.after(self.quickest_check(&branch)?, branch.left - 1)
            } else {
                let mut longest = self.longest_defences(&branch)?.into_iter();
                let first = longest.next().ok_or(Spent)?;
                ties.extend(longest.rev());
                first
            };
        }
        Ok(branch)
    }

    fn quickest_check(&mut self, Branch { board, left, .. }: &Branch) -> Result<Play, Spent> {
        if self.composer && *left <= THRIFTY_PLIES {
            let mut checks = board.plays();
            checks.sort_by_key(|&play| {
                (
                    board.at(play.to) == EMPTY,
                    play.is_drop(),
                    *left == 1 && !board.after(play).is_mated(),
                )
            });
            for play in checks {
                if self.mates(Node::new(&board.after(play), left - 1))? {
                    return Ok(play);
                }
            }
        }
        let (value, play) = self.search.decide(Node::new(board, *left), self.budget)?;
        play.filter(|_| value.is_mate()).ok_or(Spent)
    }

    /// One longest defence, or under the composer's rule all of them. An interposition that is only
    /// captured is played if nothing else lasts as long, and then its two plies count.
    fn longest_defences(&mut self, branch: &Branch) -> Result<Vec<Branch>, Spent> {
        let Branch { board, left, .. } = branch;
        let (mut longest, mut captured) = (Vec::new(), Vec::new());
        for play in board.plays() {
            let after = board.after(play);
            let marked = Node::after_defence(board, play, left - 3);
            let interposed = if self.composer { marked.interposed } else { NOWHERE };
            if *left + Plies::from(interposed != NOWHERE) > 2
                && self.mates(Node { interposed, ..marked })?
            {
                continue;
            }
            if interposed == NOWHERE || self.mates(Node::new(&after, left - 1))? {
                longest.push(branch.after(play, left - 1));
            } else {
                captured.push(branch.after(play, left + 1));
            }
            if !self.composer {
                break;
            }
        }
        Ok(if longest.is_empty() { captured } else { longest })
    }
}
