//! What the search has learned of moves and evaluations, to order and to prune by.

use shogi::{Move, Piece, Position};

use crate::value::Value;

/// Every score stays within this.
const LIMIT: i32 = 16_384;
/// A piece and the square that it arrives on. Zero stands for no move.
const ARRIVALS: usize = 32 * 81;
const CORRECTIONS: usize = 1 << 13;
/// A correction is kept in this many parts of a unit.
const CORRECTION_GRAIN: i32 = 64;

pub type Continuation = [i16; ARRIVALS];

pub struct Histories {
    /// By side, origin or dropped piece, and destination.
    pub quiet: Box<[[i16; 1 << 15]; 2]>,
    /// By arrival and the piece type taken.
    captures: Box<[[i16; 16]; ARRIVALS]>,
    /// By an earlier move's arrival, and this one's.
    pub continuations: Box<[Continuation; ARRIVALS]>,
    /// Which continuations may hold scores. A short search uses few, and forgets them quickly.
    written: Box<[bool; ARRIVALS]>,
    /// How far the search has differed from the evaluation, by side, for positions that share
    /// their pawns, or one side's other pieces.
    corrections: Box<[[[i16; 2]; CORRECTIONS]; 3]>,
}

#[inline]
pub fn arrival(mv: Move) -> usize {
    (mv.piece_after_move().to_index() * 81 + mv.to_sq().to_index()).min(ARRIVALS - 1)
}

#[inline]
pub fn route(mv: Move) -> usize {
    mv.raw() as usize & 0x7fff
}

/// Built on the heap: these are too large for a stack.
fn zeroed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    vec![zero; N].into_boxed_slice().try_into().ok().expect("the length is N")
}

/// Moves a score by `bonus`, and less the nearer it is to the limit.
#[inline]
fn nudge(score: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*score), bonus.clamp(-LIMIT, LIMIT));
    *score = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            quiet: zeroed([0; 1 << 15]),
            captures: zeroed([0; 16]),
            continuations: zeroed([0; ARRIVALS]),
            written: zeroed(false),
            corrections: zeroed([[0; 2]; CORRECTIONS]),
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

    #[inline]
    pub fn quiet_score(&self, mv: Move) -> i32 {
        i32::from(self.quiet[mv.piece_after_move().color().to_index()][route(mv)])
    }

    #[inline]
    pub fn continuation_score(&self, earlier: usize, mv: Move) -> i32 {
        i32::from(self.continuations[earlier][arrival(mv)])
    }

    #[inline]
    pub fn capture_score(&self, mv: Move, taken: Piece) -> i32 {
        i32::from(self.captures[arrival(mv)][taken.to_index() & 15])
    }

    #[inline]
    pub fn reward_quiet(&mut self, mv: Move, bonus: i32) {
        nudge(&mut self.quiet[mv.piece_after_move().color().to_index()][route(mv)], bonus);
    }

    #[inline]
    pub fn reward_continuation(&mut self, earlier: usize, mv: Move, bonus: i32) {
        if earlier != 0 {
            self.written[earlier] = true;
            nudge(&mut self.continuations[earlier][arrival(mv)], bonus);
        }
    }

    #[inline]
    pub fn reward_capture(&mut self, mv: Move, taken: Piece, bonus: i32) {
        nudge(&mut self.captures[arrival(mv)][taken.to_index() & 15], bonus);
    }

    #[inline]
    pub fn correction(&self, position: &Position) -> Value {
        let side = position.turn().to_index();
        let tables = self.corrections.iter().zip(correction_slots(position));
        tables.map(|(table, slot)| i32::from(table[slot][side])).sum::<i32>()
            / (2 * CORRECTION_GRAIN)
    }

    pub fn correct(&mut self, position: &Position, error: Value, depth: i32) {
        let bonus = (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.corrections.iter_mut().zip(correction_slots(position)) {
            nudge(&mut table[slot][position.turn().to_index()], bonus);
        }
    }
}

#[inline]
fn correction_slots(position: &Position) -> [usize; 3] {
    let keys = position.partial_keys();
    [keys.pawn, keys.non_pawn[0], keys.non_pawn[1]].map(|key| key.low_u64() as usize % CORRECTIONS)
}
