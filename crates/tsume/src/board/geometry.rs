//! Squares as bytes, and the shared attack tables in the solver's terms.
//!
//! A square is `9 * file + rank`, both from 0. The attacker moves towards rank 0, as Black does.

use shogi::bitboards::{self, REACH, STEP};
pub use shogi::bitboards::{ALL, Bitboard, FILE, table};

use super::piece::{self, Piece};

pub type Square = u8;

/// The square that lies `files` and `ranks` away, if the board has one.
pub const fn shifted(square: Square, files: i8, ranks: i8) -> Option<Square> {
    let (file, rank) = ((square / 9) as i8 + files, (square % 9) as i8 + ranks);
    if file >= 0 && file < 9 && rank >= 0 && rank < 9 {
        Some((file * 9 + rank) as u8)
    } else {
        None
    }
}

/// How many files and ranks `to` lies from `from`.
pub const fn offset(from: Square, to: Square) -> (i8, i8) {
    ((to / 9) as i8 - (from / 9) as i8, (to % 9) as i8 - (from % 9) as i8)
}

/// The squares whose offset from `centre` is within `files` to either side and `ranks`.
pub const fn area(centre: Square, files: i8, ranks: (i8, i8)) -> Bitboard {
    let (mut squares, mut square) = (0, 0);
    while square < 81 {
        let (file, rank) = offset(centre, square);
        if file.abs() <= files && rank >= ranks.0 && rank <= ranks.1 {
            squares |= 1 << square;
        }
        square += 1;
    }
    squares
}

#[inline]
pub fn bit(square: Square) -> Bitboard {
    bitboards::bit(square.into())
}

/// The members of a set, lowest first.
#[inline]
pub fn each(squares: Bitboard) -> impl Iterator<Item = Square> {
    bitboards::each(squares).map(|square| square as Square)
}

/// What `piece` attacks without sliding.
#[inline]
pub fn steps(piece: Piece, square: Square) -> Bitboard {
    STEP[piece as usize % 32][square as usize]
}

/// The lines of a rook and of a bishop on an empty board.
#[inline]
pub fn lines(square: Square) -> [Bitboard; 2] {
    [bitboards::ROOK, bitboards::BISHOP].map(|slider| REACH[slider][square as usize])
}

/// The squares ahead of `square`, as `side` faces.
#[inline]
pub fn ahead(square: Square, side: usize) -> Bitboard {
    REACH[piece::of(side, piece::LANCE) as usize % 32][square as usize]
}

/// The ray that leaves `from` through `to`, or nothing if they share no line.
#[inline]
pub fn ray_through(from: Square, to: Square) -> Bitboard {
    bitboards::ray_through(from.into(), to.into())
}

#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    bitboards::between(a.into(), b.into())
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    bitboards::straight(square.into(), occupied)
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    bitboards::diagonal(square.into(), occupied)
}

#[inline(always)]
pub fn lance(square: Square, side: usize, occupied: Bitboard) -> Bitboard {
    bitboards::vertical(square.into(), occupied) & ahead(square, side)
}

#[inline]
pub fn attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    bitboards::attacks(piece.into(), square.into(), occupied)
}

/// The first one, two or three ranks of the board that `side` faces.
#[inline]
pub fn far_ranks(side: usize, count: usize) -> Bitboard {
    const FIRST: Bitboard = ALL / FILE;
    const RANKS: [[Bitboard; 4]; 2] =
        [[0, FIRST, FIRST * 3, FIRST * 7], [0, FIRST << 8, (FIRST * 3) << 7, (FIRST * 7) << 6]];
    RANKS[side][count]
}

/// Where `piece` could never move again.
#[inline]
pub fn dead_squares(piece: Piece) -> Bitboard {
    const RANKS: [u8; 16] = [0, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    far_ranks(piece::side(piece), RANKS[piece::kind(piece) as usize] as usize)
}
