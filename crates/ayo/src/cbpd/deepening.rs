//! The whole player's tree, which deepens until a limit is met. A leaf is worth the difference
//! between the stores, and what the endgame tables promise where they reach. Beyond them a count of
//! the rows stands in, rounded to whole seeds so that equal values stay common.

use web_time::Instant;

use crate::board::{Board, at};
use crate::hash::{Entry, Hash};
use crate::rules::ROW;
use crate::{Game, Limits, Rules, Tables};

/// A seed in the store. One that the tables only promise counts a point less, so that a winner gets
/// on with it.
const SEED: i32 = 32;
/// A lead that the tables promise is safer than one at the horizon, by this much.
const SAFE: i32 = 3 * SEED;
const WON: i32 = 200 * SEED;
const MOST_DEPTH: u32 = 100;
/// Shallower nodes cost less to search again than to look up.
const HASH_DEPTH: i32 = 4;
/// A move that is not the first and captures nothing is first searched this much less deeply.
const REDUCTION: i32 = 2;
/// A move's history runs from nothing to just under 2 to this power.
const HISTORY_BITS: u32 = 22;
/// How often the clock is read.
const POLL_NODES: u64 = 8192;

#[derive(Clone, Copy, Default)]
struct Node {
    board: Board,
    /// The mover's store less the opponent's.
    lead: i32,
    seeds: i32,
}

struct Tree<'a> {
    rules: Rules,
    tables: &'a Tables,
    /// The most seeds that the tables reach.
    table_seeds: i32,
    /// The game is already within the tables. They know nothing of its history, so the search goes
    /// on through them, and they value only its leaves.
    within_tables: bool,
    hash: &'a Hash,
    /// The game since its last capture, and then the line being searched.
    path: Vec<Board>,
    /// How often sowing each place, with each count of seeds, has cut a search off.
    history: [[i32; 64]; ROW],
    nodes: u64,
    next_poll: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    stopped: bool,
}

/// The places of the moves that share the best value, at the last depth that was finished.
pub fn best_moves(game: &Game, tables: &Tables, hash: &Hash, limits: Limits) -> Vec<usize> {
    let (position, rules) = (game.position(), game.rules());
    let root =
        Node { board: position.board, lead: position.lead(), seeds: position.seeds().into() };
    let table_seeds = if tables.fit(rules) { tables.seeds().into() } else { -1 };
    let mut tree = Tree {
        rules,
        tables,
        table_seeds,
        within_tables: root.seeds <= table_seeds,
        hash,
        path: game.repeatable().iter().map(|position| position.board).collect(),
        history: [[0; 64]; ROW],
        nodes: 0,
        next_poll: POLL_NODES,
        node_limit: limits.nodes.unwrap_or(u64::MAX),
        deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
        stopped: false,
    };
    let (mut best, mut equal) = (root.lead * SEED, Vec::from_iter(root.board.moves(rules)));
    for depth in 1..=limits.depth.unwrap_or(MOST_DEPTH).min(MOST_DEPTH) {
        // When every move is seen to lose, those of the last depth lose latest.
        match tree.root(&root, depth as i32, best, &equal) {
            Some(found) if found.0 > -WON => (best, equal) = found,
            _ => break,
        }
        if best == WON {
            break;
        }
    }
    equal
}

/// A seed for every eight points of lead. Each seed in a row is a point, and each pit that can be
/// sown is three.
#[inline]
fn rough_value(board: Board) -> i32 {
    (board.row_lead() + 3 * board.occupied_lead() + 4) >> 3
}

