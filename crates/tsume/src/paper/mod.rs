//! Grimbergen's solver: pattern distance, position evaluation and selective deepening.
//!
//! The whole tree is kept. A check is worth the sum over its defences (PATEVAL) and a position the
//! least of its checks, so the leaf that is expanded next is the most promising in the whole tree.

mod evaluation;

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use crate::board::geometry::bit;
use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::{Board, Play};
use crate::dfpn::{Child, Node, Role, UNBOUNDED};
use crate::limits::{Budget, Limits, Spent};
use crate::patterns::{Facts, Patterns};
use crate::{Length, Mate, Outcome, Problem, Solution, tuning};

/// The paper's limits. A node is a position added to the tree.
pub const NODES: u64 = 60_000;
pub const TIME: Duration = Duration::from_secs(600);

const ROOT: usize = 0;

/// The paper's system.
#[derive(Clone, Copy)]
pub struct PatternSolver<'a> {
    pub patterns: &'a Patterns,
    /// Whether the king's danger counts besides pattern distance.
    pub evaluates_position: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Not yet in the tree: it waits for the defence before it to be mated.
    Waiting,
    /// Not yet in the tree: a useless interposition, which waits for all before it.
    Useless,
    Open(u32),
    /// In so many plies, as the entry `proof` shows: this one, or the same position elsewhere.
    Mate {
        plies: i16,
        proof: usize,
    },
    /// In one, by the move that a pattern suggested.
    Suggested(Play),
    Escape,
}

impl State {
    fn plies(self) -> Option<i16> {
        match self {
            Self::Mate { plies, .. } => Some(plies),
            Self::Suggested(_) => Some(1),
            _ => None,
        }
    }

    fn value(self) -> Option<u32> {
        if let Self::Open(value) = self { Some(value) } else { None }
    }
}

struct Entry {
    /// How it is reached from its parent.
    edge: Option<Child>,
    state: State,
    children: Option<Range<usize>>,
}

struct Tree<'a> {
    solver: PatternSolver<'a>,
    entries: Vec<Entry>,
    /// The checks that are known to mate, by position.
    mates: HashMap<u64, State>,
    /// The keys of the positions above the one being worked on.
    path: Vec<u64>,
    budget: Budget<'a>,
}

impl PatternSolver<'_> {
    /// Finds any proof. A limit that is not given is the paper's.
    pub fn solve(&self, problem: &Problem, limits: &Limits) -> Solution {
        let limits = Limits {
            nodes: limits.nodes.or(Some(NODES)),
            time: limits.time.or(Some(TIME)),
            ..*limits
        };
        let entries = vec![Entry { edge: None, state: State::Open(0), children: None }];
        let mut tree = Tree {
            solver: *self,
            entries,
            mates: HashMap::new(),
            path: Vec::new(),
            budget: Budget::new(&limits),
        };
        let root = Node::new(problem.board(), UNBOUNDED);
        let outcome = loop {
            let state = tree.entries[ROOT].state;
            match state {
                State::Open(_) if tree.deepen(&root).is_ok() => {}
                State::Escape => break Outcome::NoMate,
                State::Mate { .. } => {
                    break Outcome::Mate(Mate::new(
                        problem,
                        &tree.line(&root.board),
                        Length::First,
                    ));
                }
                _ => break Outcome::Unknown,
            }
        };
        Solution { outcome, nodes: tree.budget.spent() }
    }
}

