//! A position, and who is to be mated in it.

use messages::{Error, error, message};
use shogi::{Color, Move, Position, side_name};

use crate::board::{Board, Play};

#[derive(Clone)]
pub struct Problem {
    position: Position,
    attacker: Color,
    board: Board,
}

impl Problem {
    /// The side to move attacks, unless it has the only king or is already mated.
    pub fn usual_attacker(position: &Position) -> Color {
        let (mover, has_king) = (position.turn(), |color| !position.king_square(color).is_none());
        let is_mated = || position.is_in_check() && position.legal_moves().is_empty();
        if has_king(mover) && (!has_king(mover.flip()) || is_mated()) {
            mover.flip()
        } else {
            mover
        }
    }

    pub fn new(position: &Position) -> Result<Self, Error> {
        Self::with_attacker(position, Self::usual_attacker(position))
    }

    /// Refuses a position that play could not reach.
    pub fn with_attacker(position: &Position, attacker: Color) -> Result<Self, Error> {
        let problem = Self::as_it_stands(position, attacker)?;
        let impossible =
            |cause: Error| cause.context(|reason| message!("tsume.impossible", reason = reason));
        position.check_placement().map_err(|cause| impossible(cause.into()))?;
        if problem.board.checkers(problem.board.turn()).count_ones() > 2 {
            return Err(impossible(error!(
                IllegalPosition,
                "tsume.triple_check",
                side = side_name(position.turn())
            )));
        }
        Ok(problem)
    }

    /// Accepts two pawns on a file and the like, which some published problems have.
    pub fn as_it_stands(position: &Position, attacker: Color) -> Result<Self, Error> {
        let board = Board::new(position, attacker).ok_or_else(|| {
            error!(IllegalPosition, "tsume.no_king", side = side_name(attacker.flip()))
        })?;
        Ok(Self { position: position.clone(), attacker, board })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn attacker(&self) -> Color {
        self.attacker
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The problem after some legal moves.
    #[must_use]
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut position = self.position.clone();
        moves.iter().for_each(|&mv| position.play(mv));
        self.at(&position)
    }

    /// The problem after a pass, unless the mover is in check.
    pub fn passed(&self) -> Option<Self> {
        let mut position = Some(self.position.clone()).filter(|it| !it.is_in_check())?;
        position.pass();
        Some(self.at(&position))
    }

    /// For a position that play has reached from this one.
    pub(crate) fn at(&self, position: &Position) -> Self {
        Self::as_it_stands(position, self.attacker)
            .expect("no legal move takes the defender's king")
    }

    /// A line of the board's moves as real ones.
    pub(crate) fn moves(&self, line: &[Play]) -> Vec<Move> {
        let mut position = self.position.clone();
        let real = |play: &Play| {
            let mv = position.move32_from_move(play.to_move(self.attacker));
            position.play(mv);
            mv
        };
        line.iter().map(real).collect()
    }

    /// The move on `board` that is `mv`, if it is a check or an answer to one.
    pub(crate) fn play_of(&self, board: &Board, mv: Move) -> Option<Play> {
        board.plays().into_iter().find(|play| play.to_move(self.attacker) == mv.to_move())
    }
}
