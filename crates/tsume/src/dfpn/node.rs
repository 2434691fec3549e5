//! A node on the search path: its children, and how their values make its own.

use super::table::Query;
use super::value::{INFINITE, Loops, NEVER, Plies, UNBOUNDED, Value};
use crate::board::geometry::{Bitboard, Square, bit};
use crate::board::piece::{self, ATTACKER, DEFENDER};
use crate::board::{Board, Hand, NOWHERE, Play, scramble};
use crate::tuning;

/// A position to search.
#[derive(Clone)]
pub struct Node {
    pub board: Board,
    /// The plies left to mate in.
    pub left: Plies,
    /// Under the composer's rule, where a piece has just been interposed; otherwise `NOWHERE`.
    pub interposed: Square,
}

impl Node {
    pub fn new(board: &Board, left: Plies) -> Self {
        Self { board: board.clone(), left, interposed: NOWHERE }
    }

    /// The position after a defence, marked as the composer's rule needs if that is an interposition.
    pub fn after_defence(board: &Board, play: Play, left: Plies) -> Self {
        let interposes = board.checkers(DEFENDER) != 0 && board.gaps() & bit(play.to) != 0;
        Self {
            board: board.after(play),
            left,
            interposed: if interposes { play.to } else { NOWHERE },
        }
    }

    #[inline]
    pub fn query(&self) -> Query {
        let key = self.board.key() ^ interposed_key(self.interposed);
        Query { key, hands: self.board.hands(), left: self.left }
    }

    /// Becomes its own child.
    #[inline]
    pub fn descend(&mut self, child: &Child) {
        let taken = self.board.at(child.play.to);
        self.board.play(child.play);
        if child.role == Role::Uncounted {
            self.board.hand_back(taken);
        }
        self.left = child.query.left;
        self.interposed = if child.role == Role::Interposition { child.play.to } else { NOWHERE };
    }

    /// Appends the children, not yet valued. Returns whether a mate by pawn drop was left out.
    #[inline]
    pub fn list_children(&self, composer: bool, children: &mut Vec<Child>) -> bool {
        if self.board.turn() == DEFENDER {
            let checked = composer && self.board.checkers(DEFENDER) != 0;
            self.list_evasions(if checked { self.board.gaps() } else { 0 }, children);
            return false;
        }
        let mut last = Play::drop(piece::EMPTY, NOWHERE);
        self.board.for_each_check(|play| {
            if play.to == self.interposed
                && self.board.after(play).checkers(DEFENDER) & bit(play.to) != 0
            {
                children.push(self.child(play, Role::Uncounted, false));
            }
            let waits = declines_promotion(play, last) && self.interposed == NOWHERE;
            children.push(self.child(play, Role::Plain, waits));
            last = play;
        })
    }

    /// Drops on one square wait for each other, as do all those on unguarded squares: the proof
    /// against one usually serves for the rest.
    #[inline]
    fn list_evasions(&self, gaps: Bitboard, children: &mut Vec<Child>) {
        let (mut last, mut last_guarded) = (Play::shift(piece::EMPTY, 0, NOWHERE, false), false);
        self.board.for_each_evasion(|play, guarded| {
            let waits = match play.is_drop() {
                true => last.is_drop() && (last.to == play.to || !last_guarded),
                false => declines_promotion(play, last),
            };
            let interposes = gaps & bit(play.to) != 0;
            let role = if interposes { Role::Interposition } else { Role::Plain };
            children.push(self.child(play, role, waits));
            (last, last_guarded) = (play, guarded);
        });
    }

    #[inline(always)]
    fn child(&self, play: Play, role: Role, waits: bool) -> Child {
        let (mut key, mut hands) = self.board.preview(play);
        match role {
            Role::Plain => {}
            Role::Interposition => key ^= interposed_key(play.to),
            Role::Uncounted => {
                let taken = self.board.at(play.to);
                hands = [hands[ATTACKER].without(taken), hands[DEFENDER].with(taken)];
            }
        }
        let left = if self.left == UNBOUNDED { UNBOUNDED } else { self.left - role.plies() };
        let query = Query { key, hands, left };
        Child { query, value: Value::open([INFINITE; 2]), play, role, waits, handicap: 0 }
    }

    /// The value of a node whose mover wins by `child`.
    pub fn won_by(&self, child: &Child) -> Value {
        let (play, mut value) = (child.play, child.value);
        if play.is_drop() {
            value.needs = value.needs.with(play.piece);
        } else if child.role != Role::Uncounted {
            value.needs = value.needs.without(self.board.at(play.to));
        }
        Value { plies: child.plies(), ..value }
    }

    /// The value of a node whose mover loses by all of `children`.
    pub fn lost(&self, children: &[Child]) -> Value {
        let winner = 1 - self.board.turn();
        let plies = if winner == ATTACKER { 0 } else { NEVER };
        let mut value = Value::won(winner, monopolies(&self.board), plies);
        let mut loops = Loops::NONE;
        for child in children {
            let mut needs = child.value.needs;
            if child.role == Role::Uncounted {
                needs = needs.without(self.board.at(child.play.to));
            }
            value.needs = value.needs.union(needs);
            value.plies = match winner {
                ATTACKER => value.plies.max(child.plies()),
                _ => value.plies.min(child.plies()),
            };
            loops = loops.and(child.value.loops);
        }
        Value { loops, ..value }
    }
}

