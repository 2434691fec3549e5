//! Depth-first proof-number search (Nagai, 2002), with or without a bound on the length.
//!
//! The path lives on the heap, so a mate of any length is safe. A repetition refutes the attacker,
//! but only on the path that it was found on: such a refutation names the ancestors it rests on,
//! and becomes a plain disproof when the search has climbed back to them all. Proofs never depend
//! on the path.

mod leaf;
mod node;
mod path;
mod table;
mod value;

use std::sync::Arc;

use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::{Board, Play};
use crate::knowledge::Knowledge;
use crate::limits::{Budget, Spent};
use crate::tuning;
use leaf::Leaves;
use node::Tally;
pub use node::{Child, Node, Role};
use path::Path;
use table::{Found, Table};
use value::{INFINITE, Loops, NEVER};
pub use value::{Plies, UNBOUNDED, Value};

/// No line is followed further. The longest composed problem has 1,525 plies.
const DEEPEST: u16 = 20_000;

struct Frame {
    node: Node,
    /// Where its children start in `Search::children`.
    first: usize,
    /// The child being searched.
    current: usize,
    thresholds: [u32; 2],
    nodes_before: u64,
    /// Whether a cycle may be near, so that the search must go on until it expands a new node.
    insists: bool,
    pawn_mate: bool,
}

pub struct Search {
    table: Table,
    path: Path,
    leaves: Leaves,
    frames: Vec<Frame>,
    children: Vec<Child>,
    bytes: usize,
    /// Whether lengths leave futile interpositions out.
    composer: bool,
}

impl Search {
    pub fn new(bytes: usize, knowledge: Arc<Knowledge>) -> Self {
        let leaves = Leaves::new(bytes, knowledge);
        let table = Table::new(bytes.saturating_sub(leaves.bytes()));
        let (frames, children) = (Vec::new(), Vec::new());
        Self { table, path: Path::new(), leaves, frames, children, bytes, composer: false }
    }

    /// A smaller, empty search, for a question whose answers must not mix with this one's.
    pub fn aside(&self) -> Self {
        Self::new(self.bytes / 4, self.leaves.knowledge())
    }

    /// The shortest mate within the node's plies that the table has a proof of.
    pub fn least_proved(&self, node: &Node) -> Option<Plies> {
        let (mut query, mut least) = (node.query(), None);
        while let Found::Settled(value) = self.table.find(&query, &self.path)
            && value.is_mate()
        {
            (least, query.left) = (Some(value.plies), value.plies - 1);
        }
        least
    }

    /// Forgets everything. Entries hold only among positions with the same pieces in all.
    pub fn clear(&mut self) {
        self.table.clear();
        self.composer = false;
    }

    /// Counts lengths by the composer's rule until cleared. No bounded search may have failed yet,
    /// for what that found would be false under the rule.
    pub fn leave_out_futile(&mut self) {
        self.composer = true;
    }

    /// Settles `node`.
    pub fn settle(&mut self, node: Node, budget: &mut Budget) -> Result<Value, Spent> {
        match self.table.find(&node.query(), &self.path) {
            Found::Settled(value) => Ok(value),
            _ => Ok(self.decide(node, budget)?.0),
        }
    }

    /// Settles `node` for an attacker who may not return to any of `earlier`.
    pub fn settle_avoiding(
        &mut self,
        node: Node,
        earlier: &[Board],
        budget: &mut Budget,
    ) -> Result<Value, Spent> {
        earlier.iter().for_each(|board| self.path.push(board.key(), board.hands()[ATTACKER]));
        let decided = self.decide(node, budget);
        self.path.truncate(0);
        Ok(decided?.0)
    }

    /// Settles `node`, and gives the move that wins, or else the one that seems to hold out longest.
    pub fn decide(
        &mut self,
        node: Node,
        budget: &mut Budget,
    ) -> Result<(Value, Option<Play>), Spent> {
        let depth = self.path.len();
        self.push(node, [INFINITE; 2], budget.spent());
        let decided = self.run(budget);
        self.frames.clear();
        self.children.clear();
        self.path.truncate(depth);
        decided
    }

    fn run(&mut self, budget: &mut Budget) -> Result<(Value, Option<Play>), Spent> {
        budget.spend()?;
        let mut tally = self.expand(false);
        loop {
            let Some(value) = self.conclusion(&tally) else {
                tally = self.descend(&tally, budget)?;
                continue;
            };
            let frame = self.frames.last().expect("the root is popped last");
            self.path.pop();
            let value = Value { loops: value.loops.above(self.path.len()), ..value };
            let effort = budget.spent() - frame.nodes_before;
            self.table.store(&frame.node.query(), &value, effort, &self.path);
            if self.frames.len() == 1 {
                let longest = || self.children.iter().rev().max_by_key(|child| child.plies());
                let best = if tally.least == 0 { self.children.get(tally.best) } else { longest() };
                return Ok((value, best.map(|child| child.play)));
            }
            self.children.truncate(frame.first);
            self.frames.truncate(self.frames.len() - 1);
            tally = self.update(value);
        }
    }

    fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a search has a root")
    }

    #[inline]
    fn push(&mut self, node: Node, thresholds: [u32; 2], nodes_before: u64) {
        let first = self.children.len();
        let (current, insists, pawn_mate) = (first, false, false);
        self.frames.push(Frame {
            node,
            first,
            current,
            thresholds,
            nodes_before,
            insists,
            pawn_mate,
        });
    }

    fn tally(&self) -> Tally {
        let frame = self.frames.last().expect("a search has a root");
        Tally::new(&self.children[frame.first..], frame.node.board.turn())
    }

    /// The value of the top node, if it is settled or has reached a threshold.
    #[inline]
    fn conclusion(&self, tally: &Tally) -> Option<Value> {
        let frame = self.frames.last()?;
        let children = &self.children[frame.first..];
        let numbers = tally.numbers(frame.node.board.turn());
        let value = if tally.least == 0 {
            frame.node.won_by(&children[tally.best])
        } else if tally.is_lost() {
            frame.node.lost(children)
        } else if numbers[0] >= frame.thresholds[0] || numbers[1] >= frame.thresholds[1] {
            Value::open(numbers)
        } else {
            return None;
        };
        Some(Value { pawn_mate: frame.pawn_mate && !value.is_mate(), ..value })
    }

    /// Enters the best child of the top node.
    #[inline]
    fn descend(&mut self, tally: &Tally, budget: &mut Budget) -> Result<Tally, Spent> {
        let frame = self.top();
        frame.current = frame.first + tally.best;
        let (index, insists, thresholds) = (frame.current, frame.insists, frame.thresholds);
        let mover = frame.node.board.turn();
        let child = self.children[index];
        // Searching its siblings may have settled it.
        let known = match self.table.find(&child.query, &self.path) {
            Found::Settled(value) => return Ok(self.update(value)),
            found => matches!(found, Found::Open(..)),
        };
        if self.path.len() >= DEEPEST {
            return Err(Spent);
        }
        let node = self.top().node.clone();
        self.push(node, tally.thresholds_for(&child, mover, thresholds), budget.spent());
        self.top().node.descend(&child);
        budget.spend()?;
        Ok(self.expand(insists && known))
    }

    /// Lists and values the children of the top node.
    ///
    /// Numbers that feed on themselves around a cycle can pass the thresholds for ever with nothing
    /// new expanded. So where a child has been met nearer the root, the thresholds are raised until
    /// a new node is reached (Kishimoto's threshold controlling algorithm, 2010).
    fn expand(&mut self, insists: bool) -> Tally {
        let frame = self.frames.last_mut().expect("a search has a root");
        let (query, first, mover) = (frame.node.query(), frame.first, frame.node.board.turn());
        self.path.push(query.key, query.hands[ATTACKER]);
        frame.insists = insists;
        frame.pawn_mate = frame.node.list_children(self.composer, &mut self.children);
        let ready = self.children[first..].iter().filter(|child| !child.waits);
        let touch = |child: &Child| self.table.touch(child.query.key) ^ self.leaves.touch(child);
        std::hint::black_box(ready.map(touch).fold(0, u64::wrapping_add));
        for index in first..self.children.len() {
            if (!self.children[index].waits || self.release(index))
                && self.assess(index).is_won_by(mover)
            {
                break;
            }
        }
        let (tally, frame) = (self.tally(), self.top());
        if frame.insists {
            let numbers = tally.numbers(mover);
            frame.thresholds = [0, 1].map(|side| frame.thresholds[side].max(numbers[side] + 1));
        }
        tally
    }

    /// Gives the current child of the top node its new value.
    #[inline]
    fn update(&mut self, value: Value) -> Tally {
        let frame = self.top();
        frame.pawn_mate |= value.pawn_mate;
        let mut index = frame.current;
        self.children[index].value = value;
        index += 1;
        while self.children.get(index).is_some_and(|child| child.waits) && self.release(index) {
            self.assess(index);
            index += 1;
        }
        self.tally()
    }

    /// Ends a child's wait if the one before it has failed, or if it declines a promotion after which
    /// the ban on mating by a pawn drop was met.
    #[inline]
    fn release(&mut self, index: usize) -> bool {
        let (before, child) = (self.children[index - 1].value, &mut self.children[index]);
        let mover = crate::board::piece::side(child.play.piece);
        child.waits = !(before.is_won_by(1 - mover) || mover == ATTACKER && before.pawn_mate);
        if !child.waits && mover == ATTACKER && !before.pawn_mate {
            child.handicap = tuning::UNPROMOTED_HANDICAP;
        }
        !child.waits
    }

    /// Values a child of the top node without searching it.
    #[inline]
    fn assess(&mut self, index: usize) -> Value {
        let frame = self.frames.last_mut().expect("a search has a root");
        let child = &mut self.children[index];
        child.value = match self.path.repeats(&child.query) {
            Some(depth) => {
                let loops = Loops { first: depth, last: depth };
                Value { loops, ..Value::won(DEFENDER, child.query.hands[DEFENDER], NEVER) }
            }
            None => match self.table.find(&child.query, &self.path) {
                Found::Settled(value) => value,
                Found::Open(value, depth) => {
                    frame.insists |= depth < self.path.len();
                    value
                }
                Found::New(floor) => {
                    let mut value = self.leaves.value(&frame.node, child, self.composer);
                    if !value.is_settled() {
                        value.numbers = [0, 1].map(|side| value.numbers[side].max(floor[side]));
                    } else if value.is_mate() && value.plies > 0 {
                        self.table.store(&child.query, &value, 0, &self.path);
                    }
                    value
                }
            },
        };
        frame.pawn_mate |= child.value.pawn_mate;
        child.value
    }
}
