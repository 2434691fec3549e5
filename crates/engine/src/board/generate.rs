//! Generates moves for the search. They may leave the king in check, or mate with a pawn drop:
//! [`Board::is_legal`] tells. Non-promotions that only help in mating problems are left out.

use shogi::Move;

use super::{Board, DROP_FLAG, PROMOTION_FLAG};
use shogi::bitboards::*;

#[inline(always)]
pub fn board_move(piece: usize, from: usize, to: usize, promotes: bool) -> Move {
    let promotion = if promotes { PROMOTION_FLAG | (PROMOTED as u32) << 16 } else { 0 };
    Move::from_raw((piece << 16 | from << 7 | to) as u32 + promotion)
}

#[inline(always)]
pub fn drop_move(piece: usize, to: usize) -> Move {
    Move::from_raw((piece << 16 | (piece % WHITE) << 7 | to) as u32 | DROP_FLAG)
}

impl Board {
    /// Captures, and pawns' promotions.
    #[inline(always)]
    pub fn noisy_moves(&self, found: &mut impl FnMut(Move)) {
        self.pawn_moves(self.theirs() | ZONE[self.us % 2] & !self.ours(), found);
        self.piece_moves(self.ours(), self.theirs(), found);
    }

    /// The other moves on the board. A piece of each type goes only to the squares that `wanted`
    /// gives for it.
    #[inline(always)]
    pub fn quiet_moves(&self, wanted: impl Fn(usize) -> Bitboard, found: &mut impl FnMut(Move)) {
        let empty = ALL & !self.occupied();
        self.pawn_moves(empty & !ZONE[self.us % 2] & wanted(PAWN), found);
        for from in each(self.ours() & !self.groups[PAWN]) {
            let piece = self.piece_on(from);
            let kind = piece % WHITE;
            let targets = empty & (wanted(kind) | wanted(kind | PROMOTED));
            self.moves_to(piece, from, attacks(piece, from, !empty) & targets, found);
        }
    }

    /// The answers to a check.
    #[inline(always)]
    pub fn evasions(&self, found: &mut impl FnMut(Move)) {
        let (king, answers) = (self.kings[self.us % 2], self.check_answers());
        for to in each(STEP[KING][king] & !self.ours()) {
            found(board_move(self.us * WHITE + KING, king, to, false));
        }
        self.pawn_moves(answers, found);
        self.piece_moves(self.ours() & !bit(king), answers, found);
        if answers & !self.occupied() != 0 {
            self.drops(|_| answers, found);
        }
    }

    /// Where a piece other than the king may go to answer a check.
    #[inline]
    pub(super) fn check_answers(&self) -> Bitboard {
        let checkers = self.state.checkers;
        if checkers & (checkers - 1) != 0 {
            return 0;
        }
        checkers | between(self.kings[self.us % 2], checkers.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn pawn_moves(&self, targets: Bitboard, found: &mut impl FnMut(Move)) {
        let (us, pawns) = (self.us % 2, self.ours() & self.groups[PAWN] & self.livable(PAWN));
        for to in each(targets & if us == 0 { pawns >> 1 } else { pawns << 1 }) {
            found(board_move(us * WHITE + PAWN, to + 1 - 2 * us, to, ZONE[us] & bit(to) != 0));
        }
    }

    #[inline(always)]
    fn piece_moves(&self, movers: Bitboard, targets: Bitboard, found: &mut impl FnMut(Move)) {
        for from in each(movers & !self.groups[PAWN]) {
            let piece = self.piece_on(from);
            if REACH[piece][from] & targets != 0 {
                self.moves_to(piece, from, attacks(piece, from, self.occupied()) & targets, found);
            }
        }
    }

    #[inline(always)]
    fn moves_to(&self, piece: usize, from: usize, targets: Bitboard, found: &mut impl FnMut(Move)) {
        let (zone, kind) = (ZONE[self.us % 2], piece % WHITE);
        let promoting = match kind {
            GOLD.. => 0,
            _ if zone & bit(from) != 0 => targets,
            _ => targets & zone,
        };
        let plain = match kind {
            BISHOP | ROOK => targets & !promoting,
            LANCE | KNIGHT => targets & !LAST_TWO[self.us % 2],
            _ => targets,
        };
        each(promoting).for_each(|to| found(board_move(piece, from, to, true)));
        each(plain).for_each(|to| found(board_move(piece, from, to, false)));
    }

    /// Drops, each on a square that `wanted` gives for its type.
    #[inline(always)]
    pub fn drops(&self, wanted: impl Fn(usize) -> Bitboard, found: &mut impl FnMut(Move)) {
        for (piece, squares) in self.droppable() {
            each(squares & wanted(piece % WHITE)).for_each(|to| found(drop_move(piece, to)));
        }
    }

    /// Each of the mover's pieces in hand, with the squares that it may be dropped on.
    #[inline(always)]
    pub fn droppable(&self) -> impl Iterator<Item = (usize, Bitboard)> {
        let pieces = (PAWN..GOLD + 1).map(|kind| self.us % 2 * WHITE + kind);
        pieces.filter(|&it| self.held(it) > 0).map(|it| (it, self.drop_squares(it % WHITE)))
    }

    #[inline(always)]
    pub(super) fn drop_squares(&self, kind: usize) -> Bitboard {
        let free = self.livable(kind) & !self.occupied();
        if kind != PAWN {
            return free;
        }
        // Adding ones to a file's first eight ranks carries any pawn there into its ninth.
        let (pawns, eight_ranks) = (self.ours() & self.groups[PAWN], ALL & !LAST_RANK[1]);
        let open = !(((pawns & eight_ranks) + eight_ranks) | pawns) & LAST_RANK[1];
        free & ((open << 1) - (open >> 8))
    }

    /// Where the mover's piece would still have a move.
    #[inline(always)]
    pub(super) fn livable(&self, kind: usize) -> Bitboard {
        match kind {
            PAWN | LANCE => ALL & !LAST_RANK[self.us % 2],
            KNIGHT => ALL & !LAST_TWO[self.us % 2],
            _ => ALL,
        }
    }
}
