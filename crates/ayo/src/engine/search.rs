//! Principal variation search below the root.
//!
//! Every position is evaluated as it is made. That one guess orders the moves, decides which are
//! searched less or not at all, and is the score at the horizon.

use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

use super::network::Network;
use super::{DECIDED, Goal, INFINITE, SEED, WIN};
use crate::board::Board;
use crate::hash::{Entry, Hash};
use crate::rules::ROW;
use crate::{Rules, Tables};

/// How often the clock is read.
const POLL_NODES: u64 = 4096;
/// Shallower nodes cost less to search again than to look up.
const HASH_DEPTH: i32 = 3;
/// A position is not searched if its static score is outside the window by this much, plus a margin
/// for each ply of depth.
const MARGIN: i32 = 80;
const MARGIN_PER_PLY: i32 = 90;
/// The same margin for a score from the tables, which only a repetition can upset.
const TABLE_MARGIN: i32 = 350;
/// Later moves lose a ply, and another for each of these by which they fall short of alpha.
const REDUCTION_STEP: i32 = 120;
const MOST_REDUCTION: i32 = 3;
/// A lead that the tables promise is safer than one that is guessed. So its first seeds count more.
const SAFE_SEEDS: i32 = 2;
const SAFE_BONUS: i32 = 2 * SEED;
/// A seed still to be captured counts this much less, so that a winner gets on with it.
const DELAY: i32 = 3;
const SEEN_SLOTS: usize = 1024;

/// What all threads of one search share.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rules: Rules,
    pub goal: Goal,
    pub network: &'a Network,
    pub hash: &'a Hash,
    pub tables: &'a Tables,
    /// The most seeds at which the tables are consulted.
    pub table_seeds: i32,
    /// A game is being played within the tables. They know nothing of its history and cannot tell
    /// progress from delay, so they serve as the evaluation, and the search goes on.
    pub within_tables: bool,
    pub deadline: Option<Instant>,
    pub node_limit: u64,
    pub stop: &'a AtomicBool,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub board: Board,
    /// The mover's store less the opponent's.
    pub lead: i32,
    pub seeds: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Child {
    pub node: Node,
    /// The static score, for the player who has just moved.
    pub guess: i32,
    pub place: u8,
    /// The static score is exact, and needs no search.
    pub settled: bool,
}

