//! The hand-written evaluation: material, and how near each piece stands to the kings.
//! It knows no castle, which makes it the base for the experiments on formations.

use shogi::{Color, HandPiece, PieceType, Position, Square, exchange};

use crate::value::Value;

const TEMPO: Value = 25;
/// A piece in hand is worth this many sixteenths of the same piece on the board.
const IN_HAND: Value = 18;
/// Extra for the first of each kind in hand, which opens tactics that the second does not.
const FIRST_IN_HAND: [Value; 7] = [45, 20, 25, 40, 40, 60, 50];

/// In sixteenths of a piece's weight below, by its distance from a king.
const GUARDING: [Value; 9] = [0, 16, 11, 4, 0, -3, -5, -6, -6];
const ATTACKING: [Value; 9] = [0, 16, 16, 8, 3, 0, -1, -2, -2];
/// By piece type.
const GUARD_WEIGHT: [Value; 16] = [0, 20, 15, 20, 80, 10, -20, 100, 0, 80, 80, 80, 80, 110, 30, 0];
const ATTACK_WEIGHT: [Value; 16] =
    [0, 70, 60, 110, 160, 60, 70, 170, 0, 170, 170, 170, 170, 150, 180, 0];

/// The king's worth by its rank, from the far side, and by its file.
const KING_RANK: [Value; 9] = [60, 40, 0, -120, -170, -150, -70, 0, 0];
const KING_FILE: [Value; 9] = [20, 50, 35, 10, 0, 10, 35, 50, 20];

pub fn evaluate(position: &Position) -> Value {
    let us = position.turn();
    TEMPO + worth(position, us) - worth(position, us.flip())
}

fn worth(position: &Position, side: Color) -> Value {
    let (own_king, other_king) = (position.king_square(side), position.king_square(side.flip()));
    let (mut material, mut nearness) = (0, 0);
    for square in &position.pieces_by_color(side) {
        let kind = position.piece_on(square).piece_type();
        material += exchange::value(kind);
        nearness += GUARD_WEIGHT[kind.to_index()] * GUARDING[distance(square, own_king)]
            + ATTACK_WEIGHT[kind.to_index()] * ATTACKING[distance(square, other_king)];
        if kind == PieceType::KING {
            let seen = if side == Color::Black { square } else { square.flip() }.to_index();
            material += KING_RANK[seen % 9] + KING_FILE[seen / 9];
        }
    }
    for piece in HandPiece::iter() {
        let count = position.hand(side).count(piece) as Value;
        material += count * exchange::value(piece.to_piece_type()) * IN_HAND / 16
            + count.min(1) * FIRST_IN_HAND[piece.to_index()];
    }
    material + nearness / 16
}

/// In king's steps. A missing king is at no distance, which scores nothing.
#[inline]
fn distance(square: Square, king: Square) -> usize {
    const STEPS: [[u8; 81]; 81] = {
        let mut steps = [[0; 81]; 81];
        let mut pair: usize = 0;
        while pair < 81 * 81 {
            let (a, b) = (pair / 81, pair % 81);
            let (files, ranks) = ((a / 9).abs_diff(b / 9), (a % 9).abs_diff(b % 9));
            steps[a][b] = if files > ranks { files } else { ranks } as u8;
            pair += 1;
        }
        steps
    };
    if king.is_none() { 0 } else { usize::from(STEPS[king.to_index()][square.to_index()]) }
}