impl Tree<'_> {
    /// The best value and its moves. Both start from those of the last depth.
    fn root(
        &mut self,
        root: &Node,
        depth: i32,
        guess: i32,
        favourites: &[usize],
    ) -> Option<(i32, Vec<usize>)> {
        let mut places = Vec::from_iter(root.board.moves(self.rules));
        places.sort_by_key(|place| !favourites.contains(place));
        let (mut best, mut equal) = (-WON, Vec::new());
        for place in places {
            let child = self.child(root, place);
            if !equal.is_empty() && self.bound(&child, depth, best) < best {
                continue;
            }
            // MTD(f): null windows close in on the value.
            let (mut low, mut high) = (best, WON);
            let mut value = if equal.is_empty() { guess } else { best };
            while low < high && !self.stopped {
                let beta = value.clamp(low + 1, high);
                value = self.bound(&child, depth, beta);
                if value >= beta { low = value } else { high = value }
            }
            if low > best {
                (best, equal) = (low, Vec::new());
            }
            equal.push(place);
        }
        (!self.stopped).then_some((best, equal))
    }

    #[inline(always)]
    fn child(&mut self, parent: &Node, place: usize) -> Node {
        self.nodes += 1;
        let (board, taken) = parent.board.play(place, self.rules);
        Node { board, lead: -parent.lead - taken, seeds: parent.seeds - taken }
    }

    /// For the player who made `child`, with `depth` plies left before it: a lower bound on its
    /// value that is at least `beta`, or else an upper bound below `beta`.
    #[inline(always)]
    fn bound(&mut self, child: &Node, depth: i32, beta: i32) -> i32 {
        if -child.lead > child.seeds {
            WON
        } else if child.seeds <= self.table_seeds && (depth <= 1 || !self.within_tables) {
            -self.repetition(child).unwrap_or_else(|| self.promised(child))
        } else if depth <= 1 {
            -(child.lead + rough_value(child.board)) * SEED
        } else {
            -self.search(child, depth - 1, 1 - beta)
        }
    }

    fn promised(&self, node: &Node) -> i32 {
        let value = self.tables.probe(node.board).unwrap_or_default();
        let margin = node.lead + value;
        margin * SEED + margin.signum() * SAFE - value
    }

    fn repetition(&self, node: &Node) -> Option<i32> {
        let repeats = self.path.iter().rev().skip(1).step_by(2).any(|&old| old == node.board);
        repeats.then(|| (node.lead + node.board.repetition_lead(self.rules)).signum() * WON)
    }

    /// Alpha-beta with a null window, for the mover.
    fn search(&mut self, node: &Node, depth: i32, beta: i32) -> i32 {
        let moves = node.board.moves(self.rules);
        if moves.is_empty() {
            return (node.lead + node.board.row_lead()).signum() * WON;
        }
        let mut best = -WON;
        if depth == 1 {
            for place in moves {
                let child = self.child(node, place);
                best = best.max(self.bound(&child, 1, beta));
                if best >= beta {
                    break;
                }
            }
            return best;
        }
        if let Some(value) = self.repetition(node) {
            return value;
        }
        if self.nodes >= self.next_poll && self.must_stop() {
            return 0;
        }
        let key = node.board.key(node.lead, u64::from(self.within_tables));
        let entry = (depth >= HASH_DEPTH).then(|| self.hash.get(key)).flatten();
        if let Some(entry) = entry.filter(|entry| i32::from(entry.depth) >= depth) {
            let value = i32::from(entry.score);
            if if value >= beta { entry.at_least } else { entry.at_most } {
                return value;
            }
        }

        // Each word of `order` is a rank over a place, so that sorting moves no children.
        let (mut children, mut order) = ([Node::default(); 8], [-1; ROW]);
        let seeds_in = |place| usize::from(at(node.board.own, place));
        for place in moves {
            let child = self.child(node, place);
            let favoured = entry.is_some_and(|entry| usize::from(entry.place) == place);
            let rank = if favoured { 31 } else { node.seeds - child.seeds };
            let rank = rank << HISTORY_BITS | self.history[place][seeds_in(place)];
            (children[place], order[place]) = (child, rank << 3 | place as i32);
        }
        let mut best_place = 0;
        self.path.push(node.board);
        for tried in 0..ROW {
            let Ok(next) = usize::try_from(order.into_iter().fold(-1, i32::max)) else { break };
            let (place, child) = (next & 7, children[next & 7]);
            order[place] = -1;
            let is_late = tried > 0 && child.seeds == node.seeds && depth > 2 + REDUCTION;
            let mut value =
                if is_late { self.bound(&child, depth - REDUCTION, beta) } else { beta };
            if value >= beta {
                value = self.bound(&child, depth, beta);
            }
            if value > best {
                (best, best_place) = (value, place);
            }
            let count = &mut self.history[place][seeds_in(place)];
            *count += if value >= beta {
                ((1 << HISTORY_BITS) - 1 - *count) >> 8
            } else {
                -(*count >> 8)
            };
            if best >= beta {
                break;
            }
        }
        self.path.pop();
        if depth >= HASH_DEPTH && !self.stopped {
            let (score, depth, place) = (best as i16, depth as u8, best_place as u8);
            let (at_least, at_most) = (best >= beta, best < beta);
            self.hash.put(key, Entry { score, depth, place, at_least, at_most });
        }
        best
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.stopped |= self.nodes >= self.node_limit
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.next_poll = if self.stopped { 0 } else { self.nodes + POLL_NODES };
        self.stopped
    }
}