impl Tree<'_> {
    /// Expands the most promising leaf, and brings the values above it up to date.
    fn deepen(&mut self, root: &Node) -> Result<(), Spent> {
        let mut trail = vec![(ROOT, root.clone())];
        self.path.clear();
        while let Some((index, node)) = trail.last() {
            let Some(children) = self.entries[*index].children.clone() else { break };
            let open =
                children.filter_map(|child| Some((self.entries[child].state.value()?, child)));
            // Of the defences, the one furthest from mate is the likeliest to refute the check.
            let (_, best) =
                if node.board.turn() == ATTACKER { open.min() } else { open.max() }.ok_or(Spent)?;
            self.path.push(node.board.full_key());
            trail.push((best, self.node_of(best, node)));
        }
        while let Some((index, node)) = trail.pop() {
            self.grow(index, &node)?;
            self.path.pop();
        }
        Ok(())
    }

    fn node_of(&self, index: usize, parent: &Node) -> Node {
        let mut node = parent.clone();
        self.entries[index].edge.iter().for_each(|edge| node.descend(edge));
        node
    }

    /// Adds to the tree the children of an entry that are due, and gives it its value.
    fn grow(&mut self, index: usize, node: &Node) -> Result<(), Spent> {
        let children =
            self.entries[index].children.clone().unwrap_or_else(|| self.list_children(node));
        self.entries[index].children = Some(children.clone());
        let attacks = node.board.turn() == ATTACKER;
        self.path.push(node.board.full_key());
        let (mut all_mated, mut last_mated) = (true, true);
        for child in children.clone() {
            let waits = !attacks && self.entries[child].edge.is_some_and(|edge| edge.waits);
            let due = match self.entries[child].state {
                State::Waiting => !waits || last_mated,
                State::Useless => all_mated,
                _ => false,
            };
            if due {
                self.add(child, &self.node_of(child, node))?;
            }
            last_mated = self.entries[child].state.plies().is_some();
            all_mated &= last_mated;
            if if attacks { last_mated } else { self.entries[child].state == State::Escape } {
                break;
            }
        }
        self.path.pop();
        let state = self.gather(index, children, attacks);
        self.entries[index].state = state;
        if !attacks && state.plies().is_some() {
            self.mates.insert(node.board.full_key(), state);
        }
        Ok(())
    }

    fn list_children(&mut self, node: &Node) -> Range<usize> {
        let mut edges = Vec::new();
        node.list_children(true, &mut edges);
        edges.sort_by_key(|edge| edge.role != Role::Uncounted);
        let first = self.entries.len();
        self.entries.extend(edges.into_iter().map(|edge| {
            let state =
                if is_useless(&node.board, edge.play) { State::Useless } else { State::Waiting };
            Entry { edge: Some(edge), state, children: None }
        }));
        first..self.entries.len()
    }

    /// Adds one position. A check brings its defences with it.
    fn add(&mut self, index: usize, node: &Node) -> Result<(), Spent> {
        self.budget.spend()?;
        let key = node.board.full_key();
        self.entries[index].state = if let Some(&mate) = self.mates.get(&key) {
            mate
        } else if self.path.contains(&key) {
            State::Escape
        } else if node.board.turn() == DEFENDER {
            return self.grow(index, node);
        } else {
            self.leaf(&node.board)
        };
        Ok(())
    }

    fn leaf(&self, board: &Board) -> State {
        let facts = Facts::new(board);
        let (distance, mate) = self.solver.patterns.nearest(&facts);
        let danger = if self.solver.evaluates_position {
            evaluation::danger(&facts) - tuning::PAR_DANGER
        } else {
            0
        };
        let value = (tuning::PATTERN_WEIGHT * distance).saturating_add_signed(-danger)
            + tuning::PLY_COST * self.path.len() as u32;
        mate.map_or(State::Open(value), State::Suggested)
    }

    fn gather(&self, proof: usize, children: Range<usize>, attacks: bool) -> State {
        let states = self.entries[children].iter().map(|child| child.state);
        let (values, plies) =
            (states.clone().filter_map(State::value), states.clone().filter_map(State::plies));
        let mate = |plies: i16| State::Mate { plies: plies + 1, proof };
        if attacks {
            plies.min().map(mate).or(values.min().map(State::Open)).unwrap_or(State::Escape)
        } else if states.clone().any(|state| state == State::Escape) {
            State::Escape
        } else {
            values
                .reduce(u32::saturating_add)
                .map_or_else(|| mate(plies.max().unwrap_or(-1)), State::Open)
        }
    }

    /// A line of the proof. The defender interposes only when nothing else is left.
    fn line(&self, root: &Board) -> Vec<Play> {
        let (mut board, mut state, mut line) = (root.clone(), self.entries[ROOT].state, Vec::new());
        while let State::Mate { proof, .. } = state {
            // Below an uncounted capture, the tree's defender holds a piece that the real one lacks.
            let legal = board.plays();
            let children = &self.entries[self.entries[proof].children.clone().unwrap_or_default()];
            let proved = children
                .iter()
                .filter_map(|child| Some((child.edge?, child.state, child.state.plies()?)));
            let proved = proved.filter(|(edge, ..)| legal.contains(&edge.play));
            let best = match board.turn() {
                ATTACKER => proved.min_by_key(|&(_, _, plies)| plies),
                _ => proved.max_by_key(|&(edge, _, plies)| (edge.role == Role::Plain, plies)),
            };
            let Some((edge, next, _)) = best else { break };
            line.push(edge.play);
            board.play(edge.play);
            state = next;
        }
        if let State::Suggested(mate) = state {
            line.push(mate);
        }
        line
    }
}

/// The filter for useless interpositions: a drop that can be captured with nothing to recapture.
/// It stays out of the evaluation, but must still be mated before the check counts as proved.
fn is_useless(board: &Board, play: Play) -> bool {
    if board.turn() == ATTACKER || !play.is_drop() || board.checkers(DEFENDER) == 0 {
        return false;
    }
    let attackers = |side| board.attackers(play.to, side, board.occupied());
    let guards = attackers(DEFENDER);
    guards == 0 || guards == bit(board.king()) && attackers(ATTACKER).count_ones() > 1
}

#[cfg(test)]
mod tests {
    use shogi::{Color, Position};

    use super::*;

    /// The story of the paper's section 2.1: the silver lures the lance away from the rook's square.
    #[test]
    fn pateval_ranks_the_five_checks_as_the_paper_does() {
        let rook_beside_king = "kansosen tsume-patterns 1\ndrop R -1,0 | hand(R) protected(-1,0) | free(-1,0) \
             undefended(-1,0) closed(0,1) closed(0,-1) closed(1,1) closed(1,-1)";
        let patterns = Patterns::parse(rook_beside_king).unwrap().one_sided();
        let position = Position::from_sfen("6lll/5n1k1/5Kpp1/7N1/7N1/8b/9/9/9 b RS 1").unwrap();
        let board = Board::new(&position, Color::Black).unwrap();
        let distance = |board: &Board| patterns.nearest(&Facts::new(board)).0;
        assert_eq!(distance(&board), 1);
        let pateval = |check: Play| {
            let after = board.after(check);
            let sum: u32 =
                after.plays().into_iter().map(|defence| distance(&after.after(defence))).sum();
            (sum, check.to_move(Color::Black).to_usi())
        };
        let mut ranked: Vec<_> = board.plays().into_iter().map(pateval).collect();
        ranked.sort();
        let paper = [(0, "S*1c"), (10, "R*1b"), (10, "R*3b"), (20, "2d1b+"), (20, "2d3b+")];
        assert_eq!(ranked, paper.map(|(value, check)| (value, check.to_owned())));

        let solver = PatternSolver { patterns: &patterns, evaluates_position: false };
        let solution = solver.solve(&Problem::new(&position).unwrap(), &Limits::default());
        let line: Vec<_> =
            solution.outcome.into_mate().unwrap().moves.iter().map(|mv| mv.to_usi()).collect();
        assert_eq!(line, ["S*1c", "1a1c", "R*1b"]);
    }
}
