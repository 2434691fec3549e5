//! Hands out a node's moves, likeliest first, generating them only when they are needed.

use shogi::movegen::{self, CapturePlusPro, Evasions, MoveKind, MoveList, QuietsProMinus};
use shogi::{Move, PieceType, Position, exchange};

use super::history::{arrival, route};
use super::{Search, tuning};

/// A move's score above its 32 bits, so that comparing numbers compares moves.
pub type Ranked = i64;

/// How many quiet moves are found by scanning before the rest are sorted: most nodes need few.
const SCANNED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    Generate,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// Evasions, or the captures of a quiescence search.
    Remaining,
}

/// Its moves live at the end of `Search::ranked`, from `start`: first the captures put off, then
/// from `next` to `end` those not yet handed out.
pub struct Picker {
    stage: Stage,
    remembered: Move,
    /// Zero in a quiescence search.
    depth: i32,
    start: usize,
    put_off: usize,
    next: usize,
    end: usize,
    quiets_start: usize,
    pub skip_quiets: bool,
}

/// Whether a move is generated with the captures.
#[inline]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    !position.piece_on(mv.to_sq()).is_empty()
        || mv.is_promotion() && mv.piece_after_move().piece_type() == PieceType::PRO_PAWN
}

#[inline]
fn ranked(mv: Move, score: i32) -> Ranked {
    i64::from(score) << 32 | i64::from(mv.raw())
}

#[inline]
fn move_of(ranked: Ranked) -> Move {
    Move::from_raw(ranked as u32)
}

impl Picker {
    /// `remembered` is the table's move, if it is possible here, or `MOVE_NONE`.
    #[inline]
    pub fn new(search: &Search<'_>, remembered: Move, depth: i32) -> Self {
        let start = search.memory.ranked.len();
        let stage = if remembered == Move::MOVE_NONE { Stage::Generate } else { Stage::Remembered };
        let (put_off, next, end, quiets_start) = (start, start, start, start);
        Self {
            stage,
            remembered,
            depth,
            start,
            put_off,
            next,
            end,
            quiets_start,
            skip_quiets: false,
        }
    }

    /// Gives back the room that its moves took.
    #[inline]
    pub fn finish(self, search: &mut Search<'_>) {
        search.memory.ranked.truncate(self.start);
    }

    /// The next move. It may leave the mover's king in check.
    #[inline]
    pub fn next(&mut self, search: &mut Search<'_>) -> Option<Move> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::Generate;
            return Some(self.remembered);
        }
        loop {
            let mv = self.next_generated(search)?;
            if mv != self.remembered {
                return Some(mv);
            }
        }
    }

    fn next_generated(&mut self, search: &mut Search<'_>) -> Option<Move> {
        if self.stage == Stage::Generate {
            let in_check = search.position.is_in_check();
            if in_check {
                search.rank_evasions()
            } else {
                search.rank_captures()
            }
            self.end = search.memory.ranked.len();
            self.stage =
                if in_check || self.depth == 0 { Stage::Remaining } else { Stage::GoodCaptures };
        }
        if self.stage == Stage::GoodCaptures {
            while let Some(best) = self.take_best(&mut search.memory.ranked) {
                let tolerance = (best >> 32) as i32 / tuning::CAPTURE_TOLERANCE_DIVISOR;
                if exchange::gains_at_least(&search.position, move_of(best), -tolerance) {
                    return Some(move_of(best));
                }
                search.memory.ranked[self.put_off] = best;
                self.put_off += 1;
            }
            if !self.skip_quiets {
                search.rank_quiets();
            }
            (self.quiets_start, self.end) = (self.next, search.memory.ranked.len());
            self.stage = Stage::Quiets;
        }
        if self.stage == Stage::Quiets {
            if !self.skip_quiets && self.next < self.end {
                return self.next_quiet(&mut search.memory.ranked).map(move_of);
            }
            (self.next, self.end, self.stage) = (self.start, self.put_off, Stage::BadCaptures);
        }
        self.take_best(&mut search.memory.ranked).map(move_of)
    }

    #[inline]
    fn next_quiet(&mut self, moves: &mut [Ranked]) -> Option<Ranked> {
        match self.next - self.quiets_start {
            ..SCANNED => return self.take_best(moves),
            SCANNED => {
                let wanted = tuning::late_move_count(self.depth, true) as usize;
                sort_best(&mut moves[self.next..self.end], wanted);
            }
            _ => {}
        }
        self.next += 1;
        Some(moves[self.next - 1])
    }

    #[inline]
    fn take_best(&mut self, moves: &mut [Ranked]) -> Option<Ranked> {
        let moves = &mut moves[self.next..self.end];
        let (mut best, mut place) = (*moves.first()?, 0);
        for (index, &other) in moves.iter().enumerate().skip(1) {
            (best, place) =
                std::hint::select_unpredictable(other > best, (other, index), (best, place));
        }
        moves.swap(0, place);
        self.next += 1;
        Some(best)
    }
}

