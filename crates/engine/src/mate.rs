//! A mate in one, found quickly enough to try at every new node.
//!
//! It tries only checks that nothing can block: from beside the king, or by a knight. So it misses
//! a few mates, which the search finds a ply later, but it never claims a false one.

use std::sync::LazyLock;

use shogi::{Bitboard, Color, Move, Piece, PieceType, Position, Square, attacks};

/// Dropping a pawn to mate is illegal.
const DROPS: [PieceType; 6] = [
    PieceType::GOLD,
    PieceType::SILVER,
    PieceType::ROOK,
    PieceType::BISHOP,
    PieceType::LANCE,
    PieceType::KNIGHT,
];

/// By the king's square, the squares from which a piece that steps or jumps may join in a mate.
static NEARBY: LazyLock<[Bitboard; 81]> = LazyLock::new(|| {
    std::array::from_fn(|king| {
        let king = Square::from_index(king);
        let near = |square: &Square| {
            (square.file().raw() - king.file().raw()).abs() <= 2
                && (square.rank().raw() - king.rank().raw()).abs() <= 4
        };
        Square::iter().filter(near).map(Bitboard::from_square).fold(Bitboard::EMPTY, |a, b| a | b)
    })
});

/// What a piece would attack on an empty board, by piece and square.
static REACH: LazyLock<[[Bitboard; 81]; 32]> = LazyLock::new(|| {
    std::array::from_fn(|piece| {
        let piece = Piece::new(piece as i8);
        std::array::from_fn(|square| match piece.piece_type() {
            PieceType::GOLD_LIKE => Bitboard::EMPTY,
            _ => attacks::of(piece, Square::from_index(square), Bitboard::EMPTY),
        })
    })
});

struct Siege<'a> {
    position: &'a Position,
    reach: &'a [[Bitboard; 81]; 32],
    us: Color,
    king: Square,
    /// The board without that king, which cannot hide behind itself.
    occupied: Bitboard,
}

/// A mating move for a mover who is not in check.
pub fn in_one(position: &Position) -> Option<Move> {
    let us = position.turn();
    let king = position.king_square(us.flip());
    if king.is_none() {
        return None;
    }
    let occupied = position.pieces().and_not(Bitboard::from_square(king));
    Siege { position, reach: &REACH, us, king, occupied }.find()
}

impl Siege<'_> {
    fn find(&self) -> Option<Move> {
        let Self { position, us, king, .. } = *self;
        let (boards, ours) = (position.bitboards(), position.pieces_by_color(us));
        let ring = attacks::KING[king];
        let jumps = attacks::KNIGHT[king][us.flip().to_index()];
        let sliders =
            boards.bishop_horse() | boards.rook_dragon() | boards.pieces(PieceType::LANCE);

        let (mut once, mut twice, mut besiegers) =
            (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        for from in &(ours & (NEARBY[king.to_index()] | sliders)) {
            let piece = position.piece_on(from);
            if self.reach(piece, from).intersects(ring | jumps) {
                let attacked = self.attacked_from(piece, from, sliders);
                twice |= once & attacked;
                once |= attacked;
                besiegers.set(from);
            }
        }
        let flights = ring.and_not(position.pieces_by_color(us.flip()) | once);
        if flights.any() && !once.intersects(ring) {
            return None;
        }

        let supported = ((ring & once) | jumps).and_not(position.pieces());
        for kind in DROPS.into_iter().filter(|&kind| position.hand(us).has(kind)) {
            for to in &(supported & position.check_square(kind)) {
                let mv = Move::drop(kind, to, us);
                if self.mates(mv, flights) {
                    return Some(mv);
                }
            }
        }

        let targets = ((ring & twice) | jumps).and_not(ours);
        besiegers = besiegers.and_not(boards.pieces(PieceType::KING));
        for from in &besiegers {
            let piece = position.piece_on(from);
            if self.reach(piece, from).intersects(targets) {
                for to in &(self.attacked_from(piece, from, sliders) & targets) {
                    if let Some(mv) = self.mating_move(piece, from, to, flights) {
                        return Some(mv);
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn reach(&self, piece: Piece, square: Square) -> Bitboard {
        self.reach[piece.to_index() & 31][square.to_index()]
    }

    #[inline]
    fn attacked_from(&self, piece: Piece, from: Square, sliders: Bitboard) -> Bitboard {
        if sliders.test(from) {
            attacks::of(piece, from, self.occupied)
        } else {
            self.reach(piece, from)
        }
    }

    fn mating_move(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        flights: Bitboard,
    ) -> Option<Move> {
        let zone = Bitboard::promotion_zone(self.us);
        let may_promote = piece.piece_type().is_promotable() && (zone.test(from) || zone.test(to));
        let promotion = may_promote.then(|| Move::promotion(from, to, piece));
        promotion.into_iter().chain([Move::normal(from, to, piece)]).find(|&mv| {
            self.reach(mv.piece_after_move(), to).test(self.king)
                && self.mates(mv, flights)
                && self.position.is_legal_after_pseudo_move32(mv)
        })
    }

    /// Whether a check mates. Most fail at once, by leaving one of the king's `flights` open.
    #[inline]
    fn mates(&self, mv: Move, flights: Bitboard) -> bool {
        flights.and_not(self.reach(mv.piece_after_move(), mv.to_sq())).is_empty()
            && self.leaves_no_defence(mv)
    }

    fn leaves_no_defence(&self, mv: Move) -> bool {
        let Self { position, us, king, .. } = *self;
        let to = mv.to_sq();
        let left = if mv.is_drop() { Bitboard::EMPTY } else { Bitboard::from_square(mv.from_sq()) };
        let occupied = self.occupied.and_not(left) | Bitboard::from_square(to);
        let others_attack = |square, occupied| {
            position.attackers_to_color(us, square, occupied).and_not(left).any()
        };

        let takers = position.attackers_to_color(us.flip(), to, occupied) & occupied;
        let is_pinned = |taker| others_attack(king, occupied.and_not(Bitboard::from_square(taker)));
        let walls = position.pieces_by_color(us.flip()).and_not(Bitboard::from_square(to));
        let covered = attacks::of(mv.piece_after_move(), to, occupied);
        takers.iter().all(is_pinned)
            && attacks::KING[king]
                .and_not(walls | covered)
                .iter()
                .all(|flight| others_attack(flight, occupied))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_most_mates_of_random_games_and_no_false_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut mates, mut found) = (0, 0);
        for _ in 0..200 {
            let mut position = Position::start();
            for _ in 0..300 {
                if !position.is_in_check() {
                    mates += u32::from(position.mate_in_one().is_some());
                    if let Some(mv) = in_one(&position) {
                        assert!(position.is_legal_move32(mv), "{position:?} {mv}");
                        position.play(mv);
                        assert!(position.is_mated(), "{position:?}");
                        position.undo(mv);
                        found += 1;
                    }
                }
                let Some(&mv) = random.choice(position.legal_moves().iter()) else { break };
                position.play(mv);
            }
        }
        assert!(mates > 500 && found * 10 > mates * 8, "{found} of {mates}");
    }
}
