//! All that patterns can ask about a position, worked out once.

use super::{Feature, Offset};
use crate::board::geometry::{self, Bitboard, bit, each, shifted};
use crate::board::piece::{self, ATTACKER, DEFENDER};
use crate::board::{Board, Hand};

pub struct Facts<'a> {
    board: &'a Board,
    /// By side, what is attacked. Sliders see through the king, which itself covers nothing.
    pub covered: [Bitboard; 2],
    /// What the attacker attacks twice.
    doubled: Bitboard,
    /// By role, where the attacker can move.
    reach: [Bitboard; 16],
}

impl<'a> Facts<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut facts = Self { board, covered: [0; 2], doubled: 0, reach: [0; 16] };
        let occupied = board.occupied() ^ bit(board.king());
        for from in each(occupied) {
            let piece = board.at(from);
            let attacks = geometry::attacks(piece, from, occupied);
            if piece::side(piece) == ATTACKER {
                facts.doubled |= facts.covered[ATTACKER] & attacks;
                facts.reach[piece::role(piece) as usize] |= attacks & !board.pieces(ATTACKER);
            }
            facts.covered[piece::side(piece)] |= attacks;
        }
        facts
    }

    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// Where the king would be safe.
    pub fn open(&self) -> Bitboard {
        geometry::ALL & !self.board.pieces(DEFENDER) & !self.covered[ATTACKER]
    }

    /// Whether `feature` holds for a pattern that does or does not suggest a `drop`.
    #[inline]
    pub fn hold(&self, feature: Feature, drop: bool) -> bool {
        let board = self.board;
        let square = |(files, ranks): Offset| shifted(board.king(), files, ranks);
        let is_in = |squares: Bitboard, at| square(at).is_some_and(|at| squares & bit(at) != 0);
        match feature {
            Feature::Hand(kind) => board.hands()[ATTACKER].has(kind),
            Feature::Reaches(kind, at) => is_in(self.reach[kind as usize], at),
            Feature::At(kind, at) => square(at)
                .map(|at| board.at(at))
                .is_some_and(|piece| piece::side(piece) == ATTACKER && piece::role(piece) == kind),
            Feature::Protected(at) if drop => is_in(self.covered[ATTACKER], at),
            Feature::Protected(at) => is_in(self.doubled, at),
            Feature::Wall(at) => square(at).is_none(),
            Feature::Free(at) => is_in(!board.occupied(), at),
            Feature::Undefended(at) => is_in(!self.covered[DEFENDER], at),
            Feature::Closed(at) => !is_in(self.open(), at),
            Feature::EmptyHand => board.hands()[DEFENDER] == Hand::EMPTY,
        }
    }
}
