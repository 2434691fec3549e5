//! Bitboards as plain `u128`, and the attack tables that the engine's board and the mate solver's
//! share. All the tables are built by the compiler.

/// A bit for each square, numbered as everywhere: nine times the file, plus the rank, from zero.
pub type Bitboard = u128;

pub const ALL: Bitboard = (1 << 81) - 1;
pub const FILE: Bitboard = 0x1ff;
pub const RANK: Bitboard = ALL / FILE;
/// By side: the last rank, the last two, and the promotion zone.
pub const LAST_RANK: [Bitboard; 2] = [RANK, RANK << 8];
pub const LAST_TWO: [Bitboard; 2] = [RANK * 3, (RANK * 3) << 7];
pub const ZONE: [Bitboard; 2] = [RANK * 7, (RANK * 7) << 6];

// Piece types, as [`crate::PieceType`] numbers them. A piece adds `WHITE` if it is White's.
pub const PAWN: usize = 1;
pub const LANCE: usize = 2;
pub const KNIGHT: usize = 3;
pub const SILVER: usize = 4;
pub const BISHOP: usize = 5;
pub const ROOK: usize = 6;
pub const GOLD: usize = 7;
pub const KING: usize = 8;
pub const PROMOTED: usize = 8;
pub const WHITE: usize = 16;

/// Stands for a missing king. It is in no set, and attacks nothing.
pub const NOWHERE: usize = 81;

