//! Whether a series of captures on one square pays: `shogi::exchange`, on the search's board.

use shogi::{Move, PieceType, exchange};

use super::{Board, Parts};
use shogi::bitboards::*;

/// By piece type: its value, and what taking it swings.
pub const VALUE: [i32; 16] = table!(0; 16; |kind| exchange::value(PieceType::new(kind as i8)));
pub const SWING: [i32; 16] =
    table!(0; 16; |kind| exchange::capture_value(PieceType::new(kind as i8)));

impl Board {
    /// What a move takes, and gains by promoting.
    #[inline(always)]
    pub fn material_won(&self, mv: Move) -> i32 {
        let kind = mv.piece() % WHITE;
        let promotion = if mv.promotes() { VALUE[kind] - VALUE[kind % PROMOTED] } else { 0 };
        SWING[self.piece_on(mv.to()) % WHITE] + promotion
    }

    /// Whether a move wins `threshold` or more, if both sides then take for as long as it pays.
    #[inline(always)]
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        let surplus = SWING[self.piece_on(mv.to()) % WHITE] - threshold;
        let risked = SWING[(mv.piece() - PROMOTED * usize::from(mv.promotes())) % WHITE];
        surplus >= 0 && (risked <= surplus || self.exchange_holds(mv, risked - surplus))
    }

    /// `balance` is what the side to take next is short of, if its capturer is then taken too.
    fn exchange_holds(&self, mv: Move, mut balance: i32) -> bool {
        let mut occupied = self.occupied() & !if mv.drops() { 0 } else { bit(mv.origin()) };
        let (mut side, mut holds) = (self.us, true);
        loop {
            side ^= 1;
            let attackers = self.attackers(side, mv.to(), occupied) & occupied;
            if attackers == 0 {
                return holds;
            }
            let Some(from) = self.cheapest(attackers) else {
                // The king takes only what is undefended.
                return holds == self.is_attacked(side ^ 1, mv.to(), occupied, !occupied);
            };
            holds = !holds;
            balance = SWING[self.piece_on(from) % WHITE] - balance;
            if balance < i32::from(holds) {
                return holds;
            }
            occupied ^= bit(from);
        }
    }

    #[inline(always)]
    fn cheapest(&self, attackers: Bitboard) -> Option<usize> {
        let rank = |from: usize| match self.piece_on(from) % WHITE {
            KING => i32::MAX,
            kind => VALUE[kind] << 7 | from as i32,
        };
        each(attackers)
            .map(rank)
            .min()
            .filter(|&rank| rank != i32::MAX)
            .map(|rank| rank as usize % 128)
    }
}
