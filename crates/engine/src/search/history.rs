//! What the search has learned of moves and evaluations, to order and to prune by.

use shogi::Move;

use crate::board::{Board, Parts, drop_move};
use crate::value::Value;

/// Every score stays within this.
const LIMIT: i32 = 16_384;
/// The number of keys for a piece and its destination. Zero stands for no move.
const PIECE_TO_KEYS: usize = 32 * 81;
const CORRECTIONS: usize = 1 << 12;
/// A correction is kept in this many parts of a unit.
const CORRECTION_GRAIN: i32 = 64;

pub struct Histories {
    /// Butterfly history: by side, origin or dropped piece, and destination.
    quiet: Box<[[i16; 1 << 15]; 2]>,
    /// Capture history: by piece and destination, and the piece type taken.
    captures: Box<[[i16; 16]; PIECE_TO_KEYS]>,
    /// Continuation history: by an earlier move's piece and destination, and this one's.
    continuations: Box<[[i16; PIECE_TO_KEYS]; PIECE_TO_KEYS]>,
    /// Which continuations may hold scores. A short search uses few, and forgets them quickly.
    written: Box<[bool; PIECE_TO_KEYS]>,
    /// How far the search has differed from the evaluation, by side, for positions that share one
    /// of the board's partial keys.
    corrections: Box<[[[i16; 2]; CORRECTIONS]; 2]>,
    /// The same for positions that the same piece and destination led to.
    move_corrections: Box<[i16; PIECE_TO_KEYS]>,
}

#[inline(always)]
pub fn piece_to(mv: Move) -> usize {
    (mv.piece() * 81 + mv.to()).min(PIECE_TO_KEYS - 1)
}

#[inline(always)]
fn from_to(mv: Move) -> usize {
    mv.raw() as usize & 0x7fff
}

/// Built on the heap, as these are too large for a stack.
pub fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    crate::pages::filled(item, N).into_boxed_slice().try_into().ok().expect("the length is N")
}

/// Moves a score by `bonus`, and less the nearer it is to the limit.
#[inline(always)]
fn apply_gravity(score: &mut i16, bonus: i32) {
    let old = i32::from(*score);
    *score = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            quiet: filled([0; 1 << 15]),
            captures: filled([0; 16]),
            continuations: filled([0; PIECE_TO_KEYS]),
            written: filled(false),
            corrections: filled([[0; 2]; CORRECTIONS]),
            move_corrections: filled(0),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.captures.as_flattened_mut().fill(0);
        self.corrections.as_flattened_mut().fill([0; 2]);
        self.move_corrections.fill(0);
        for (continuation, written) in self.continuations.iter_mut().zip(&mut *self.written) {
            if std::mem::take(written) {
                continuation.fill(0);
            }
        }
    }

    /// What was learned in another position counts for less.
    pub fn age(&mut self) {
        self.quiet.as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
    }

    /// A quiet move's own score, and its scores after each of the two moves before it.
    #[inline(always)]
    pub fn quiet_scorer(&self, side: usize, earlier: [usize; 2]) -> impl Fn(Move) -> i32 {
        let (own, [last, older]) =
            (&self.quiet[side % 2], earlier.map(|piece_to| &self.continuations[piece_to]));
        move |mv| {
            i32::from(own[from_to(mv)])
                + i32::from(last[piece_to(mv)])
                + i32::from(older[piece_to(mv)])
        }
    }

    /// The same for the drops of one piece, by square.
    #[inline(always)]
    pub fn drop_scorer(&self, piece: usize, earlier: [usize; 2]) -> impl Fn(usize) -> i32 {
        let first = drop_move(piece, 0);
        let own = &self.quiet[piece / 16 % 2][from_to(first)..][..81];
        let [last, older] = earlier.map(|key| &self.continuations[key][piece_to(first)..][..81]);
        move |to| i32::from(own[to]) + i32::from(last[to]) + i32::from(older[to])
    }

    #[inline(always)]
    pub fn capture_score(&self, mv: Move, taken: usize) -> i32 {
        i32::from(self.captures[piece_to(mv)][taken % 16])
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, mv: Move, bonus: i32) {
        apply_gravity(&mut self.quiet[mv.piece() / 16][from_to(mv)], bonus);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, earlier: usize, mv: Move, bonus: i32) {
        if earlier != 0 {
            self.written[earlier] = true;
            apply_gravity(&mut self.continuations[earlier][piece_to(mv)], bonus);
        }
    }

    #[inline(always)]
    pub fn reward_capture(&mut self, mv: Move, taken: usize, bonus: i32) {
        apply_gravity(&mut self.captures[piece_to(mv)][taken % 16], bonus);
    }

    #[inline(always)]
    pub fn correction(&self, board: &Board, last: usize) -> Value {
        let tables = self.corrections.iter().zip(board.partial_keys());
        let total: i32 = tables
            .map(|(table, key)| i32::from(table[key as usize % CORRECTIONS][board.us % 2]))
            .sum();
        (total + i32::from(self.move_corrections[last])) / (2 * CORRECTION_GRAIN)
    }

    pub fn correct(&mut self, board: &Board, last: usize, error: Value, depth: i32) {
        let bonus = (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4);
        if last != 0 {
            apply_gravity(&mut self.move_corrections[last], bonus);
        }
        for (table, key) in self.corrections.iter_mut().zip(board.partial_keys()) {
            apply_gravity(&mut table[key as usize % CORRECTIONS][board.us % 2], bonus);
        }
    }
}
