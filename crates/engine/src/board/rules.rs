//! Checks, pins, legality, repetition and declarations, on the search's board.

use shogi::{Move, ShortMove};

use super::generate::board_move;
use super::{Board, Parts};
use crate::EnteringKingRule;
use shogi::bitboards::*;

/// The search looks no further back for a repetition.
pub const LONGEST_CYCLE: u8 = 16;
/// To declare a win, the king needs this many other pieces beside it in the zone.
const DECLARING_PIECES: u32 = 10;
/// What a full set counts without its kings.
const SET_POINTS: i32 = 54;
/// Where each king must go under the try rule: 5a and 5i.
const TRY_SQUARES: [usize; 2] = [36, 44];

/// What coming back to the same board means for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Drawn,
    /// The opponent has been checking throughout, or has lost pieces by it.
    Won,
    Lost,
}

/// What a node needs to tell legal moves and checks, worked out once.
pub struct Threats {
    pinned: Bitboard,
    /// The mover's pieces that uncover a check by moving.
    discoverers: Bitboard,
    /// By piece type, the squares from which the mover's piece would check.
    pub checks: [Bitboard; 16],
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
pub struct Cover {
    pub by_pawns: Bitboard,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Threats {
    /// Whether the piece that moves gives check itself.
    #[inline(always)]
    pub fn is_direct_check(&self, mv: Move) -> bool {
        self.checks[mv.piece() % WHITE] & bit(mv.to()) != 0
    }
}

impl Board {
    #[inline]
    pub fn threats(&self) -> Threats {
        let (them, occupied) = ((self.us ^ 1) % 2, self.occupied());
        let king = self.kings[them];
        let step = |kind: usize| STEP[them * WHITE + kind][king];
        let (rook, bishop, gold, ring) =
            (straight(king, occupied), diagonal(king, occupied), step(GOLD), step(KING));
        let lance = rook & REACH[them * WHITE + LANCE][king];
        #[rustfmt::skip]
        let checks = [
            0, step(PAWN), lance, step(KNIGHT), step(SILVER), bishop, rook, gold,
            0, gold, gold, gold, gold, bishop | ring, rook | ring, 0,
        ];
        Threats { pinned: self.shields(them ^ 1), discoverers: self.shields(them), checks }
    }

    #[inline]
    pub fn cover(&self, side: usize) -> Cover {
        let pawns = self.sides[side % 2] & self.groups[PAWN];
        let by_pawns = if side == 0 { pawns >> 1 } else { pawns << 1 };
        let (mut once, mut twice) = (by_pawns, 0);
        for from in each(self.sides[side % 2] ^ pawns) {
            let squares = attacks(self.piece_on(from), from, self.occupied());
            (once, twice) = (once | squares, twice | once & squares);
        }
        Cover { by_pawns, once, twice }
    }

    /// A side's pieces but its pawns and king.
    #[inline(always)]
    pub fn officers(&self, side: usize) -> Bitboard {
        self.sides[side % 2] & !self.groups[PAWN] & !bit(self.kings[side % 2])
    }

    #[inline(always)]
    pub fn majors(&self, side: usize) -> Bitboard {
        self.sides[side % 2] & (self.groups[BISHOP] | self.groups[ROOK])
    }

    /// The pieces, of either side, that stand alone between a side's king and a slider.
    #[inline(always)]
    fn shields(&self, side: usize) -> Bitboard {
        let king = self.kings[side];
        let aimed = |kind: usize| self.groups[kind] & REACH[side * WHITE + kind][king];
        each((aimed(LANCE) | aimed(BISHOP) | aimed(ROOK)) & self.sides[side ^ 1]).fold(
            0,
            |shields, slider| {
                let blockers = between(king, slider) & self.occupied();
                shields | if blockers & blockers.wrapping_sub(1) == 0 { blockers } else { 0 }
            },
        )
    }

    #[inline(always)]
    pub fn gives_check(&self, threats: &Threats, mv: Move) -> bool {
        threats.is_direct_check(mv)
            || uncovers(threats.discoverers, self.kings[(self.us ^ 1) % 2], mv)
    }

    /// Whether a generated move is legal.
    #[inline(always)]
    pub fn is_legal(&self, threats: &Threats, mv: Move) -> bool {
        match mv.piece() % WHITE {
            KING => !self.is_attacked(self.us ^ 1, mv.to(), self.occupied() ^ bit(mv.origin()), 0),
            PAWN if mv.drops() => {
                threats.checks[PAWN] != bit(mv.to()) || !self.leaves_no_defence(mv)
            }
            _ => !uncovers(threats.pinned, self.kings[self.us % 2], mv),
        }
    }

