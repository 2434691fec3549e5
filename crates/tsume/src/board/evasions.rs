//! The defender's moves: every legal answer to a check.

use super::geometry::{self, Bitboard, Square, between, bit, dead_squares, each, far_ranks};
use super::piece::{self, ATTACKER, DEFENDER, Piece};
use super::view::{each_cell, square_of};
use super::{Board, Hand, Play};

impl Board {
    /// Gives `add` every legal move of the defender: a promotion just before the same move without
    /// it, and drops last, square by square. With a drop it says whether any defender guards that
    /// square.
    #[inline]
    pub fn for_each_evasion(&self, mut add: impl FnMut(Play, bool)) {
        let king = self.king();
        for cell in each_cell(self.flights()) {
            add(Play::shift(self.at(king), king, square_of(king, cell), false), false);
        }
        let (captures, gaps) = self.remedies();
        if captures | gaps == 0 {
            return;
        }
        let (pinned, zone) = (self.shields(DEFENDER), far_ranks(DEFENDER, 3));
        let mut guarded = geometry::steps(piece::KING, king) & gaps;
        for to in each(captures | gaps) {
            for from in each(self.movers_to(to, pinned)) {
                let piece = self.at(from);
                guarded |= bit(to);
                if piece::can_promote(piece) && zone & (bit(from) | bit(to)) != 0 {
                    add(Play::shift(piece, from, to, true), false);
                }
                if dead_squares(piece) & bit(to) == 0 {
                    add(Play::shift(piece, from, to, false), false);
                }
            }
        }
        for to in each(gaps & guarded).chain(each(gaps & !guarded)) {
            for kind in piece::HELD.into_iter().filter(|&kind| self.can_drop(kind, to)) {
                add(Play::drop(piece::of(DEFENDER, kind), to), guarded & bit(to) != 0);
            }
        }
    }

    /// What the defender needs in hand to have a legal move, or `None` if it is mate.
    #[inline]
    pub fn way_out(&self) -> Option<Hand> {
        if self.flights() != 0 { Some(Hand::EMPTY) } else { self.way_out_without_flight() }
    }

    /// [`Board::way_out`], for a king known to have nowhere to go.
    pub fn way_out_without_flight(&self) -> Option<Hand> {
        let ((captures, gaps), pinned) = (self.remedies(), self.shields(DEFENDER));
        if each(captures | gaps).any(|to| self.movers_to(to, pinned) != 0) {
            return Some(Hand::EMPTY);
        }
        let fits = |&kind: &Piece| each(gaps).any(|to| self.can_drop(kind, to));
        piece::HELD.into_iter().find(fits).map(|kind| Hand::EMPTY.with(kind))
    }

    /// Whether the defender, who is to move, has no legal move.
    #[inline]
    pub fn is_mated(&self) -> bool {
        self.way_out().is_none()
    }

    /// The empty squares on which a piece would answer the check.
    #[inline]
    pub fn gaps(&self) -> Bitboard {
        self.remedies().1
    }

    /// Where a piece other than the king may capture, and the empty squares it may go to.
    #[inline]
    fn remedies(&self) -> (Bitboard, Bitboard) {
        match self.checkers(DEFENDER) {
            0 => (self.sides[ATTACKER], geometry::ALL & !self.occupied()),
            double if double & (double - 1) != 0 => (0, 0),
            single => (single, between(self.king(), single.trailing_zeros() as Square)),
        }
    }

    /// The defenders other than the king that can go to `to` without breaking a pin.
    #[inline]
    fn movers_to(&self, to: Square, pinned: Bitboard) -> Bitboard {
        let movers = self.attackers(to, DEFENDER, self.occupied()) & !bit(self.king());
        if movers & pinned == 0 {
            movers
        } else {
            movers & (!pinned | geometry::ray_through(self.king(), to))
        }
    }

    #[inline]
    fn can_drop(&self, kind: Piece, to: Square) -> bool {
        let piece = piece::of(DEFENDER, kind);
        self.hands[DEFENDER].has(kind)
            && dead_squares(piece) & bit(to) == 0
            && (kind != piece::PAWN || self.can_drop_pawn(to))
    }

    fn can_drop_pawn(&self, to: Square) -> bool {
        let play = Play::drop(piece::of(DEFENDER, piece::PAWN), to);
        let mates = || to + 1 == self.kings[ATTACKER] && self.after(play).reversed().is_mated();
        !self.has_pawn_on_file(DEFENDER, to) && !mates()
    }
}
