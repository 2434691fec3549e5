//! The first value of a position that has never been searched.

use std::sync::Arc;

use super::node::{Child, Node, monopolies};
use super::value::Value;
use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::view::RING;
use crate::board::{Board, NOWHERE, hands_key};
use crate::knowledge::Knowledge;
use crate::knowledge::estimate::Odds;
use crate::patterns::Nearest;

/// The most entries in the cache of estimates, which keeps it in the processor's cache.
const CACHE_ENTRIES: usize = 1 << 14;

pub struct Leaves {
    knowledge: Arc<Knowledge>,
    /// A position's key, with its odds in the low byte. A node is expanded many times, and its
    /// unsearched children are not in the table.
    cache: Vec<u64>,
}

impl Leaves {
    /// Takes a small share of `bytes`.
    pub fn new(bytes: usize, knowledge: Arc<Knowledge>) -> Self {
        let count = (bytes / 256).next_power_of_two().min(CACHE_ENTRIES);
        Self { knowledge, cache: vec![0; count] }
    }

    pub fn knowledge(&self) -> Arc<Knowledge> {
        Arc::clone(&self.knowledge)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cache[..])
    }

    #[inline]
    fn place(&self, child: &Child) -> (u64, usize) {
        let key = child.query.key ^ hands_key(child.query.hands);
        (key, key as usize & (self.cache.len() - 1))
    }

    /// As `Table::touch`.
    #[inline]
    pub fn touch(&self, child: &Child) -> u64 {
        self.cache[self.place(child).1]
    }

    #[inline]
    pub fn value(&mut self, parent: &Node, child: &Child, composer: bool) -> Value {
        let (key, slot) = self.place(child);
        if child.query.left > 0 && (self.cache[slot] ^ key) >> 8 == 0 {
            return Value::open(self.knowledge.numbers(self.cache[slot] as Odds));
        }
        let mut node = parent.clone();
        node.descend(child);
        if let Some(value) = at_horizon(&node, composer) {
            return value;
        }
        match self.look(&node) {
            Ok(odds) => {
                if node.left > 0 {
                    self.cache[slot] = key >> 8 << 8 | u64::from(odds);
                }
                Value::open(self.knowledge.numbers(odds))
            }
            Err(mate) => mate,
        }
    }

    /// The odds of a mate, or the mate itself if it is on the board or a pattern shows it.
    fn look(&self, node: &Node) -> Result<Odds, Value> {
        let (board, view) = (&node.board, node.board.view());
        let mut nearest = Nearest::NONE;
        if board.turn() == DEFENDER {
            if view.open & RING == 0 && board.way_out_without_flight().is_none() {
                return Err(mated(board));
            }
        } else {
            nearest = self.knowledge.contacts.nearest(board, &view);
            if let Some(play) = nearest.mate.filter(|_| node.left > 0) {
                let needs = monopolies(&board.after(play));
                let needs = if play.is_drop() {
                    needs.with(play.piece)
                } else {
                    needs.without(board.at(play.to))
                };
                return Err(Value::won(ATTACKER, needs, 1));
            }
        }
        Ok(self.knowledge.odds(board, &view, &nearest))
    }
}

fn mated(board: &Board) -> Value {
    Value::won(ATTACKER, monopolies(board), 0)
}

/// The value of a node that has too few plies left to need a search.
#[inline]
fn at_horizon(node: &Node, composer: bool) -> Option<Value> {
    let board = &node.board;
    let too_long = |needs, plies| Value::won(DEFENDER, needs, plies);
    if node.left > 0 {
        None
    } else if board.turn() == ATTACKER {
        (node.interposed == NOWHERE).then(|| too_long(Default::default(), 1))
    } else if node.left < 0 {
        Some(too_long(Default::default(), 0))
    } else if composer && board.gaps() != 0 {
        None
    } else {
        Some(board.way_out().map_or_else(|| mated(board), |needs| too_long(needs, 2)))
    }
}
