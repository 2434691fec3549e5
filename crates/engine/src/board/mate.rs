//! A mate in one, found quickly enough to try at every new node.
//!
//! It tries only checks that nothing can block: from beside the king, or by a knight. So it misses
//! a few mates, which the search finds a ply later, but it never claims a false one.

use shogi::Move;

use super::generate::{board_move, drop_move};
use super::{Board, Parts};
use shogi::bitboards::*;

/// By the king's square, the squares from which a piece that steps or jumps may join in a mate.
static NEARBY: [Bitboard; 82] = table!(0; 82; |king| {
    let (mut nearby, mut square): (Bitboard, usize) = (0, 0);
    while square < 81 && king < NOWHERE {
        if (square / 9).abs_diff(king / 9) <= 2 && (square % 9).abs_diff(king % 9) <= 4 {
            nearby |= 1 << square;
        }
        square += 1;
    }
    nearby
});

impl Board {
    /// A mating move for a mover who is not in check.
    #[inline]
    pub fn mate_in_one(&self) -> Option<Move> {
        let (us, them) = (self.us % 2, (self.us ^ 1) % 2);
        let king = self.kings[them];
        let (ring, jumps) = (STEP[KING][king], STEP[them * WHITE + KNIGHT][king]);
        // The king cannot hide behind itself.
        let occupied = self.occupied() & !bit(king);
        let sliders = self.groups[LANCE] | self.groups[BISHOP] | self.groups[ROOK];

        let (mut once, mut twice, mut besiegers) = (0, 0, 0);
        for from in each(self.ours() & (NEARBY[king] | sliders)) {
            let piece = self.piece_on(from);
            if REACH[piece][from] & (ring | jumps) != 0 {
                let attacked = attacks(piece, from, occupied);
                twice |= once & attacked;
                once |= attacked;
                besiegers |= bit(from);
            }
        }
        let flights = ring & !(self.theirs() | once);
        if flights != 0 && once & ring == 0 {
            return None;
        }
        // Most checks fail at once, by leaving one of the king's flights open.
        let mates = |mv: Move| {
            let needed = flights | bit(king);
            REACH[mv.piece()][mv.to()] & needed == needed && self.leaves_no_defence(mv)
        };

        let supported = (ring & once | jumps) & !self.occupied();
        // Dropping a pawn to mate is illegal.
        for kind in (LANCE..GOLD + 1).filter(|kind| self.held(us * WHITE + kind) > 0) {
            let checks = supported & REACH[them * WHITE + kind][king];
            if let Some(mv) =
                each(checks).map(|to| drop_move(us * WHITE + kind, to)).find(|&mv| mates(mv))
            {
                return Some(mv);
            }
        }

        let targets = (ring & twice | jumps & once) & !self.ours();
        if targets == 0 {
            return None;
        }
        each(besiegers & !bit(self.kings[us])).find_map(|from| {
            let piece = self.piece_on(from);
            each(attacks(piece, from, occupied) & targets).find_map(|to| {
                let may_promote = piece % WHITE < GOLD && ZONE[us] & (bit(from) | bit(to)) != 0;
                let promotion = may_promote.then(|| board_move(piece, from, to, true));
                let mut moves = promotion.into_iter().chain([board_move(piece, from, to, false)]);
                moves.find(|&mv| mates(mv) && self.is_legal(&self.threats(), mv))
            })
        })
    }

    /// Whether a check that cannot be blocked can be neither taken nor fled from.
    #[inline(never)]
    pub(super) fn leaves_no_defence(&self, mv: Move) -> bool {
        let (us, to, king) = (self.us, mv.to(), self.kings[(self.us ^ 1) % 2]);
        let left = if mv.drops() { 0 } else { bit(mv.origin()) };
        let occupied = self.occupied() & !(left | bit(king)) | bit(to);
        // The king shields nothing from us as it flees, but it does block its own defenders.
        let takers = self.attackers(us ^ 1, to, occupied | bit(king)) & occupied;
        let closed = self.theirs() & !bit(to) | attacks(mv.piece(), to, occupied);
        each(takers).all(|taker| self.is_attacked(us, king, occupied ^ bit(taker), left))
            && each(STEP[KING][king] & !closed)
                .all(|flight| self.is_attacked(us, flight, occupied, left))
    }
}
