//! Piece values, and what a series of captures on one square wins.

use crate::{Bitboard, Color, Move, PieceType, Position, Square, attacks};

/// Board values by piece type, on the usual scale where a pawn is 90.
const VALUES: [i32; 16] =
    [0, 90, 315, 405, 495, 855, 990, 540, 0, 540, 540, 540, 540, 945, 1395, 0];

/// Cheapest first. The king is last, and takes only what is undefended.
const CAPTURERS: [PieceType; 9] = [
    PieceType::PAWN,
    PieceType::LANCE,
    PieceType::KNIGHT,
    PieceType::SILVER,
    PieceType::GOLD_LIKE,
    PieceType::BISHOP,
    PieceType::HORSE,
    PieceType::ROOK,
    PieceType::DRAGON,
];

#[inline]
pub const fn value(kind: PieceType) -> i32 {
    VALUES[kind.to_index() & 15]
}

/// What taking a piece swings: the opponent loses it as it stood, and the taker holds it unpromoted.
#[inline]
pub const fn capture_value(kind: PieceType) -> i32 {
    const SWINGS: [i32; 16] = {
        let mut swings = [0; 16];
        let mut kind = 0;
        while kind < 15 {
            swings[kind] = VALUES[kind] + VALUES[kind & 7];
            kind += 1;
        }
        swings
    };
    SWINGS[kind.to_index() & 15]
}

/// The material that `mv` wins if both sides then capture on its square for as long as it pays.
/// Pins and promotions are left out.
pub fn gain(position: &Position, mv: Move) -> i32 {
    let mut gains = [0; 41];
    gains[0] = capture_value(position.piece_on(mv.to_sq()).piece_type());
    let mut at_stake = capture_value(moved_kind(position, mv));
    let mut exchange = Exchange::after(position, mv);
    let mut depth = 0;
    while let Some(capturer) = exchange.next_capturer() {
        depth += 1;
        gains[depth] = at_stake - gains[depth - 1];
        at_stake = capture_value(capturer);
    }
    for index in (0..depth).rev() {
        gains[index] = gains[index].min(-gains[index + 1]);
    }
    gains[0]
}

/// Whether [`gain`] is `threshold` or more, found sooner.
#[inline]
pub fn see_ge(position: &Position, mv: Move, threshold: i32) -> bool {
    let mut balance = capture_value(position.piece_on(mv.to_sq()).piece_type()) - threshold;
    if balance < 0 {
        return false;
    }
    balance = capture_value(moved_kind(position, mv)) - balance;
    if balance <= 0 {
        return true;
    }
    let mut exchange = Exchange::after(position, mv);
    let mut holds = true;
    while let Some(capturer) = exchange.next_capturer() {
        holds = !holds;
        balance = capture_value(capturer) - balance;
        if balance < i32::from(holds) {
            break;
        }
    }
    holds
}

#[inline]
fn moved_kind(position: &Position, mv: Move) -> PieceType {
    if mv.is_promotion() { position.piece_on(mv.from_sq()) } else { mv.piece_after_move() }
        .piece_type()
}

/// The pieces that take on one square, in turn.
struct Exchange<'a> {
    position: &'a Position,
    square: Square,
    occupied: Bitboard,
    attackers: Bitboard,
    side: Color,
}

impl<'a> Exchange<'a> {
    #[inline]
    fn after(position: &'a Position, mv: Move) -> Self {
        let square = mv.to_sq();
        let mut occupied = position.pieces();
        if !mv.is_drop() {
            occupied.clear(mv.from_sq());
        }
        let attackers = position.attackers_to(square, occupied) & occupied;
        Self { position, square, occupied, attackers, side: position.turn().flip() }
    }

    #[inline]
    fn next_capturer(&mut self) -> Option<PieceType> {
        let boards = self.position.bitboards();
        let ours = self.attackers & boards.color_pieces(self.side);
        if ours.is_empty() {
            return None;
        }
        self.side = self.side.flip();
        for kind in CAPTURERS {
            let of_kind =
                if kind == PieceType::GOLD_LIKE { boards.golds() } else { boards.pieces(kind) };
            if let Some(from) = (ours & of_kind).lsb() {
                self.uncover(from);
                return Some(self.position.piece_on(from).piece_type());
            }
        }
        let defended = self.attackers.intersects(boards.color_pieces(self.side));
        self.attackers = Bitboard::EMPTY;
        (!defended).then_some(PieceType::KING)
    }

    /// Takes the piece off `from`, and adds any slider that stood behind it.
    #[inline]
    fn uncover(&mut self, from: Square) {
        let (boards, square) = (self.position.bitboards(), self.square);
        self.occupied.clear(from);
        self.attackers |= if from.file() == square.file() {
            let owner = if from.raw() > square.raw() { Color::Black } else { Color::White };
            attacks::lance(square, self.occupied, owner.flip())
                & (boards.rook_dragon() | boards.pieces_for(PieceType::LANCE, owner))
        } else if from.rank() == square.rank() {
            attacks::rook(square, self.occupied) & boards.rook_dragon()
        } else {
            attacks::bishop(square, self.occupied) & boards.bishop_horse()
        };
        self.attackers &= self.occupied;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gain_of(sfen: &str, usi: &str) -> i32 {
        let position = Position::from_sfen(sfen).unwrap();
        gain(&position, position.parse_move(usi).unwrap())
    }

    #[test]
    fn a_lance_behind_the_capturer_joins_in() {
        assert_eq!(gain_of("k8/9/4g4/4p4/4S4/9/9/9/K8 b - 1", "5e5d"), 180 - 990);
        assert_eq!(gain_of("k8/9/4g4/4p4/4S4/9/9/9/K3L4 b - 1", "5e5d"), 180);
    }

    #[test]
    fn a_king_takes_only_what_is_undefended() {
        assert_eq!(gain_of("4k4/9/9/9/9/9/9/9/K8 b G 1", "G*5b"), -1080);
        assert_eq!(gain_of("4k4/9/4P4/9/9/9/9/9/K8 b G 1", "G*5b"), 0);
    }

    #[test]
    fn the_quick_test_agrees_with_the_full_count() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Position::start();
            for _ in 0..150 {
                let moves = position.legal_moves();
                for &mv in moves.iter() {
                    let gain = gain(&position, mv);
                    assert!(see_ge(&position, mv, gain));
                    assert!(!see_ge(&position, mv, gain + 1));
                }
                let Some(&mv) = random.choice(moves.iter()) else { break };
                position.play(mv);
            }
        }
    }
}
