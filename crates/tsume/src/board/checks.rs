//! The attacker's moves: every legal check.

use super::geometry::{self, Bitboard, area, bit, dead_squares, each, far_ranks, steps, table};
use super::piece::{self, ATTACKER, DEFENDER};
use super::{Board, NOWHERE, Play};

/// From where a piece that does not slide might check a king in one move.
static NEAR: [Bitboard; 81] = table!(0; 81; |king| area(king as u8, 2, (-2, 4)));

impl Board {
    /// Gives `add` every legal check, a promotion just before the same move without it. Returns
    /// whether a pawn drop was left out because it would mate.
    #[inline]
    pub fn for_each_check(&self, mut add: impl FnMut(Play)) -> bool {
        let own_king = self.kings[ATTACKER];
        let in_check = self.checkers(ATTACKER) != 0;
        let tied = if own_king == NOWHERE { 0 } else { self.shields(ATTACKER) | bit(own_king) };
        let checking = self.checking_squares();
        self.checks_by_moving(&checking, |play| {
            if !in_check && tied & bit(play.from) == 0 || self.is_safe(play) {
                add(play);
            }
        });
        let mut pawn_mates = false;
        for kind in piece::HELD.into_iter().filter(|&kind| self.hands[ATTACKER].has(kind)) {
            for to in each(checking[kind as usize] & !self.occupied()) {
                let play = Play::drop(kind, to);
                let pawn = kind == piece::PAWN;
                if in_check && !self.is_safe(play) || pawn && self.has_pawn_on_file(ATTACKER, to) {
                    continue;
                }
                if pawn && self.after(play).is_mated() {
                    pawn_mates = true;
                } else {
                    add(play);
                }
            }
        }
        pawn_mates
    }

    /// Whether `play` is a legal mate. The piece must be able to get there, with any promotion.
    pub fn is_mate(&self, play: Play) -> bool {
        let after = self.after(play);
        let drops_pawn = play.is_drop() && play.piece == piece::PAWN;
        after.flights() == 0
            && !drops_pawn
            && after.checkers(DEFENDER) != 0
            && after.checkers(ATTACKER) == 0
            && after.way_out_without_flight().is_none()
    }

    /// The attacker's checks, or the defender's legal moves.
    pub fn plays(&self) -> Vec<Play> {
        let mut plays = Vec::new();
        if self.turn() == ATTACKER {
            self.for_each_check(|play| plays.push(play));
        } else {
            self.for_each_evasion(|play, _| plays.push(play));
        }
        plays
    }

    /// By kind, the squares from which a piece would check.
    #[inline]
    fn checking_squares(&self) -> [Bitboard; 16] {
        let king = self.king();
        let step = |kind| steps(piece::of(DEFENDER, kind), king);
        let (gold, ring) = (step(piece::GOLD), step(piece::KING));
        let rook = geometry::rook(king, self.occupied());
        let bishop = geometry::bishop(king, self.occupied());
        let mut squares = [gold; 16];
        for kind in [piece::PAWN, piece::KNIGHT, piece::SILVER] {
            squares[kind as usize] = step(kind);
        }
        squares[piece::LANCE as usize] = rook & geometry::ahead(king, DEFENDER);
        squares[piece::BISHOP as usize] = bishop;
        squares[piece::ROOK as usize] = rook;
        squares[piece::KING as usize] = 0;
        squares[piece::HORSE as usize] = bishop | ring;
        squares[piece::DRAGON as usize] = rook | ring;
        squares
    }

    #[inline]
    fn checks_by_moving(&self, checking: &[Bitboard; 16], mut add: impl FnMut(Play)) {
        let (king, own) = (self.king(), self.sides[ATTACKER]);
        let (discoverers, zone) = (self.shields(DEFENDER), far_ranks(ATTACKER, 3));
        for from in each(own & (NEAR[king as usize] | self.sliders() | discoverers)) {
            let kind = piece::kind(self.at(from));
            let reach = geometry::attacks(kind, from, self.occupied()) & !own;
            let discovers = discoverers & bit(from) != 0;
            let uncovering = if discovers { !geometry::ray_through(king, from) } else { 0 };
            let plain = reach & (checking[kind as usize] | uncovering) & !dead_squares(kind);
            let mut promoting = 0;
            if piece::can_promote(kind) {
                promoting = reach & (checking[piece::promoted(kind) as usize] | uncovering);
                promoting &= if zone & bit(from) != 0 { geometry::ALL } else { zone };
            }
            for to in each(plain | promoting) {
                if promoting & bit(to) != 0 {
                    add(Play::shift(kind, from, to, true));
                }
                if plain & bit(to) != 0 {
                    add(Play::shift(kind, from, to, false));
                }
            }
        }
    }
}
