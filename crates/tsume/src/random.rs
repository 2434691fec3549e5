//! Random positions in the manner of composed problems, for tests and for learning.

use fastrand::Rng;
use shogi::{Color, Position, Setup};

use crate::board::geometry::{Square, shifted};
use crate::board::piece::{self, ATTACKER, DEFENDER, EMPTY, Piece};
use crate::board::{Board, Hand};

/// A legal position of about `pieces` pieces around the king, with the attacker to move.
pub fn problem(rng: &mut Rng, pieces: usize) -> Board {
    let (file, rank) =
        (rng.u8(..9).min(rng.u8(..12)), rng.u8(..9).min(rng.u8(..9)).saturating_sub(rng.u8(..2)));
    let mut squares = [EMPTY; 81];
    squares[usize::from(9 * if rng.bool() { file } else { 8 - file } + rank)] =
        piece::of(DEFENDER, piece::KING);
    let mut board = Board::from_parts(squares, [Hand::EMPTY; 2], ATTACKER);
    let spread = 2 + pieces as i8 / 6;
    for _ in 0..pieces {
        let (mut squares, square) = (board.squares(), near(rng, board.king(), spread));
        if squares[square as usize] == EMPTY {
            squares[square as usize] = any_piece(rng);
            board = legal(squares, Hand::EMPTY).unwrap_or(board);
        }
    }
    for _ in 0..rng.usize(..=4) {
        board =
            legal(board.squares(), board.hands()[ATTACKER].with(any_piece(rng))).unwrap_or(board);
    }
    legal(board.squares(), board.hands()[ATTACKER]).unwrap_or(board)
}

/// `board` with one piece added, removed, moved or changed, if that is legal.
pub fn changed(rng: &mut Rng, board: &Board) -> Option<Board> {
    let (mut squares, mut hand) = (board.squares(), board.hands()[ATTACKER]);
    let others: Vec<_> = (0..81)
        .filter(|&square| squares[square as usize] != EMPTY && square != board.king())
        .collect();
    let anchor = rng.choice(&others).copied().filter(|_| rng.bool()).unwrap_or(board.king());
    let place = Some(near(rng, anchor, 2)).filter(|&square| square != board.king())? as usize;
    match rng.u8(..8) {
        0 => hand = hand.with(any_piece(rng)),
        1 => hand = hand.without(any_piece(rng)),
        2 => squares[*rng.choice(&others)? as usize] = EMPTY,
        3 | 4 => squares.swap(anchor as usize, place),
        _ => squares[place] = any_piece(rng),
    }
    legal(squares, hand).filter(|new| new.full_key() != board.full_key())
}

/// The position with the attacker to move and all other pieces in the defender's hand, if legal.
pub fn legal(squares: [Piece; 81], hand: Hand) -> Option<Board> {
    let mut setup = Board::from_parts(squares, [hand, Hand::EMPTY], ATTACKER).setup();
    for held in shogi::HandPiece::iter() {
        let kind = held.to_piece_type();
        setup.hands[Color::White.to_index()][held.to_index()] =
            Setup::full_set(kind).checked_sub(setup.count(kind))?;
    }
    let position = Position::from_setup(&setup).ok().filter(|it| it.check_placement().is_ok())?;
    Board::new(&position, Color::Black)
}

fn near(rng: &mut Rng, centre: Square, spread: i8) -> Square {
    loop {
        if let Some(square) = shifted(centre, rng.i8(-spread..=spread), rng.i8(-spread..=spread)) {
            return square;
        }
    }
}

fn any_piece(rng: &mut Rng) -> Piece {
    const KINDS: [Piece; 18] =
        [1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 7, 7, 5, 6, 9, 9, piece::HORSE, piece::DRAGON];
    piece::of(rng.usize(..2), KINDS[rng.usize(..KINDS.len())])
}