/// Puts the `wanted` best moves first, in order. Pruning seldom lets the others be searched.
fn sort_best(moves: &mut [Ranked], wanted: usize) {
    let wanted = wanted.min(moves.len());
    if wanted < moves.len() {
        moves.select_nth_unstable_by(wanted, |a, b| b.cmp(a));
    }
    moves[..wanted].sort_unstable_by(|a, b| b.cmp(a));
}

#[inline(always)]
fn rank<Kind: MoveKind>(position: &Position, into: &mut Vec<Ranked>, score: impl Fn(Move) -> i32) {
    let mut moves = MoveList::new();
    movegen::generate::<Kind>(position, &mut moves);
    into.extend(moves.iter().map(|&mv| ranked(mv, score(mv))));
}

impl Search<'_> {
    fn rank_captures(&mut self) {
        let (position, histories) = (&self.position, &self.memory.histories);
        rank::<CapturePlusPro>(position, &mut self.memory.ranked, |mv| {
            let taken = position.piece_on(mv.to_sq());
            tuning::VICTIM_WEIGHT * exchange::capture_value(taken.piece_type())
                + tuning::PROMOTION_ORDER * i32::from(mv.is_promotion())
                + histories.capture_score(mv, taken)
                - exchange::value(mv.piece_after_move().piece_type()) / 4
        });
    }

    fn rank_evasions(&mut self) {
        let earlier = self.arrival_before(1);
        let (position, histories) = (&self.position, &self.memory.histories);
        rank::<Evasions>(position, &mut self.memory.ranked, |mv| {
            let taken = position.piece_on(mv.to_sq());
            let risked = exchange::value(mv.piece_after_move().piece_type());
            if taken.is_empty() {
                histories.quiet_score(mv) + histories.continuation_score(earlier, mv) - risked
            } else {
                (1 << 24) + 8 * exchange::capture_value(taken.piece_type()) - risked
            }
        });
    }

    fn rank_quiets(&mut self) {
        let earlier = [1, 2, 4].map(|plies| self.arrival_before(plies));
        let killer = self.memory.frames[self.height].killer;
        let (position, histories) = (&self.position, &self.memory.histories);
        let quiet = &histories.quiet[position.turn().to_index()];
        let [last, own, older] = earlier.map(|arrival| &histories.continuations[arrival]);
        let checks: [_; 16] = std::array::from_fn(|kind| match kind {
            1..15 => position.check_square(PieceType::new(kind as i8)),
            _ => shogi::Bitboard::EMPTY,
        });
        rank::<QuietsProMinus>(position, &mut self.memory.ranked, |mv| {
            let arrival = arrival(mv);
            let learned = i32::from(quiet[route(mv)])
                + i32::from(last[arrival])
                + i32::from(own[arrival])
                + i32::from(older[arrival]) / 2;
            let checks = checks[mv.piece_after_move().to_index() & 15].test(mv.to_sq());
            learned
                + tuning::KILLER_ORDER * i32::from(mv == killer)
                + tuning::PROMOTION_ORDER * i32::from(mv.is_promotion())
                + if checks && exchange::gains_at_least(position, mv, 0) {
                    tuning::CHECK_ORDER
                } else {
                    0
                }
        });
    }
}
