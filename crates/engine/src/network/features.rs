//! Which rows of a network's table a position picks. Squares and numbers follow YaneuraOu.

use super::kernel::{Kernel, Portable};
use super::pressure::{PRESSURE_ROWS, Pressure, Sight};
use super::snapshot::{ABSENT, HANDS, Snapshot};
use shogi::bitboards::NOWHERE;

/// Piece numbers run through the hands, then ten kinds on the board, the king last.
pub const PIECE_NUMBERS: usize = ON_BOARD + KINDS * 162;
const ON_BOARD: usize = 90;
const KINDS: usize = 10;
pub(super) const KING: usize = 9;
const WITHOUT_KINGS: usize = PIECE_NUMBERS - 162;
/// By piece type. Small promoted pieces count as golds.
pub(super) const KIND: [u8; 16] = [0, 0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8, 0];
/// The number of the first piece in hand, the viewer's and the opponent's, by `HandPiece`.
const IN_HAND: [[u8; 7]; 2] = [[1, 39, 49, 59, 79, 85, 69], [20, 44, 54, 64, 82, 88, 74]];
/// A problem without a king is scored as if it stood on its first square.
const HOME: usize = 44;

/// Regions for our own king, each with rows of its own for every piece.
pub const BUCKETS: usize = 6;
/// By the king's file from the nearer edge, and its rank from the far side.
const BUCKET: [[u8; 9]; 5] = [
    [5, 5, 5, 5, 5, 3, 3, 0, 0],
    [5, 5, 5, 5, 5, 3, 3, 0, 0],
    [5, 5, 5, 5, 5, 3, 3, 1, 1],
    [5, 5, 5, 5, 5, 4, 4, 2, 2],
    [5, 5, 5, 5, 5, 4, 4, 2, 2],
];
/// With the king on files 1 to 5, a piece is at one of 13 file and 17 rank offsets from it.
const OFFSETS: usize = 13 * 17;

/// One side's way of seeing the board: from its own end, around its own king.
#[derive(Clone, Copy)]
pub struct View {
    pub(super) side: usize,
    pub(super) king: usize,
}

/// Room for every row of a position, and for one write past the end.
pub struct Picked {
    rows: [u32; 256],
    count: usize,
}

pub trait Features: Sized {
    const ROWS: usize;
    /// Whether the rows change with the square of the viewer's king.
    const FOLLOWS_KING: bool;
    /// Whether each piece that is out of the game picks the row of number 0, as in YaneuraOu.
    const SEES_ABSENT: bool = true;
    /// Whether the table may be wider than one tile.
    const ANY_WIDTH: bool = false;
    /// Whether the sums are multiplied in pairs.
    const PAIRED: bool = false;
    /// Whether the first column also goes straight to the output.
    const DIRECT: bool = false;
    /// Whether the last rows tell of attacks.
    const PRESSURE: bool = false;

    /// How many inputs to the first hidden layer one side's sums give.
    #[inline(always)]
    fn inputs(width: usize) -> usize {
        if Self::PAIRED { width / 2 } else { width }
    }

    /// Picks the rows of a piece of `kind`, if `present`. It does not branch on that, as the
    /// processor could not foresee it.
    fn on_board(
        view: View,
        kind: usize,
        theirs: usize,
        square: usize,
        present: bool,
        picked: &mut Picked,
    );

    fn in_hand(view: View, number: usize) -> usize;

    /// Every row that Black sees, and every row that White does.
    fn active(snapshot: &Snapshot) -> [Picked; 2] {
        let new = Sight { snapshot, pressure: &Pressure::of(snapshot) };
        let old = Sight { snapshot: &Snapshot::EMPTY, pressure: &Pressure::default() };
        let changed = Portable.differences(old.snapshot, snapshot);
        let (mut rows, mut removed) = ([Picked::new(), Picked::new()], Picked::new());
        for (side, added) in rows.iter_mut().enumerate() {
            let king =
                snapshot.0[..HANDS].iter().position(|&piece| usize::from(piece) == 8 + 16 * side);
            View::new(side, king.unwrap_or(NOWHERE)).changes::<Self>(
                changed,
                [old, new],
                added,
                &mut removed,
            );
        }
        rows
    }
}

/// YaneuraOu's K-P: each piece's number, the kings' too.
pub struct KingPiece;
/// YaneuraOu's HalfKP: each piece's number, with the square of the viewer's king.
pub struct HalfKp;
/// Ours: each piece's number with the king's region, and its offset from the king. The board is
/// mirrored to keep the king on one side. Sharing rows so is what lets it learn from few games.
pub struct KingRelative;

impl Features for KingPiece {
    const ROWS: usize = PIECE_NUMBERS;
    const FOLLOWS_KING: bool = false;

    #[inline(always)]
    fn on_board(
        _: View,
        kind: usize,
        theirs: usize,
        square: usize,
        present: bool,
        picked: &mut Picked,
    ) {
        picked.push(number(kind, theirs, square), present);
    }

    #[inline(always)]
    fn in_hand(_: View, number: usize) -> usize {
        number
    }
}

impl Features for HalfKp {
    const ROWS: usize = 81 * WITHOUT_KINGS;
    const FOLLOWS_KING: bool = true;
    const ANY_WIDTH: bool = true;

