//! The part of an engine's line that can be trusted, with each of its positions.

use shogi::{Color, Move, PieceType, Position, Square, exchange};

/// Later moves come from too shallow a search to count.
const HORIZON: usize = 12;

pub(super) struct Line {
    pub moves: Vec<Move>,
    /// One more than the moves.
    positions: Vec<Position>,
}

impl Line {
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let moves = moves[..moves.len().min(HORIZON)].to_vec();
        let mut positions = vec![start.clone()];
        for &mv in &moves {
            let mut next = positions[positions.len() - 1].clone();
            next.play(mv);
            positions.push(next);
        }
        Self { moves, positions }
    }

    /// The position after this many moves.
    pub fn after(&self, plies: usize) -> &Position {
        &self.positions[plies]
    }

    /// The side that moves first.
    pub fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    /// The indices of `side`'s moves among the first `plies`.
    pub fn turns_of(&self, side: Color, plies: usize) -> impl Iterator<Item = usize> + use<> {
        (usize::from(side != self.mover())..plies.min(self.moves.len())).step_by(2)
    }

    /// What the move at `index` takes, as it stood.
    pub fn captured(&self, index: usize) -> Option<PieceType> {
        let piece = self.positions[index].piece_on(self.moves.get(index)?.to_sq());
        (!piece.is_empty()).then(|| piece.piece_type())
    }

    /// The numbers of moves after which no exchange is under way, so that material can be counted.
    pub fn rests(&self) -> impl Iterator<Item = usize> + '_ {
        (1..=self.moves.len()).filter(|&plies| match self.moves.get(plies) {
            Some(_) => self.captured(plies).is_none_or(|kind| kind == PieceType::PAWN),
            None => !has_winning_capture(self.after(plies)),
        })
    }

    /// The last rest within `plies` moves, or else the start.
    pub fn rest_within(&self, plies: usize) -> usize {
        self.rests().take_while(|&rest| rest <= plies).last().unwrap_or(0)
    }

    /// Where the piece on `square` after `later` moves stood after `earlier`, unless it was in hand.
    pub fn trace(&self, square: Square, later: usize, earlier: usize) -> Option<Square> {
        self.moves[earlier..later].iter().rev().try_fold(square, |at, mv| match mv.to_sq() == at {
            true => (!mv.is_drop()).then(|| mv.from_sq()),
            false => Some(at),
        })
    }
}

/// Whether the side to move can win more than a pawn at once.
fn has_winning_capture(position: &Position) -> bool {
    let pawn = exchange::capture_value(PieceType::PAWN);
    position.legal_moves().iter().any(|&mv| exchange::gain(position, mv) > pawn)
}
