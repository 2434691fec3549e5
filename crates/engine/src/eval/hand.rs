//! The hand-written evaluation: material, and how near each piece stands to the kings.
//! It knows no castle, which makes it the base for the experiments on formations.

use crate::board::Board;
use crate::board::exchange::VALUE;
use crate::value::Value;
use shogi::bitboards::{GOLD, NOWHERE, PAWN, WHITE, each, table};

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

/// In king's steps. A missing king is at no distance, which scores nothing.
static DISTANCE: [[u8; 81]; 82] = table!([0; 81]; 82; |king| table!(0; 81; |square| {
    let (files, ranks) = ((king / 9).abs_diff(square / 9), (king % 9).abs_diff(square % 9));
    if king == NOWHERE { 0 } else if files > ranks { files as u8 } else { ranks as u8 }
}));

pub fn evaluate(board: &Board) -> Value {
    TEMPO + worth(board, board.us) - worth(board, board.us ^ 1)
}

fn worth(board: &Board, side: usize) -> Value {
    let king = board.kings[side];
    let (from_own, from_other) = (&DISTANCE[king], &DISTANCE[board.kings[side ^ 1]]);
    let (mut material, mut nearness) = (0, 0);
    for square in each(board.sides[side]) {
        let kind = board.piece_on(square) % WHITE;
        material += VALUE[kind];
        nearness += GUARD_WEIGHT[kind] * GUARDING[usize::from(from_own[square])]
            + ATTACK_WEIGHT[kind] * ATTACKING[usize::from(from_other[square])];
    }
    for kind in PAWN..=GOLD {
        let count = Value::from(board.held(side * WHITE + kind));
        material += count * VALUE[kind] * IN_HAND / 16 + count.min(1) * FIRST_IN_HAND[kind - PAWN];
    }
    if king != NOWHERE {
        let seen = if side == 0 { king } else { 80 - king };
        material += KING_RANK[seen % 9] + KING_FILE[seen / 9];
    }
    material + nearness / 16
}
