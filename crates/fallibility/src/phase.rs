//! Opening, middle game and endgame, told from the board and the hands alone.

use messages::{Message, message};
use serde::{Deserialize, Serialize};
use shogi::{Bitboard, Color, HandPiece, PieceType, Position, attacks};

/// Pawn exchanges on the rooks' files, and a side pawn taken, still belong to the opening.
const OPENING_PAWNS_IN_HAND: u32 = 4;
/// The endgame has begun once the attacks on both kings and the loose pieces add up to this.
const ENDGAME_HEAT: u32 = 10;
/// More attackers than this on one square add little.
const ATTACKERS_COUNTED: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Opening,
    Middle,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Endgame];

    pub fn of(position: &Position) -> Self {
        let held = |kind| Color::iter().map(|side| position.hand(side).count(kind)).sum::<u32>();
        let loose = loose_pieces(position);
        let danger: u32 = Color::iter().map(|side| king_danger(position, side)).sum();
        if loose + danger >= ENDGAME_HEAT {
            Self::Endgame
        } else if loose > held(HandPiece::BISHOP) || held(HandPiece::PAWN) > OPENING_PAWNS_IN_HAND {
            Self::Middle
        } else {
            Self::Opening
        }
    }

    /// The name in JSON and CSV.
    pub fn id(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middle => "middle",
            Self::Endgame => "endgame",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Opening => message!("phase.opening"),
            Self::Middle => message!("phase.middle"),
            Self::Endgame => message!("phase.endgame"),
        }
    }
}

/// The enemy's attacks on `side`'s king and the squares next to it.
pub(crate) fn king_danger(position: &Position, side: Color) -> u32 {
    let king = position.king_square(side);
    if king.is_none() {
        return 0;
    }
    let attackers = |square| position.attackers_to_color_current(side.flip(), square).count();
    let ring = attacks::KING[king] | Bitboard::from_square(king);
    ring.iter().map(|square| attackers(square).min(ATTACKERS_COUNTED)).sum()
}

/// The golds and silvers within two squares of their own king, on both sides.
pub(crate) fn king_guards(position: &Position) -> u32 {
    let generals = position.golds() | position.pieces_by_type(PieceType::SILVER);
    let of_side = |side| {
        let king = position.king_square(side);
        let ring = if king.is_none() { Bitboard::EMPTY } else { attacks::KING[king] };
        let near = ring.iter().fold(ring, |near, square| near | attacks::KING[square]);
        (near & generals & position.pieces_by_color(side)).count()
    };
    Color::iter().map(of_side).sum()
}

/// Both sides' pieces in the enemy's camp, and in hand apart from pawns.
fn loose_pieces(position: &Position) -> u32 {
    let of_side = |side| {
        let hand = position.hand(side);
        let held: u32 = HandPiece::iter().map(|piece| hand.count(piece)).sum();
        let invaders = position.pieces_by_color(side) & Bitboard::promotion_zone(side);
        held - hand.count(HandPiece::PAWN) + invaders.count()
    };
    Color::iter().map(of_side).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phase_comes_from_the_position_and_not_from_the_move_number() {
        let phase = |sfen| Phase::of(&Position::from_sfen(sfen).unwrap());
        let bishops = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 99";
        assert_eq!(phase(bishops), Phase::Opening);
        let silvers = "lnsgkg1nl/1r7/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKG1NL b BSbs 1";
        assert_eq!(phase(silvers), Phase::Middle);
        let race = "l4+R1nl/6gk1/p1p1+P1spp/6p2/9/2P6/PPS+p1PP1P/1KG6/LN1+r3NL b BGSNbgs 1";
        assert_eq!(phase(race), Phase::Endgame);
    }
}
