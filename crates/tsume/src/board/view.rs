//! The surroundings of the defender's king in 64 bits, the same wherever the king stands.
//!
//! A cell is `CENTRE + 9 * files + ranks` from the king. The window reaches three files to either
//! side, three ranks behind the king and four in front, which holds nearly every piece that steps
//! into the five-by-five zone and all that step next to the king.

use super::geometry::{self, Bitboard, Square, area, bit, each, table};
use super::piece::{ATTACKER, DEFENDER};
use super::{Board, DIAGONAL, GOLDS, KNIGHTS, LANCES, PAWNS, ROYAL, SILVERS, STRAIGHT};

pub type Cells = u64;

pub const CENTRE: u32 = 31;
const MIDDLE: Square = 40;
/// The eight neighbours of the king.
pub const RING: Cells = centred(area(MIDDLE, 1, (-1, 1)), MIDDLE) ^ 1 << CENTRE;
/// All within two steps of the king.
pub const ZONE: Cells = centred(area(MIDDLE, 2, (-2, 2)), MIDDLE);
/// From where a knight checks.
pub const KNIGHT_CELLS: Cells = 1 << cell_at(-1, 2) | 1 << cell_at(1, 2);

static WINDOWS: [Bitboard; 81] = table!(0; 81; |king| area(king as Square, 3, (-3, 4)));
static ON_BOARD: [Cells; 81] = table!(0; 81; |king| centred(WINDOWS[king], king as Square));

#[inline(always)]
const fn centred(squares: Bitboard, king: Square) -> Cells {
    (squares << CENTRE >> (king % 128)) as Cells
}

pub const fn cell_at(files: i8, ranks: i8) -> u32 {
    (CENTRE as i8 + 9 * files + ranks) as u32
}

#[inline]
pub fn square_of(king: Square, cell: u32) -> Square {
    (u32::from(king) + cell - CENTRE) as Square
}

#[inline]
pub fn each_cell(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        (cells != 0).then(|| {
            let cell = cells.trailing_zeros();
            cells &= cells - 1;
            cell
        })
    })
}

/// The cells of the zone that one side attacks.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    pub once: Cells,
    pub twice: Cells,
}

impl Cover {
    #[inline(always)]
    fn add(&mut self, cells: Cells) {
        self.twice |= self.once & cells;
        self.once |= cells;
    }
}

/// Who stands and who attacks around the king. Sliders see through the king, which itself covers
/// nothing.
pub struct View {
    pub on_board: Cells,
    pub pieces: [Cells; 2],
    pub cover: [Cover; 2],
    /// The cells of the zone that hold no defender and are not attacked.
    pub open: Cells,
    /// The attacker's sliders outside the window.
    pub distant: Bitboard,
}

impl Board {
    #[inline(always)]
    fn cells(&self, squares: Bitboard) -> Cells {
        centred(squares, self.king()) & ON_BOARD[self.king() as usize]
    }

    #[inline(always)]
    pub fn view(&self) -> View {
        let on_board = ON_BOARD[self.king() as usize];
        let pieces = [self.cells(self.sides[ATTACKER]), self.cells(self.sides[DEFENDER])];
        let cover = [self.cover::<ATTACKER>(), self.cover::<DEFENDER>()];
        let open = on_board & ZONE & !pieces[DEFENDER] & !cover[ATTACKER].once;
        let distant = self.sliders() & self.sides[ATTACKER] & !WINDOWS[self.king() as usize];
        View { on_board, pieces, cover, open, distant }
    }

    /// Where the king can go.
    #[inline]
    pub(super) fn flights(&self) -> Cells {
        self.cells(!self.sides[DEFENDER]) & RING & !self.cover::<ATTACKER>().once
    }

    #[inline(always)]
    fn cover<const SIDE: usize>(&self) -> Cover {
        let own = self.cells(self.sides[SIDE]) & !(1 << CENTRE);
        let set = |set: usize| centred(self.sets[set], self.king()) & own;
        let (royal, silvers, knights) = (set(ROYAL), set(SILVERS), set(KNIGHTS));
        let straight = set(GOLDS) | royal & !set(STRAIGHT);
        let diagonal = silvers | royal & !set(DIAGONAL);
        let mut cover = Cover::default();
        let mut step = |cells: Cells, files: i32, forward: i32| {
            let by = 9 * files + if SIDE == ATTACKER { -forward } else { forward };
            cover.add(if by < 0 { cells >> -by } else { cells << by });
        };
        step(straight | silvers | set(PAWNS), 0, 1);
        step(straight, 0, -1);
        for files in [-1, 1] {
            step(straight, files, 0);
            step(diagonal | set(GOLDS), files, 1);
            step(diagonal, files, -1);
            step(knights, files, 2);
        }
        let (king, own) = (self.king(), self.sides[SIDE]);
        let occupied = self.occupied() ^ bit(king);
        for from in each(self.sets[STRAIGHT] & own) {
            cover.add(centred(geometry::rook(from, occupied), king));
        }
        for from in each(self.sets[DIAGONAL] & own) {
            cover.add(centred(geometry::bishop(from, occupied), king));
        }
        for from in each(self.sets[LANCES] & own) {
            cover.add(centred(geometry::lance(from, SIDE, occupied), king));
        }
        let zone = ZONE & ON_BOARD[king as usize];
        Cover { once: cover.once & zone, twice: cover.twice & zone }
    }
}
