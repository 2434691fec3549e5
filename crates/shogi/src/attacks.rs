//! The squares that a piece attacks.

pub use rsshogi::board::attack_tables::{
    GOLD_ATTACKS as GOLD, KING_ATTACKS as KING, KNIGHT_ATTACKS as KNIGHT, PAWN_ATTACKS as PAWN,
    SILVER_ATTACKS as SILVER, bishop_attacks as bishop, lance_attacks as lance,
    rook_attacks as rook,
};

use crate::{Bitboard, Piece, PieceType, Square};

/// What `piece` would attack from `square`, with sliders stopped by `occupied`.
#[inline]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    let side = piece.color().to_index();
    match piece.piece_type() {
        PieceType::NONE => Bitboard::EMPTY,
        PieceType::PAWN => PAWN[square][side],
        PieceType::LANCE => lance(square, occupied, piece.color()),
        PieceType::KNIGHT => KNIGHT[square][side],
        PieceType::SILVER => SILVER[square][side],
        PieceType::BISHOP => bishop(square, occupied),
        PieceType::ROOK => rook(square, occupied),
        PieceType::HORSE => bishop(square, occupied) | KING[square],
        PieceType::DRAGON => rook(square, occupied) | KING[square],
        PieceType::KING => KING[square],
        _ => GOLD[square][side],
    }
}

/// Whether `piece` could never leave `square`: a pawn, lance or knight too far forward.
#[inline]
pub fn is_stranded(piece: Piece, square: Square) -> bool {
    !piece.is_empty() && of(piece, square, Bitboard::EMPTY).is_empty()
}