    /// Completes a move from the table, if it could have been generated here.
    #[inline]
    pub fn complete(&self, short: ShortMove) -> Option<Move> {
        let bare = Move::from_raw(short.raw().into());
        let (us, origin, to) = (self.us % 2, bare.origin(), bare.to());
        let (piece, destinations) = if bare.drops() {
            let piece = us * WHITE + origin % 8;
            (piece, if self.held(piece) > 0 { self.drop_squares(origin % 8) } else { 0 })
        } else if self.ours() & bit(origin) != 0 {
            let piece = self.piece_on(origin);
            let destinations = attacks(piece, origin, self.occupied()) & !self.ours();
            if !bare.promotes() {
                (piece, destinations & self.livable(piece % WHITE))
            } else if piece % WHITE < GOLD && ZONE[us] & (bit(origin) | bit(to)) != 0 {
                (piece + PROMOTED, destinations)
            } else {
                return None;
            }
        } else {
            return None;
        };
        let answers =
            if self.in_check() && piece % WHITE != KING { self.check_answers() } else { ALL };
        (destinations & answers & bit(to) != 0)
            .then(|| Move::from_raw(bare.raw() | (piece as u32) << 16))
    }

    /// Whether the board has stood so before in this search, and what that means.
    #[inline(always)]
    pub fn cycle(&self) -> Option<Cycle> {
        const TOPS: u64 = 0x8080_8080_8080_8080;
        let has_all_of = |more: u64, fewer: u64| ((more | TOPS) - fewer) & TOPS == TOPS;
        let now = &self.state;
        let mut distance = 4;
        while distance <= now.reversible {
            let then = &self.earlier[self.earlier.len() - usize::from(distance)];
            if then.board_key == now.board_key {
                let checked_throughout = |side: usize| now.checking[side % 2] >= distance;
                match (has_all_of(now.hand, then.hand), has_all_of(then.hand, now.hand)) {
                    (true, true) if checked_throughout(self.us) => return Some(Cycle::Lost),
                    (true, true) if checked_throughout(self.us ^ 1) => return Some(Cycle::Won),
                    (true, true) => return Some(Cycle::Drawn),
                    (true, false) => return Some(Cycle::Won),
                    (false, true) => return Some(Cycle::Lost),
                    (false, false) => {}
                }
            }
            distance += 2;
        }
        None
    }

    /// Whether a mover who is not in check may declare an entering-king win.
    #[inline(always)]
    pub fn can_declare_win(&self) -> bool {
        let us = self.us % 2;
        ZONE[us] & bit(self.kings[us]) != 0
            && (self.ours() & ZONE[us]).count_ones() > DECLARING_PIECES
            && self.points(us, ZONE[us]) >= self.declaration_points[us]
    }

    /// The move that wins by the try rule, if that rule holds and there is one.
    #[inline(always)]
    pub fn winning_try(&self) -> Option<Move> {
        if !self.allows_try {
            return None;
        }
        let us = self.us % 2;
        let (from, to, king) = (self.kings[us], TRY_SQUARES[us], us * WHITE + KING);
        let is_open = STEP[king][from] & !self.ours() & bit(to) != 0
            && !self.is_attacked(us ^ 1, to, self.occupied() & !bit(from), bit(to));
        is_open.then(|| board_move(king, from, to, false))
    }

    pub fn under(mut self, rule: EnteringKingRule) -> Self {
        let missing = SET_POINTS - self.points(0, ALL) - self.points(1, ALL);
        self.declaration_points = rule.points_needed(missing);
        self.allows_try = rule == EnteringKingRule::Try;
        self
    }

    /// A side's pieces in hand and in `area`: five for a rook or bishop, one for another.
    #[cold]
    fn points(&self, side: usize, area: Bitboard) -> i32 {
        let pieces = self.sides[side] & area & !bit(self.kings[side]);
        let majors = pieces & (self.groups[BISHOP] | self.groups[ROOK]);
        let held = |kind| i32::from(self.held(side * WHITE + kind));
        (pieces.count_ones() + 4 * majors.count_ones()) as i32
            + (PAWN..=GOLD).map(held).sum::<i32>()
            + 4 * (held(BISHOP) + held(ROOK))
    }
}

/// Whether a move takes one of a king's `shields` off its line.
#[inline(always)]
fn uncovers(shields: Bitboard, king: usize, mv: Move) -> bool {
    shields & bit(mv.origin()) != 0
        && !mv.drops()
        && line_through(king, mv.origin()) & bit(mv.to()) == 0
}