pub struct Searcher<'a> {
    pub context: Context<'a>,
    /// The positions visited.
    pub nodes: u64,
    pub stopped: bool,
    /// The clock is next read at this many nodes.
    next_poll: u64,
    /// The game since its last capture, and then the line being searched.
    path: Vec<Board>,
    /// How many boards of `path` fall in each slot. Most slots are empty, which saves a scan.
    seen: [u32; SEEN_SLOTS],
    /// Keeps the scores of different kinds of search apart in the hash table.
    salt: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(context: Context<'a>, history: impl Iterator<Item = Board>) -> Self {
        let kind = context.rules as u64 * 4 + context.goal as u64 * 2;
        let salt = kind + u64::from(context.within_tables);
        let (path, seen) = (Vec::new(), [0; SEEN_SLOTS]);
        let mut searcher =
            Self { context, nodes: 0, stopped: false, next_poll: 0, path, seen, salt };
        history.for_each(|board| searcher.enter(board));
        searcher
    }

    #[inline(always)]
    pub fn make(&mut self, parent: &Node, place: usize, ply: i32) -> Child {
        self.nodes += 1;
        let (board, taken) = parent.board.play(place, self.context.rules);
        let node = Node { board, lead: -parent.lead - taken, seeds: parent.seeds - taken };
        let (score, settled) = if node.seeds < -node.lead && self.context.goal == Goal::Win {
            (ply + 1 - WIN, true)
        } else if node.seeds <= self.context.table_seeds {
            self.consult_tables(&node, ply + 1)
        } else {
            (node.lead * SEED + self.context.network.evaluate(board, node.seeds), false)
        };
        Child { node, guess: -score, place: place as u8, settled }
    }

    fn consult_tables(&self, node: &Node, ply: i32) -> (i32, bool) {
        if let Some(score) = self.repetition(node, ply) {
            return (score, true);
        }
        let value = self.context.tables.probe(node.board).unwrap_or_default();
        let margin = node.lead + value;
        let bonus = match self.context.goal {
            Goal::Win => margin.clamp(-SAFE_SEEDS, SAFE_SEEDS) * SAFE_BONUS - value * DELAY,
            Goal::Seeds => 0,
        };
        (margin * SEED + bonus, !self.context.within_tables)
    }

    /// The score of `child` for the player who made it, with `depth` plies left at its parent.
    #[inline(always)]
    pub fn descend(&mut self, child: &Child, depth: i32, ply: i32, alpha: i32, beta: i32) -> i32 {
        if child.settled || depth <= 1 {
            return child.guess;
        }
        -self.search(&child.node, depth - 1, ply + 1, -beta, -alpha)
    }

    fn search(&mut self, node: &Node, depth: i32, ply: i32, alpha: i32, beta: i32) -> i32 {
        let moves = node.board.moves(self.context.rules);
        if moves.is_empty() {
            return self.ended(node.lead + node.board.row_lead(), ply);
        }
        if depth == 1 {
            let mut best = -INFINITE;
            for place in moves {
                best = best.max(self.make(node, place, ply).guess);
                if best >= beta {
                    break;
                }
            }
            return best;
        }
        if let Some(score) = self.repetition(node, ply) {
            return score;
        }
        if self.nodes >= self.next_poll && self.must_stop() {
            return 0;
        }
        let key = self.key(node);
        let entry = (depth >= HASH_DEPTH).then(|| self.context.hash.get(key)).flatten();
        if let Some(entry) = entry.filter(|entry| i32::from(entry.depth) >= depth) {
            let score = nearer(entry.score.into(), -ply);
            if (entry.at_least && score >= beta) || (entry.at_most && score <= alpha) {
                return score;
            }
        }

        // Each word of `order` is a guess over an index, so that sorting moves no children.
        let (mut children, mut order) = ([Child::default(); 8], [i32::MIN; ROW]);
        let favourite = entry.map_or(u8::MAX, |entry| entry.place);
        for place in moves {
            let child = self.make(node, place, ply);
            let rank = if child.place == favourite { INFINITE } else { child.guess };
            (children[place], order[place]) = (child, rank << 3 | place as i32);
            if depth > HASH_DEPTH {
                self.context.hash.prefetch(self.key(&child.node));
            }
        }
        self.enter(node.board);
        let (best, place) = self.choose(&children, order, depth, ply, alpha, beta);
        self.leave();
        if depth >= HASH_DEPTH && !self.stopped {
            let (score, depth) = (nearer(best, ply) as i16, depth as u8);
            let (at_least, at_most) = (best > alpha, best < beta);
            self.context.hash.put(key, Entry { score, depth, place, at_least, at_most });
        }
        best
    }

    /// Searches the children from the best guess down. Gives the best score, and its move.
    #[inline(always)]
    fn choose(
        &mut self,
        children: &[Child; 8],
        mut order: [i32; ROW],
        depth: i32,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, u8) {
        let margin = match self.context.within_tables {
            true => TABLE_MARGIN,
            false => MARGIN + MARGIN_PER_PLY * (depth - 1),
        };
        let (mut best, mut best_place) = (-INFINITE, 0);
        for tried in 0..ROW {
            let next = order.into_iter().fold(i32::MIN, i32::max);
            if next == i32::MIN {
                break;
            }
            order[next as usize & 7] = i32::MIN;
            let child = &children[next as usize & 7];
            let hopeless = child.guess + margin <= alpha && alpha < DECIDED;
            let score = if hopeless || (child.guess - margin >= beta && beta > -DECIDED) {
                child.guess
            } else if tried == 0 {
                self.descend(child, depth, ply, alpha, beta)
            } else {
                self.challenge(child, depth, ply, alpha, beta)
            };
            if score > best {
                (best, best_place, alpha) = (score, child.place, alpha.max(score));
                if score >= beta {
                    break;
                }
            }
        }
        (best, best_place)
    }

    /// Searches a move that is expected not to beat `alpha`: cheaply, and properly if it does.
    #[inline(always)]
    pub fn challenge(&mut self, child: &Child, depth: i32, ply: i32, alpha: i32, beta: i32) -> i32 {
        let shortfall = (alpha - child.guess).max(0) / REDUCTION_STEP;
        let reduction = (1 + shortfall).min(MOST_REDUCTION).min(depth - 2).max(0);
        let mut score = self.descend(child, depth - reduction, ply, alpha, alpha + 1);
        if score > alpha && (reduction > 0 || score < beta) {
            score = self.descend(child, depth, ply, alpha, beta);
        }
        score
    }

    /// The mover's score if `node`, which would follow the path, is already on it.
    #[inline]
    pub fn repetition(&self, node: &Node, ply: i32) -> Option<i32> {
        let mut same_side = self.path.iter().rev().skip(1).step_by(2);
        let repeats = self.seen[slot(node.board)] > 0 && same_side.any(|&old| old == node.board);
        repeats.then(|| self.ended(node.lead + node.board.repetition_lead(self.context.rules), ply))
    }

    fn ended(&self, margin: i32, ply: i32) -> i32 {
        match self.context.goal {
            Goal::Win => margin.signum() * (WIN - ply),
            Goal::Seeds => margin * SEED,
        }
    }

    #[inline]
    fn enter(&mut self, board: Board) {
        self.seen[slot(board)] += 1;
        self.path.push(board);
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(board) = self.path.pop() {
            self.seen[slot(board)] -= 1;
        }
    }

    #[inline]
    pub fn key(&self, node: &Node) -> u64 {
        node.board.key(node.lead, self.salt)
    }

    #[cold]
    pub fn must_stop(&mut self) -> bool {
        let Context { stop, deadline, node_limit, .. } = self.context;
        self.stopped = self.stopped
            || self.nodes >= node_limit
            || stop.load(Ordering::Relaxed)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.next_poll = if self.stopped { 0 } else { node_limit.min(self.nodes + POLL_NODES) };
        self.stopped
    }
}

#[inline]
fn slot(board: Board) -> usize {
    let mixed = (board.own ^ board.other << 4).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (64 - SEEN_SLOTS.ilog2())) as usize
}

/// A won or lost score as it stands `plies` closer to the end. The table keeps scores that way.
#[inline]
fn nearer(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
