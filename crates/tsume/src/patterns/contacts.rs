//! The patterns that need nothing but a piece and its protection, as tables that df-pn can afford
//! to consult at every position. They are the checks that cannot be answered by interposing.

use super::{Feature, Pattern, Patterns};
use crate::board::geometry::each;
use crate::board::piece::{self, ATTACKER, DEFENDER, Piece};
use crate::board::view::{Cells, KNIGHT_CELLS, RING, View, cell_at, each_cell, square_of};
use crate::board::{Board, Play};

/// For a piece on a cell, the king's neighbours that must be closed.
type Closed = Option<Cells>;

pub struct Contacts {
    /// By cell, the kinds that can be dropped there.
    drops: [Vec<(Piece, Cells)>; 64],
    /// By cell, role and whether it promotes.
    moves: Vec<[[Closed; 2]; 16]>,
}

/// How near a position is to the patterns.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// The least distance of a drop and of a move, up to `FAR`.
    pub distances: [u32; 2],
    /// A mate that a pattern at no distance suggested.
    pub mate: Option<Play>,
}

impl Nearest {
    pub const FAR: u32 = 7;
    pub const NONE: Self = Self { distances: [Self::FAR; 2], mate: None };
}

impl Contacts {
    pub fn new(patterns: &Patterns) -> Self {
        let mut contacts =
            Self { drops: std::array::from_fn(|_| Vec::new()), moves: vec![[[None; 2]; 16]; 64] };
        for pattern in &patterns.all {
            let Some((cell, closed)) = contact(pattern) else { continue };
            if pattern.is_drop() {
                contacts.drops[cell].push((pattern.mover(), closed));
            } else {
                contacts.moves[cell][pattern.mover() as usize][usize::from(pattern.promotes)] =
                    Some(closed);
            }
        }
        contacts
    }

    /// For a position with the attacker to move.
    #[inline]
    pub fn nearest(&self, board: &Board, view: &View) -> Nearest {
        let mut nearest = Nearest::NONE;
        let (attack, hand) = (view.cover[ATTACKER], board.hands()[ATTACKER]);
        let targets = (attack.once & RING | KNIGHT_CELLS) & view.on_board & !view.pieces[ATTACKER];
        let reached = attack.twice & RING | attack.once & KNIGHT_CELLS;
        for cell in each_cell(targets) {
            let is_in = |cells: Cells| (cells >> cell & 1) as u32;
            let (to, defended) = (square_of(board.king(), cell), is_in(view.cover[DEFENDER].once));
            let mut weigh = |play: Play, closed: Cells, missing: u32| {
                let distance = (closed & view.open).count_ones() + missing;
                let least = &mut nearest.distances[usize::from(!play.is_drop())];
                *least = distance.min(*least);
                if distance == 0 && nearest.mate.is_none() && board.is_mate(play) {
                    nearest.mate = Some(play);
                }
            };
            for &(kind, closed) in self.drops[cell as usize].iter().filter(|drop| hand.has(drop.0))
            {
                weigh(Play::drop(kind, to), closed, defended + is_in(view.pieces[DEFENDER]));
            }
            if is_in(reached) == 0 {
                continue;
            }
            for from in each(board.attackers(to, ATTACKER, board.occupied())) {
                let piece = board.at(from);
                let [plain, promoting] = self.moves[cell as usize][piece::role(piece) as usize];
                if let Some(closed) = promoting.filter(|_| from % 9 < 3 || to % 9 < 3) {
                    weigh(Play::shift(piece, from, to, true), closed, defended);
                }
                if let Some(closed) = plain {
                    weigh(Play::shift(piece, from, to, false), closed, defended);
                }
            }
        }
        nearest
    }
}

/// The cell and the closed cells of a pattern that fits the tables.
fn contact(pattern: &Pattern) -> Option<(usize, Cells)> {
    let near = |(files, ranks): (i8, i8)| {
        (files.abs() <= 1 && ranks.abs() <= 2).then(|| cell_at(files, ranks))
    };
    let cell = near(pattern.to)?;
    let plain = match pattern.essential[..] {
        [Feature::Hand(_) | Feature::Reaches(..), Feature::Protected(at)] => {
            at == pattern.to && RING >> cell & 1 != 0
        }
        [Feature::Hand(_) | Feature::Reaches(..)] => pattern.result() == piece::KNIGHT,
        _ => false,
    };
    let closed = pattern.other.iter().filter_map(|feature| match *feature {
        Feature::Closed(at) => near(at),
        _ => None,
    });
    plain.then(|| (cell as usize, closed.fold(0, |cells, cell| cells | 1 << cell)))
}
