//! A position as the convolutional network sees it, after dlshogi: planes of 9 files by 9 ranks,
//! turned so that the mover plays up the board. `training/policy.py` has the same sizes.

use shogi::{Bitboard, History, Move, PieceType, Position, Square, attacks};
use storage::Format;

use crate::Level;
use crate::features::View;

/// The file of training rows. A network names the version that it was trained on.
pub const FORMAT: Format = Format { kind: "planes", version: 1 };

pub const SQUARES: usize = Square::COUNT;
const KINDS: usize = 14;
/// A square is attacked at least once, twice, or this many times.
const ATTACKERS: usize = 3;
/// For each side: where each kind stands, what each kind attacks, and how often.
const SIDE_PLANES: usize = 2 * KINDS + ATTACKERS;
/// How many of the last moves are shown. Each has a plane for the square that it left and one for
/// the square that it reached. dlshogi has none, but people answer the last move and follow up
/// their own.
const LAST_MOVES: usize = 2;
pub const BOARD_PLANES: usize = 2 * SIDE_PLANES + 2 * LAST_MOVES;

/// A hand has a flag for each piece, up to these numbers.
const HAND: [(PieceType, u32); 7] = [
    (PieceType::PAWN, 8),
    (PieceType::LANCE, 4),
    (PieceType::KNIGHT, 4),
    (PieceType::SILVER, 4),
    (PieceType::BISHOP, 2),
    (PieceType::ROOK, 2),
    (PieceType::GOLD, 4),
];
/// Both hands, check, and the level. The network takes each as a plane of one value.
pub const FLAGS: usize = 2 * 28 + 2;

/// The signs of a move's step in files and ranks. The knight's two jumps follow.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)];
const WAYS: usize = DIRECTIONS.len() + 2;
/// For each square: each way of arriving, the same with promotion, and each drop.
pub const LABELS: usize = (2 * WAYS + HAND.len()) * SQUARES;

pub struct Planes {
    /// By plane, then file, then rank.
    pub board: Vec<bool>,
    pub flags: Vec<bool>,
}

impl Planes {
    pub fn of(history: &History, level: Level) -> Self {
        let (position, us) = (history.position(), history.position().turn());
        let (view, mut board) = (View::of(us), vec![false; BOARD_PLANES * SQUARES]);
        let mut mark = |plane: usize, squares: Bitboard| {
            squares.into_iter().for_each(|at| board[plane * SQUARES + view.square(at)] = true);
        };
        let mut flags = Vec::with_capacity(FLAGS);
        for (first, side) in [(0, us), (SIDE_PLANES, !us)] {
            let mut attacked = [Bitboard::EMPTY; ATTACKERS];
            for square in &position.pieces_by_color(side) {
                let piece = position.piece_on(square);
                let plane = first + piece.piece_type().to_index() - 1;
                let mut reach = attacks::of(piece, square, position.pieces());
                mark(plane, Bitboard::from_square(square));
                mark(plane + KINDS, reach);
                for before in &mut attacked {
                    (*before, reach) = (*before | reach, *before & reach);
                }
            }
            (first + 2 * KINDS..).zip(attacked).for_each(|(plane, squares)| mark(plane, squares));
            for (piece, (_, most)) in shogi::HandPiece::iter().zip(HAND) {
                flags.extend((0..most).map(|held| held < position.hand(side).count(piece)));
            }
        }
        for (back, mv) in history.moves().iter().rev().take(LAST_MOVES).enumerate() {
            let plane = 2 * SIDE_PLANES + 2 * back;
            mark(plane, Bitboard::from_square(mv.to_sq()));
            if !mv.is_drop() {
                mark(plane + 1, Bitboard::from_square(mv.from_sq()));
            }
        }
        flags.extend([position.is_in_check(), level == Level::Amateur]);
        Self { board, flags }
    }

    /// The network's input.
    #[cfg(any(test, feature = "onnx"))]
    pub(crate) fn values(&self) -> Vec<f32> {
        let flags = self.flags.iter().flat_map(|flag| [flag; SQUARES]);
        self.board.iter().chain(flags).map(|&bit| f32::from(bit)).collect()
    }
}

/// The place of a legal move among the network's outputs.
pub fn label(position: &Position, mv: Move) -> usize {
    let view = View::of(position.turn());
    let plane = if mv.is_drop() {
        2 * WAYS + HAND.iter().take_while(|(kind, _)| Some(*kind) != mv.dropped_piece()).count()
    } else {
        let step = view.offset(mv.from_sq(), mv.to_sq());
        let signs = (step.files.signum(), step.ranks.signum());
        let way = match (step.files.abs(), step.ranks) {
            (1, -2) => DIRECTIONS.len() + usize::from(step.files > 0),
            _ => DIRECTIONS.iter().take_while(|&&direction| direction != signs).count(),
        };
        way + WAYS * usize::from(mv.is_promotion())
    };
    plane * SQUARES + view.square(mv.to_sq())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_legal_move_has_a_label_of_its_own() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(2), Position::start());
        let mut planes_used = BTreeSet::new();
        for _ in 0..3000 {
            let legal = position.legal_moves();
            let labels: BTreeSet<_> = legal.iter().map(|&mv| label(&position, mv)).collect();
            assert_eq!(labels.len(), legal.len(), "{position:?}");
            planes_used.extend(labels.iter().map(|label| label / SQUARES));
            match random.choice(legal.as_slice()) {
                Some(&mv) => position.play(mv),
                None => position = Position::start(),
            }
        }
        assert!(planes_used.into_iter().eq(0..LABELS / SQUARES));
    }

    #[test]
    fn both_sides_see_the_same_from_their_own_side() {
        let planes =
            |sfen| Planes::of(&History::new(Position::from_sfen(sfen).unwrap()), Level::Pro);
        let black = planes("4k4/9/2+r6/9/9/9/9/1B3G3/4K4 b G2Ps 1");
        let white = planes("4k4/3g3b1/9/9/9/9/6+R2/9/4K4 w Sg2p 1");
        assert!(black.values() == white.values());
        assert_eq!(black.values().len(), (BOARD_PLANES + FLAGS) * SQUARES);
        let held: Vec<_> = (0..FLAGS).filter(|&flag| black.flags[flag]).collect();
        assert_eq!(held, [0, 1, 24, 28 + 16]);
        // The king and the gold both reach 4i and 5h.
        let twice = &black.board[(2 * KINDS + 1) * SQUARES..][..SQUARES];
        assert_eq!((0..SQUARES).filter(|&at| twice[at]).collect::<Vec<_>>(), [35, 43]);
    }
}
