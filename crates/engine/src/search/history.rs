//! What the search has learned of moves and evaluations, to order and to prune by.

use shogi::Move;

use crate::board::{Board, Parts};
use crate::value::Value;

/// Every score stays within this.
const LIMIT: i32 = 16_384;
/// A piece and the square that it arrives on. Zero stands for no move.
const ARRIVALS: usize = 32 * 81;
const CORRECTIONS: usize = 1 << 12;
/// A correction is kept in this many parts of a unit.
const CORRECTION_GRAIN: i32 = 64;

pub struct Histories {
    /// By side, origin or dropped piece, and destination.
    quiet: Box<[[i16; 1 << 15]; 2]>,
    /// By arrival and the piece type taken.
    captures: Box<[[i16; 16]; ARRIVALS]>,
    /// By an earlier move's arrival, and this one's.
    continuations: Box<[[i16; ARRIVALS]; ARRIVALS]>,
    /// Which continuations may hold scores. A short search uses few, and forgets them quickly.
    written: Box<[bool; ARRIVALS]>,
    /// How far the search has differed from the evaluation, by side, for positions that share one
    /// of the board's partial keys.
    corrections: Box<[[[i16; 2]; CORRECTIONS]; 2]>,
}

#[inline(always)]
pub fn arrival(mv: Move) -> usize {
    (mv.piece() * 81 + mv.to()).min(ARRIVALS - 1)
}

#[inline(always)]
fn route(mv: Move) -> usize {
    mv.raw() as usize & 0x7fff
}

/// Built on the heap, as these are too large for a stack.
pub fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].into_boxed_slice().try_into().ok().expect("the length is N")
}

/// Moves a score by `bonus`, and less the nearer it is to the limit.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    let old = i32::from(*score);
    *score = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            quiet: filled([0; 1 << 15]),
            captures: filled([0; 16]),
            continuations: filled([0; ARRIVALS]),
            written: filled(false),
            corrections: filled([[0; 2]; CORRECTIONS]),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.captures.as_flattened_mut().fill(0);
        self.corrections.as_flattened_mut().fill([0; 2]);
        for (continuation, written) in self.continuations.iter_mut().zip(&mut *self.written) {
            if std::mem::take(written) {
                continuation.fill(0);
            }
        }
    }

    /// A quiet move's own score, and its scores after the two arrivals before it.
    #[inline(always)]
    pub fn quiet_scorer(&self, side: usize, earlier: [usize; 2]) -> impl Fn(Move) -> i32 {
        let (own, [last, older]) =
            (&self.quiet[side % 2], earlier.map(|arrival| &self.continuations[arrival]));
        move |mv| {
            i32::from(own[route(mv)]) + i32::from(last[arrival(mv)]) + i32::from(older[arrival(mv)])
        }
    }

    #[inline(always)]
    pub fn capture_score(&self, mv: Move, taken: usize) -> i32 {
        i32::from(self.captures[arrival(mv)][taken % 16])
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, mv: Move, bonus: i32) {
        nudge(&mut self.quiet[mv.piece() / 16][route(mv)], bonus);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, earlier: usize, mv: Move, bonus: i32) {
        if earlier != 0 {
            self.written[earlier] = true;
            nudge(&mut self.continuations[earlier][arrival(mv)], bonus);
        }
    }

    #[inline(always)]
    pub fn reward_capture(&mut self, mv: Move, taken: usize, bonus: i32) {
        nudge(&mut self.captures[arrival(mv)][taken % 16], bonus);
    }

    #[inline(always)]
    pub fn correction(&self, board: &Board) -> Value {
        let tables = self.corrections.iter().zip(board.partial_keys());
        let total: i32 = tables
            .map(|(table, key)| i32::from(table[key as usize % CORRECTIONS][board.us % 2]))
            .sum();
        total / (2 * CORRECTION_GRAIN)
    }

    pub fn correct(&mut self, board: &Board, error: Value, depth: i32) {
        let bonus = (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, key) in self.corrections.iter_mut().zip(board.partial_keys()) {
            nudge(&mut table[key as usize % CORRECTIONS][board.us % 2], bonus);
        }
    }
}