/// Builds an array at compile time, where closures are not allowed.
#[macro_export]
macro_rules! table {
    ($zero:expr; $length:expr; |$index:ident| $entry:expr) => {{
        let mut table = [$zero; $length];
        let mut $index: usize = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub use table;

/// Steps as Black takes them, in files and ranks: the four straight, the four diagonal, the knight's.
const STEPS: [(i32, i32); 10] =
    [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (1, -2), (-1, -2)];
/// By piece type, a bit for each of those that it takes once, and each that it slides along.
const STEPPED: [u16; 16] =
    [0, 1, 0, 0x300, 0xf1, 0, 0, 0x3f, 0xff, 0x3f, 0x3f, 0x3f, 0x3f, 0xff, 0xff, 0];
const SLID: [u16; 16] = [0, 0, 1, 0, 0, 0xf0, 0x0f, 0, 0, 0, 0, 0, 0, 0xf0, 0x0f, 0];

const fn walk(square: usize, side: usize, mut steps: u16, distance: i32) -> Bitboard {
    let mut squares = 0;
    while steps != 0 && square < NOWHERE {
        let (across, along) = STEPS[steps.trailing_zeros() as usize];
        let (mut file, mut rank, mut left) = (square as i32 / 9, square as i32 % 9, distance);
        loop {
            (file, rank, left) = (file + across, rank + along * (1 - 2 * side as i32), left - 1);
            if file < 0 || file > 8 || rank < 0 || rank > 8 || left < 0 {
                break;
            }
            squares |= 1 << (file * 9 + rank);
        }
        steps &= steps - 1;
    }
    squares
}

/// By piece and square: what it attacks without sliding, and all that it would on an empty board.
pub static STEP: [[Bitboard; 82]; 32] = table!([0; 82]; 32; |piece| table!(0; 82; |square| walk(square, piece / WHITE, STEPPED[piece % WHITE], 1)));
pub static REACH: [[Bitboard; 82]; 32] = table!([0; 82]; 32; |piece| table!(0; 82; |square| {
    STEP[piece][square] | walk(square, piece / WHITE, SLID[piece % WHITE], 8)
}));
static BIT: [Bitboard; 128] = table!(0; 128; |square| (1 << square) & ALL);

/// A rank or a diagonal through a square. It has at most one square on each file.
#[derive(Clone, Copy)]
struct Line {
    squares: Bitboard,
    /// Its squares on the seven inner files, which alone can block; shifted down by a file.
    inner: u64,
    /// Added to those, this carries each to the top bit of its file.
    carry: u64,
}

const FILE_TOPS: u64 = (RANK << 8) as u64 & (u64::MAX >> 1);
/// Multiplying the files' top bits by this gathers them in the top seven bits.
const GATHER: u64 = 0x0002_0202_0202_0202;

const fn line(squares: Bitboard) -> Line {
    let inner = (squares >> 9) as u64 & (u64::MAX >> 1);
    Line { squares, inner, carry: FILE_TOPS - inner }
}

/// By square: its rank, and its two diagonals.
static LINES: [[Line; 3]; 82] = table!([line(0); 3]; 82; |square| {
    [line(walk(square, 0, 0x0c, 8)), line(walk(square, 0, 0x90, 8)), line(walk(square, 0, 0x60, 8))]
});

/// The places, of nine in a row, that a slider at `from` reaches past `blockers` on the inner seven.
/// Place `n` is `unit` shifted by `n` strides.
const fn span(from: usize, blockers: usize, unit: Bitboard, stride: usize) -> Bitboard {
    let (mut low, mut high) = (from.saturating_sub(1), from + 1);
    while low > 0 && blockers << 1 >> low & 1 == 0 {
        low -= 1;
    }
    while high < 8 && blockers << 1 >> high & 1 == 0 {
        high += 1;
    }
    let mut squares = 0;
    while low <= high && low < 9 {
        squares |= if low == from { 0 } else { unit << (low * stride) };
        low += 1;
    }
    squares
}

static FILES_REACHED: [[Bitboard; 128]; 10] =
    table!([0; 128]; 10; |file| table!(0; 128; |blockers| span(file, blockers, FILE, 9)));
static RANKS_REACHED: [[u16; 128]; 9] =
    table!([0; 128]; 9; |rank| table!(0; 128; |blockers| span(rank, blockers, 1, 1) as u16));

#[inline(always)]
pub fn bit(square: usize) -> Bitboard {
    BIT[square % 128]
}

#[inline(always)]
pub fn file_of(square: usize) -> usize {
    usize::from(square as u8 / 9)
}

#[inline(always)]
fn along(square: usize, direction: usize, occupied: Bitboard) -> Bitboard {
    let line = &LINES[square][direction];
    let tops = (((occupied >> 9) as u64 & line.inner) + line.carry) & FILE_TOPS;
    FILES_REACHED[file_of(square)][(tops.wrapping_mul(GATHER) >> 57) as usize] & line.squares
}

/// What a rook attacks on its file.
#[inline(always)]
pub fn vertical(square: usize, occupied: Bitboard) -> Bitboard {
    let base = 9 * file_of(square);
    let ranks = RANKS_REACHED[square - base][(occupied >> base) as usize >> 1 & 127];
    (Bitboard::from(ranks) << base) & ALL
}

#[inline(always)]
pub fn straight(square: usize, occupied: Bitboard) -> Bitboard {
    vertical(square, occupied) | along(square, 0, occupied)
}

#[inline(always)]
pub fn diagonal(square: usize, occupied: Bitboard) -> Bitboard {
    along(square, 1, occupied) | along(square, 2, occupied)
}

#[inline(always)]
pub fn attacks(piece: usize, square: usize, occupied: Bitboard) -> Bitboard {
    STEP[piece % 32][square]
        | match SLID[piece % WHITE] {
            0 => 0,
            0x0f => straight(square, occupied),
            0xf0 => diagonal(square, occupied),
            _ => vertical(square, occupied) & REACH[piece % 32][square],
        }
}

/// The whole line through two squares, but for the first; or nothing if there is none.
#[inline(always)]
pub fn line_through(a: usize, b: usize) -> Bitboard {
    let file = REACH[LANCE][a] | REACH[WHITE + LANCE][a];
    let lines = [file, LINES[a][0].squares, LINES[a][1].squares, LINES[a][2].squares];
    lines.into_iter().fold(0, |found, line| if line & bit(b) != 0 { line } else { found })
}

/// The ray that leaves `from` through `to`, or nothing if they share no line.
#[inline(always)]
pub fn ray_through(from: usize, to: usize) -> Bitboard {
    let below = bit(from).wrapping_sub(1);
    line_through(from, to) & if to < from { below } else { !below }
}

/// The squares strictly between two on a line. Numbers rise steadily along any line.
#[inline(always)]
pub fn between(a: usize, b: usize) -> Bitboard {
    line_through(a, b) & (bit(a).wrapping_sub(1) ^ bit(b).wrapping_sub(1)) & !bit(b)
}

/// The squares of a set, lowest first.
#[inline(always)]
pub fn each(mut squares: Bitboard) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as usize)?;
        squares &= squares - 1;
        Some(square)
    })
}