/// What the side not to move must keep, lest the mover gain a kind of piece to drop.
#[inline]
pub fn monopolies(board: &Board) -> Hand {
    let (mover, hands) = (board.turn(), board.hands());
    let kept = hands[1 - mover].monopolies(hands[mover]);
    if mover == DEFENDER && kept != Hand::EMPTY && board.gaps() == 0 { Hand::EMPTY } else { kept }
}

#[inline]
fn interposed_key(square: Square) -> u64 {
    if square == NOWHERE { 0 } else { scramble(!(1 + u64::from(square))) }
}

/// Whether `play` is `last` without a promotion that would lose none of the piece's moves. Only the
/// ban on mating by a pawn drop can make it the better move.
#[inline]
fn declines_promotion(play: Play, last: Play) -> bool {
    last.promotes
        && (last.from, last.to) == (play.from, play.to)
        && matches!(piece::kind(play.piece), piece::PAWN | piece::BISHOP | piece::ROOK)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// An interposition, under the composer's rule.
    Interposition,
    /// The capture of an interposed piece that is then handed back. It takes back the ply that the
    /// interposition cost, so that the pair counts for nothing.
    Uncounted,
}

impl Role {
    #[inline]
    pub fn plies(self) -> Plies {
        if self == Self::Uncounted { -1 } else { 1 }
    }
}

#[derive(Clone, Copy)]
pub struct Child {
    pub query: Query,
    pub value: Value,
    pub play: Play,
    pub role: Role,
    /// It is not valued, and counts for nothing, until the child before it lets it go.
    pub waits: bool,
    /// Added to the mover's number, to put the move off.
    pub handicap: u16,
}

impl Child {
    /// The settled length, counted from the parent.
    pub fn plies(&self) -> Plies {
        if self.value.plies == NEVER { NEVER } else { self.value.plies + self.role.plies() }
    }
}

/// The children's numbers, gathered for the side to move.
///
/// The mover needs one child, so its number is the least. The opponent needs them all, but a plain
/// sum counts a position once for every path that merges into it, which grows exponentially along a
/// long mate. So only the largest counts in full, and each of the others up to a cap: a blend of
/// the sum with the weak proof numbers of Ueda and others (2008).
pub struct Tally {
    pub best: usize,
    pub least: u32,
    second: u32,
    /// The opponent's numbers, each up to the cap.
    capped: u32,
    /// By how much the two largest of them pass the cap.
    excess: [u32; 2],
    cap: u32,
}

impl Tally {
    #[inline]
    pub fn new(children: &[Child], mover: usize) -> Self {
        let cap = [tuning::DISPROOF_CAP, tuning::PROOF_CAP][mover];
        let mut tally =
            Self { best: 0, least: INFINITE, second: INFINITE, capped: 0, excess: [0; 2], cap };
        for (index, child) in children.iter().enumerate().filter(|(_, child)| !child.waits) {
            let own = child.value.numbers[mover];
            let own = if own == 0 { 0 } else { own + u32::from(child.handicap) };
            tally.second = tally.second.min(own.max(tally.least));
            if own < tally.least {
                (tally.best, tally.least) = (index, own);
            }
            let other = child.value.numbers[1 - mover];
            let excess = other.saturating_sub(cap);
            tally.capped += other - excess;
            tally.excess =
                [tally.excess[0].max(excess), tally.excess[1].max(excess.min(tally.excess[0]))];
        }
        tally
    }

    /// The node's proof and disproof numbers, if it is not settled.
    #[inline]
    pub fn numbers(&self, mover: usize) -> [u32; 2] {
        by_side(
            mover,
            self.least.min(INFINITE / 2),
            (self.capped + self.excess[0]).min(INFINITE / 2),
        )
    }

    pub fn is_lost(&self) -> bool {
        self.capped == 0
    }

    /// How far the numbers of `best` may rise before another child is better or the node reaches its
    /// own `thresholds`. The margin over the second is Pawlewicz and Lew's 1 + ε trick (2006).
    #[inline]
    pub fn thresholds_for(&self, best: &Child, mover: usize, thresholds: [u32; 2]) -> [u32; 2] {
        let margin = [tuning::CHECK_MARGIN, tuning::DEFENCE_MARGIN][mover];
        let rival = self.second + (self.second as f32 * margin) as u32 + 1;
        let own = thresholds[mover].min(rival) - u32::from(best.handicap);
        let other = best.value.numbers[1 - mover];
        let is_largest = other.saturating_sub(self.cap) == self.excess[0];
        let room = thresholds[1 - mover] - (self.capped - other.min(self.cap));
        let below_cap = room - self.excess[usize::from(is_largest)];
        by_side(mover, own, if below_cap <= self.cap { below_cap } else { room })
    }
}

#[inline]
fn by_side(mover: usize, own: u32, other: u32) -> [u32; 2] {
    if mover == ATTACKER { [own, other] } else { [other, own] }
}
