//! One side's pieces, seen as Black's, and how many moves they are from a formation.

use std::sync::LazyLock;

use shogi::{Bitboard, Color, Piece, PieceType, Position, ShortMove, Square, attacks};

pub type Placement = (PieceType, Square);

/// The distance to a square that a piece cannot reach.
pub const FAR: u32 = 100;
pub const KINDS: usize = 15;
/// 2^64 over the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Moves across an empty board, by kind, start and end.
static DISTANCES: LazyLock<Vec<[[u8; 81]; 81]>> = LazyLock::new(|| {
    let table = |kind| std::array::from_fn(|from| distances(kind, Square::from_index(from)));
    (0..KINDS).map(|index| table(PieceType::new(index as i8))).collect()
});

static HOME: LazyLock<Army> = LazyLock::new(|| Army::of(&Position::start(), Color::Black));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Army([Bitboard; KINDS]);

/// A move on the board, without promotion, seen as Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub kind: PieceType,
    pub from: Square,
    pub to: Square,
}

/// Turns a square from `side`'s view to Black's, or back.
pub fn seen(side: Color, square: Square) -> Square {
    if side == Color::Black { square } else { square.flip() }
}

pub fn seen_all(side: Color, squares: Bitboard) -> Bitboard {
    if side == Color::Black { squares } else { squares.flip() }
}

impl Army {
    pub fn of(position: &Position, side: Color) -> Self {
        let mut army = Self::from_iter([]);
        for square in position.pieces_by_color(side).iter() {
            army.0[position.piece_on(square).piece_type().to_index()].set(seen(side, square));
        }
        army
    }

    /// As at the start of an even game.
    pub fn home() -> &'static Self {
        &HOME
    }

    pub fn squares(&self, kind: PieceType) -> Bitboard {
        self.0[kind.to_index()]
    }

    pub fn occupied(&self) -> Bitboard {
        self.0.iter().fold(Bitboard::EMPTY, |all, &squares| all | squares)
    }

    pub fn has(&self, (kind, square): Placement) -> bool {
        self.squares(kind).test(square)
    }

    pub fn add(&mut self, (kind, square): Placement) {
        self.0[kind.to_index()].set(square);
    }

    pub fn pieces(&self) -> impl Iterator<Item = Placement> + '_ {
        kinds().flat_map(|kind| self.squares(kind).iter().map(move |square| (kind, square)))
    }

    /// A number that tells armies apart, bar a negligible chance.
    pub fn key(&self) -> u64 {
        let mix = |key: u64, part: u64| (key ^ part).wrapping_mul(MIXER).rotate_left(29);
        self.0.iter().flat_map(Bitboard::parts).fold(0, mix)
    }

    pub fn play(&mut self, stride: Stride) {
        let squares = &mut self.0[stride.kind.to_index()];
        squares.clear(stride.from);
        squares.set(stride.to);
    }

    /// The fewest moves that would give this army all of `goal`, if nothing stood in the way;
    /// [`FAR`] or more if none would.
    pub fn distance(&self, goal: &Self) -> u32 {
        kinds().map(|kind| assign(kind, self.squares(kind), goal.squares(kind))).sum()
    }
}

impl FromIterator<Placement> for Army {
    fn from_iter<I: IntoIterator<Item = Placement>>(pieces: I) -> Self {
        let mut army = Self([Bitboard::EMPTY; KINDS]);
        pieces.into_iter().for_each(|piece| army.add(piece));
        army
    }
}

impl Stride {
    /// The move as `side` plays it.
    pub fn played_by(self, side: Color) -> ShortMove {
        ShortMove::normal(seen(side, self.from), seen(side, self.to))
    }
}

pub fn kinds() -> impl Iterator<Item = PieceType> {
    (1..KINDS).map(|index| PieceType::new(index as i8))
}

pub fn reach(kind: PieceType, from: Square, occupied: Bitboard) -> Bitboard {
    attacks::of(Piece::from_parts(Color::Black, kind), from, occupied)
}

/// The fewest moves that put one of `pieces` on each of `targets`.
pub fn assign(kind: PieceType, pieces: Bitboard, mut targets: Bitboard) -> u32 {
    let Some(target) = targets.pop_lsb() else { return 0 };
    let mut best = FAR;
    for piece in pieces.iter() {
        let moves = u32::from(DISTANCES[kind.to_index()][piece.to_index()][target.to_index()]);
        if moves < best {
            let rest = pieces.and_not(Bitboard::from_square(piece));
            best = best.min(moves + assign(kind, rest, targets));
        }
    }
    best
}

fn distances(kind: PieceType, from: Square) -> [u8; 81] {
    let mut moves = [FAR as u8; 81];
    let (mut frontier, mut visited) = (Bitboard::from_square(from), Bitboard::EMPTY);
    for count in 0.. {
        visited |= frontier;
        let mut next = Bitboard::EMPTY;
        for square in frontier.iter() {
            moves[square.to_index()] = count;
            next |= reach(kind, square, Bitboard::EMPTY);
        }
        frontier = next.and_not(visited);
        if frontier.is_empty() {
            break;
        }
    }
    moves
}
