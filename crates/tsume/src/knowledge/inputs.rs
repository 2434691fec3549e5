//! A position as the estimator sees it: the features that patterns are made of, and how far the
//! nearest patterns are. Each input is the number of a row of weights.

use crate::board::geometry::{each, offset};
use crate::board::piece::{self, ATTACKER, DEFENDER, Piece};
use crate::board::view::{CENTRE, Cells, RING, View, ZONE, cell_at, each_cell, square_of};
use crate::board::{Board, Hand};
use crate::patterns::Nearest;

// Where each group of rows starts.
const KING: usize = 0;
/// By side, role and cell.
const PIECES: usize = KING + 81;
/// By role, and by files and ranks from the king, counted up to three.
const DISTANT: usize = PIECES + 2 * ROLES * 64;
/// For three planes and five files, by the five cells of that file.
const COLUMNS: usize = DISTANT + ROLES * 49;
/// For three planes, by the nine cells around the king.
const RINGS: usize = COLUMNS + 3 * 5 * 32;
const LIGHT_HAND: usize = RINGS + 3 * 512;
const HEAVY_HAND: usize = LIGHT_HAND + 4 * 3 * 3;
/// By what the defender can drop, and whether the attacker is in check.
const STATE: usize = HEAVY_HAND + 4 * 4 * 3 * 3;
/// With the attacker to move, by the distances of the nearest drop and the nearest move.
const NEAREST: usize = STATE + 3 * 2;
/// With the defender to move, the pattern that the check began: by role, cell, and whether it is
/// protected and defended.
const CHECKS: usize = NEAREST + 64;
pub const ROWS: usize = CHECKS + ROLES * 49 * 4;

const ROLES: usize = 10;

#[inline]
fn role(piece: Piece) -> usize {
    const INDEX: [u8; 16] = [0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 0];
    INDEX[piece::kind(piece) as usize] as usize
}

/// The rows that a position calls for.
pub struct Inputs {
    /// There are 39 pieces besides the king, and 25 other inputs at most.
    rows: [u16; 64],
    len: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn new(board: &Board, view: &View, nearest: &Nearest) -> Self {
        let (mut rows, mut len) = ([0; 64], 0);
        for_each(board, view, nearest, |row| {
            rows[len % 64] = row as u16;
            len += 1;
        });
        Self { rows, len }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.len.min(64)]
    }
}

#[inline(always)]
fn for_each(board: &Board, view: &View, nearest: &Nearest, mut add: impl FnMut(usize)) {
    let (king, [attack, defence]) = (board.king(), view.cover);
    let place = |square| {
        let (files, ranks) = offset(king, square);
        role(board.at(square)) * 49
            + ((files.clamp(-3, 3) + 3) * 7 + ranks.clamp(-3, 3) + 3) as usize
    };
    add(KING + king as usize);
    for cell in each_cell(view.pieces[ATTACKER] | view.pieces[DEFENDER] & ZONE & !(1 << CENTRE)) {
        let piece = board.at(square_of(king, cell));
        add(PIECES + (piece::side(piece) * ROLES + role(piece)) * 64 + cell as usize);
    }
    each(view.distant).for_each(|square| add(DISTANT + place(square)));
    for (plane, cells) in [view.open, attack.once, defence.once].into_iter().enumerate() {
        for file in 0..5 {
            let column = cells >> cell_at(file as i8 - 2, -2) & 31;
            add(COLUMNS + (plane * 5 + file) * 32 + column as usize);
        }
    }
    let footholds = attack.once & !defence.once & !view.pieces[ATTACKER];
    for (plane, cells) in [view.open, footholds, attack.twice].into_iter().enumerate() {
        add(RINGS + plane * 512 + ring(cells));
    }
    let [hand, defender_hand] = board.hands();
    add(LIGHT_HAND + counts(hand, [(piece::PAWN, 3), (piece::LANCE, 2), (piece::KNIGHT, 2)]));
    add(HEAVY_HAND
        + counts(
            hand,
            [(piece::SILVER, 3), (piece::GOLD, 3), (piece::BISHOP, 2), (piece::ROOK, 2)],
        ));
    let droppable =
        if defender_hand.has(piece::PAWN) { 2 } else { usize::from(defender_hand != Hand::EMPTY) };
    let checkers = board.checkers(board.turn());
    add(STATE + droppable * 2 + usize::from(checkers != 0));
    if board.turn() == ATTACKER {
        return add(NEAREST + (nearest.distances[0] * 8 + nearest.distances[1]) as usize);
    }
    for square in each(checkers) {
        let (files, ranks) = offset(king, square);
        let near = files.abs().max(ranks.abs()) <= 2;
        let is_in =
            |cells: Cells| if near { (cells >> cell_at(files, ranks) & 1) as usize } else { 0 };
        add(CHECKS + place(square) * 4 + is_in(attack.once) * 2 + is_in(defence.once));
    }
}

#[inline(always)]
fn ring(cells: Cells) -> usize {
    let column = |files| ((cells & RING) >> cell_at(files, -1) & 7) as usize;
    column(-1) | column(0) << 3 | column(1) << 6
}

/// One number for the counts of some kinds, each up to its limit.
#[inline(always)]
fn counts<const N: usize>(hand: Hand, kinds: [(Piece, u32); N]) -> usize {
    kinds.into_iter().fold(0, |all, (kind, most)| all * (most + 1) + hand.count(kind).min(most))
        as usize
}
