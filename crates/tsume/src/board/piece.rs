//! A piece in one byte: its kind, numbered as in `shogi::PieceType`, plus 16 for the defender.

pub type Piece = u8;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

pub const EMPTY: Piece = 0;
pub const PAWN: Piece = 1;
pub const LANCE: Piece = 2;
pub const KNIGHT: Piece = 3;
pub const SILVER: Piece = 4;
pub const BISHOP: Piece = 5;
pub const ROOK: Piece = 6;
pub const GOLD: Piece = 7;
pub const KING: Piece = 8;
pub const HORSE: Piece = 13;
pub const DRAGON: Piece = 14;

/// The kinds that can be held, cheapest first.
pub const HELD: [Piece; 7] = [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK];

pub const fn of(side: usize, kind: Piece) -> Piece {
    kind | (side as Piece) << 4
}

pub const fn kind(piece: Piece) -> Piece {
    piece & 15
}

pub const fn side(piece: Piece) -> usize {
    (piece >> 4 & 1) as usize
}

/// The kind that `piece` has once captured.
pub const fn captured(piece: Piece) -> Piece {
    piece & 7
}

pub const fn can_promote(piece: Piece) -> bool {
    kind(piece) < GOLD
}

pub const fn promoted(piece: Piece) -> Piece {
    piece | 8
}

/// The kind, with all that move like a gold taken for one.
pub const fn role(piece: Piece) -> Piece {
    if matches!(kind(piece), 9..=12) { GOLD } else { kind(piece) }
}
