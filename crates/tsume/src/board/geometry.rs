//! Squares, sets of squares, and where each piece attacks.
//!
//! A square is `9 * file + rank`, both from 0. The attacker moves towards rank 0.

use super::piece::{self, Piece};

pub type Square = u8;
/// One bit for each square.
pub type Squares = u128;

pub const ALL: Squares = (1 << 81) - 1;
pub const FILE: Squares = 0x1ff;

/// Files and ranks of one step. The first four raise the square's number; `d ^ 4` reverses `d`.
const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (1, -1), (1, 1), (0, -1), (-1, 0), (-1, 1), (-1, -1)];
const UNALIGNED: u8 = 8;

/// Builds an array at compile time, where closures are not allowed.
macro_rules! table {
    ($index:ident < $len:expr, $empty:expr, $value:expr) => {{
        let mut table = [$empty; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

static BITS: [Squares; 81] = table!(square < 81, 0, 1 << square);
static RAYS: [[Squares; 8]; 81] =
    table!(square < 81, [0; 8], table!(d < 8, 0, walk(square, DIRECTIONS[d], 8)));
static STEPS: [[Squares; 81]; 32] =
    table!(piece < 32, [0; 81], table!(square < 81, 0, find_steps(piece as Piece, square)));
static TOWARDS: [[u8; 81]; 81] =
    table!(from < 81, [0; 81], table!(to < 81, 0, find_direction(from, to)));
static LINES: [[Squares; 2]; 81] = table!(square < 81, [0; 2], {
    let rays = &RAYS[square];
    [rays[0] | rays[1] | rays[4] | rays[5], rays[2] | rays[3] | rays[6] | rays[7]]
});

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
pub const fn area(centre: Square, files: i8, ranks: (i8, i8)) -> Squares {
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

const fn walk(from: usize, (files, ranks): (i8, i8), limit: i8) -> Squares {
    let (mut squares, mut distance) = (0, 1);
    while distance <= limit {
        if let Some(square) = shifted(from as Square, files * distance, ranks * distance) {
            squares |= 1 << square;
        }
        distance += 1;
    }
    squares
}

const fn find_steps(piece: Piece, square: usize) -> Squares {
    let steps: &[(i8, i8)] = match piece::kind(piece) {
        piece::PAWN => &[(0, 1)],
        piece::KNIGHT => &[(-1, 2), (1, 2)],
        piece::SILVER => &[(-1, 1), (0, 1), (1, 1), (-1, -1), (1, -1)],
        piece::GOLD | 9..=12 => &[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (0, -1)],
        piece::KING | piece::HORSE | piece::DRAGON => &DIRECTIONS,
        _ => &[],
    };
    let forward = if piece::side(piece) == piece::ATTACKER { -1 } else { 1 };
    let (mut squares, mut index) = (0, 0);
    while index < steps.len() {
        squares |= walk(square, (steps[index].0, steps[index].1 * forward), 1);
        index += 1;
    }
    squares
}

const fn find_direction(from: usize, to: usize) -> u8 {
    let mut direction = 0;
    while direction < UNALIGNED && RAYS[from][direction as usize] >> to & 1 == 0 {
        direction += 1;
    }
    direction
}

#[inline]
pub fn bit(square: Square) -> Squares {
    BITS[square as usize]
}

/// The members of a set, lowest first.
#[inline]
pub fn each(mut squares: Squares) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        (squares != 0).then(|| {
            let square = squares.trailing_zeros() as Square;
            squares &= squares - 1;
            square
        })
    })
}

/// What `piece` attacks without sliding.
#[inline]
pub fn steps(piece: Piece, square: Square) -> Squares {
    STEPS[piece as usize % 32][square as usize]
}

/// The lines of a rook and of a bishop on an empty board.
#[inline]
pub fn lines(square: Square) -> [Squares; 2] {
    LINES[square as usize]
}

/// The squares ahead of `square`, as `side` faces.
#[inline]
pub fn ahead(square: Square, side: usize) -> Squares {
    RAYS[square as usize][if side == piece::ATTACKER { 4 } else { 0 }]
}

/// The ray that leaves `from` through `to`, or nothing if they share no line.
#[inline]
pub fn ray_through(from: Square, to: Square) -> Squares {
    let direction = TOWARDS[from as usize][to as usize] as usize;
    RAYS[from as usize].get(direction).copied().unwrap_or(0)
}

#[inline]
pub fn between(a: Square, b: Square) -> Squares {
    ray_through(a, b) & ray_through(b, a)
}

#[inline(always)]
fn slide(square: Square, direction: usize, occupied: Squares) -> Squares {
    let ray = RAYS[square as usize][direction];
    let blockers = ray & occupied;
    if direction < 4 {
        ray & (blockers ^ blockers.wrapping_sub(1))
    } else {
        ray ^ RAYS[(blockers | 1).ilog2() as usize][direction]
    }
}

#[inline(always)]
pub fn rook(square: Square, occupied: Squares) -> Squares {
    let along = |direction| slide(square, direction, occupied);
    along(0) | along(1) | along(4) | along(5)
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Squares) -> Squares {
    let along = |direction| slide(square, direction, occupied);
    along(2) | along(3) | along(6) | along(7)
}

#[inline(always)]
pub fn lance(square: Square, side: usize, occupied: Squares) -> Squares {
    if side == piece::ATTACKER { slide(square, 4, occupied) } else { slide(square, 0, occupied) }
}

#[inline]
pub fn attacks(piece: Piece, square: Square, occupied: Squares) -> Squares {
    steps(piece, square)
        | match piece::kind(piece) {
            piece::LANCE => lance(square, piece::side(piece), occupied),
            piece::BISHOP | piece::HORSE => bishop(square, occupied),
            piece::ROOK | piece::DRAGON => rook(square, occupied),
            _ => 0,
        }
}

/// The first one, two or three ranks of the board that `side` faces.
#[inline]
pub fn far_ranks(side: usize, count: usize) -> Squares {
    const FIRST: Squares = ALL / FILE;
    const RANKS: [[Squares; 4]; 2] =
        [[0, FIRST, FIRST * 3, FIRST * 7], [0, FIRST << 8, (FIRST * 3) << 7, (FIRST * 7) << 6]];
    RANKS[side][count]
}

/// Where `piece` could never move again.
#[inline]
pub fn dead_squares(piece: Piece) -> Squares {
    const RANKS: [u8; 16] = [0, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    far_ranks(piece::side(piece), RANKS[piece::kind(piece) as usize] as usize)
}
