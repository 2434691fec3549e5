//! The positions between the root and the node being searched.

use super::table::Query;
use crate::board::piece::ATTACKER;
use crate::board::{Hand, scramble};

const BUCKETS: usize = 1 << 11;
const NONE: u16 = u16::MAX;

struct Step {
    key: u64,
    hand: Hand,
    /// The key of the whole path down to here.
    path_key: u64,
    /// The next step up in the same bucket.
    previous: u16,
}

pub struct Path {
    steps: Vec<Step>,
    deepest: Box<[u16; BUCKETS]>,
}

impl Path {
    pub fn new() -> Self {
        Self { steps: Vec::new(), deepest: Box::new([NONE; BUCKETS]) }
    }

    #[inline]
    pub fn len(&self) -> u16 {
        self.steps.len() as u16
    }

    #[inline]
    pub fn push(&mut self, key: u64, hand: Hand) {
        let above = self.steps.last().map_or(0, |step| step.path_key);
        let path_key = scramble(above.wrapping_add(hand.bits().into())) ^ key;
        let depth = self.len();
        let previous = std::mem::replace(&mut self.deepest[key as usize % BUCKETS], depth);
        self.steps.push(Step { key, hand, path_key, previous });
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.deepest[step.key as usize % BUCKETS] = step.previous;
        }
    }

    pub fn truncate(&mut self, len: u16) {
        while self.len() > len {
            self.pop();
        }
    }

    /// The key of the path down to `depth`, in two halves.
    #[inline]
    pub fn key_to(&self, depth: u16) -> Option<[u32; 2]> {
        self.steps
            .get(depth as usize)
            .map(|step| [step.path_key as u32, (step.path_key >> 32) as u32])
    }

    /// The depth of an ancestor with this board and no less in the attacker's hand. Any mate from
    /// here is a shorter one from there, so the attacker has gained nothing by coming.
    #[inline]
    pub fn repeats(&self, query: &Query) -> Option<u16> {
        let mut depth = self.deepest[query.key as usize % BUCKETS];
        while let Some(step) = self.steps.get(depth as usize) {
            if step.key == query.key && step.hand.covers(query.hands[ATTACKER]) {
                return Some(depth);
            }
            depth = step.previous;
        }
        None
    }
}