    #[inline(always)]
    fn on_board(
        view: View,
        kind: usize,
        theirs: usize,
        square: usize,
        present: bool,
        picked: &mut Picked,
    ) {
        picked.push(Self::in_hand(view, number(kind, theirs, square)), present & (kind != KING));
    }

    #[inline(always)]
    fn in_hand(view: View, number: usize) -> usize {
        view.king * WITHOUT_KINGS + number
    }
}

impl Features for KingRelative {
    const ROWS: usize = BUCKETS * PIECE_NUMBERS + 2 * KINDS * OFFSETS + PRESSURE_ROWS;
    const FOLLOWS_KING: bool = true;
    const SEES_ABSENT: bool = false;
    const PAIRED: bool = true;
    const DIRECT: bool = true;
    const PRESSURE: bool = true;

    #[inline(always)]
    fn on_board(
        view: View,
        kind: usize,
        theirs: usize,
        square: usize,
        present: bool,
        picked: &mut Picked,
    ) {
        let ((king_file, king_rank), (file, rank)) =
            (view.mirrored(view.king), view.mirrored(square));
        let offset = (file + 4 - king_file) * 17 + rank + 8 - king_rank;
        picked.push(Self::in_hand(view, number(kind, theirs, file * 9 + rank)), present);
        picked.push(BUCKETS * PIECE_NUMBERS + (2 * kind + theirs) * OFFSETS + offset, present);
    }

    #[inline(always)]
    fn in_hand(view: View, number: usize) -> usize {
        let (file, rank) = view.mirrored(view.king);
        usize::from(BUCKET[file][rank]) * PIECE_NUMBERS + number
    }
}

#[inline(always)]
fn number(kind: usize, theirs: usize, square: usize) -> usize {
    ON_BOARD + 162 * kind + 81 * theirs + square
}

/// The numbers that a piece can have, the viewer's or the opponent's, on the board or in hand.
pub fn piece_number(kind: shogi::PieceType, theirs: bool, held: bool) -> std::ops::Range<usize> {
    let (first, count) = match shogi::HandPiece::from_piece_type(kind).filter(|_| held) {
        Some(piece) => {
            let first = IN_HAND[usize::from(theirs)][piece.to_index()];
            (usize::from(first), shogi::Setup::full_set(kind) as usize)
        }
        None => (number(usize::from(KIND[kind.to_index()]), usize::from(theirs), 0), 81),
    };
    first..first + count
}

impl View {
    #[inline(always)]
    pub(super) fn new(side: usize, king: usize) -> Self {
        let view = Self { side, king: HOME };
        if king == NOWHERE { view } else { Self { king: view.turned(king), ..view } }
    }

    /// Views with the same slot give a piece the same rows.
    #[inline(always)]
    pub(super) fn slot<F: Features>(self) -> usize {
        self.side + if F::FOLLOWS_KING { 2 * self.king } else { 0 }
    }

    /// Picks the rows that lead from one sight to the other, which differ in the bytes marked `changed`.
    #[inline(always)]
    pub(super) fn changes<F: Features>(
        self,
        changed: u128,
        sights: [Sight<'_>; 2],
        added: &mut Picked,
        removed: &mut Picked,
    ) {
        if F::PRESSURE {
            self.pressure_changes(F::ROWS - PRESSURE_ROWS, changed, sights, [removed, added]);
        }
        let [old, new] = sights.map(|sight| sight.snapshot);
        let mut squares = changed & ((1 << HANDS) - 1);
        while squares != 0 {
            let square = squares.trailing_zeros() as usize;
            squares &= squares - 1;
            self.pick::<F>(old.0[square], square, removed);
            self.pick::<F>(new.0[square], square, added);
        }
        let mut hands = (changed >> HANDS) as u32;
        while hands != 0 {
            let index = hands.trailing_zeros() as usize;
            hands &= hands - 1;
            let (had, has) = (old.0[HANDS + index], new.0[HANDS + index]);
            let picked = if has > had { &mut *added } else { &mut *removed };
            for count in had.min(has)..had.max(has) {
                if HANDS + index == ABSENT {
                    picked.push(F::in_hand(self, 0), F::SEES_ABSENT);
                } else {
                    let first = usize::from(IN_HAND[(index / 7) ^ self.side][index % 7]);
                    picked.push(F::in_hand(self, first + usize::from(count)), true);
                }
            }
        }
    }

    #[inline(always)]
    fn pick<F: Features>(self, piece: u8, square: usize, picked: &mut Picked) {
        let (kind, theirs) = (KIND[usize::from(piece & 15)], usize::from(piece >> 4) ^ self.side);
        F::on_board(self, usize::from(kind), theirs, self.turned(square), piece != 0, picked);
    }

    #[inline(always)]
    pub(super) fn turned(self, square: usize) -> usize {
        if self.side == 0 { square } else { 80 - square }
    }

    /// A square's file and rank, with the files reversed if the king is on the left.
    #[inline(always)]
    pub(super) fn mirrored(self, square: usize) -> (usize, usize) {
        let (file, rank) = (usize::from(square as u8 / 9), usize::from(square as u8 % 9));
        (if self.king >= 45 { 8 - file } else { file }, rank)
    }
}

impl Picked {
    pub(super) fn new() -> Self {
        Self { rows: [0; 256], count: 0 }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.count]
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: usize, wanted: bool) {
        self.rows[self.count % 256] = row as u32;
        self.count += usize::from(wanted);
    }
}
