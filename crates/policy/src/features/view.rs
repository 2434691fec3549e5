//! Squares, pieces and moves as small numbers, seen from the mover's side of the board.

use shogi::{Color, Move, Piece, PieceType, Square};

pub const SQUARES: usize = Square::COUNT;
/// Pawn, lance, knight, silver, bishop, rook, gold, king, any promoted minor piece, horse, dragon.
pub const KINDS: usize = 11;
/// How many things can stand on a square: each of the mover's kinds, each of the opponent's, or
/// nothing.
pub const PIECES: usize = 2 * KINDS + 1;
/// How many types of move there are: one for each kind of piece, six promotions and seven drops.
pub const ACTS: usize = KINDS + 6 + 7;

#[derive(Clone, Copy)]
pub struct View {
    mover: Color,
}

/// Files and ranks from one square to another. Forward is a negative number of ranks.
#[derive(Clone, Copy)]
pub struct Offset {
    pub files: i32,
    pub ranks: i32,
}

/// The number of a kind, or [`KINDS`] for no piece.
pub fn kind(kind: PieceType) -> usize {
    const NUMBERS: [usize; 16] = [KINDS, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 9, 10, KINDS];
    NUMBERS[kind.to_index() & 15]
}

pub fn act(mv: Move) -> usize {
    let after = mv.piece_after_move().piece_type();
    if mv.is_drop() {
        KINDS + 6 + kind(after)
    } else if mv.is_promotion() {
        KINDS + kind(after.demote())
    } else {
        kind(after)
    }
}

impl View {
    pub fn of(mover: Color) -> Self {
        Self { mover }
    }

    /// Nine times the file, plus the rank, both from 0. The mover's home rank is 8.
    pub fn square(self, square: Square) -> usize {
        if self.mover == Color::Black { square } else { square.flip() }.to_index()
    }

    pub fn piece(self, piece: Piece) -> usize {
        match piece.piece_type() {
            PieceType::NONE => PIECES - 1,
            of => kind(of) + KINDS * usize::from(piece.color() != self.mover),
        }
    }

    pub fn offset(self, from: Square, to: Square) -> Offset {
        let (from, to) = (self.square(from) as i32, self.square(to) as i32);
        Offset { files: to / 9 - from / 9, ranks: to % 9 - from % 9 }
    }

    /// The offset of `square` from a king, mirrored so that the nearer edge is always on one side.
    pub fn beside_king(self, king: Square, square: Square) -> Offset {
        self.offset(king, square).mirrored_if(self.square(king) / 9 > 4)
    }
}

impl Offset {
    pub fn mirrored_if(self, mirror: bool) -> Self {
        Self { files: if mirror { -self.files } else { self.files }, ..self }
    }

    pub fn folded(self) -> Self {
        self.mirrored_if(self.files < 0)
    }

    pub fn distance(self) -> usize {
        self.files.abs().max(self.ranks.abs()) as usize
    }

    /// The nearest cell of a square window, out of [`window`]`(reach)`.
    pub fn cell(self, reach: i32) -> usize {
        let within = |steps: i32| steps.clamp(-reach, reach) + reach;
        (within(self.files) * (2 * reach + 1) + within(self.ranks)) as usize
    }
}

/// The number of cells within `reach` squares of a centre.
pub const fn window(reach: usize) -> usize {
    (2 * reach + 1) * (2 * reach + 1)
}
