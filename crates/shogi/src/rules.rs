//! Why a move is illegal, and when the board itself ends a game.

use messages::{Error, Message, error, message};

use crate::{
    Bitboard, Color, MAX_PLY, Move, Piece, PieceType, Position, Repetition, ShortMove, attacks,
};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    NoPiece,
    NotInHand,
    Occupied,
    Unreachable,
    CannotPromote,
    DeadPiece,
    DoublePawn,
    PawnDropMate,
    KingInCheck,
    TooLong,
}

/// An end that the board shows, whatever the players do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move has no legal move, and loses.
    Mated,
    /// The same position for the fourth time: a draw.
    Repetition,
    /// The same position for the fourth time, with `checker` checking throughout, who loses.
    PerpetualCheck { checker: Color },
}

impl IllegalMove {
    /// Whether players do this by oversight. In a record, the other illegal moves are slips of the pen.
    pub fn is_oversight(self) -> bool {
        matches!(self, Self::DoublePawn | Self::PawnDropMate | Self::KingInCheck | Self::DeadPiece)
    }

    /// The foul in a few words.
    pub fn name(self) -> Message {
        match self {
            Self::DoublePawn => message!("foul.double_pawn"),
            Self::PawnDropMate => message!("foul.pawn_drop_mate"),
            Self::KingInCheck => message!("foul.king_in_check"),
            Self::DeadPiece => message!("foul.dead_piece"),
            _ => message!("foul.impossible_move"),
        }
    }
}

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Self {
        match illegal {
            IllegalMove::NoPiece => error!(IllegalMove, "move.no_piece"),
            IllegalMove::NotInHand => error!(IllegalMove, "move.not_in_hand"),
            IllegalMove::Occupied => error!(IllegalMove, "move.occupied"),
            IllegalMove::Unreachable => error!(IllegalMove, "move.unreachable"),
            IllegalMove::CannotPromote => error!(IllegalMove, "move.cannot_promote"),
            IllegalMove::DeadPiece => error!(IllegalMove, "move.dead_piece"),
            IllegalMove::DoublePawn => error!(IllegalMove, "move.double_pawn"),
            IllegalMove::PawnDropMate => error!(IllegalMove, "move.pawn_drop_mate"),
            IllegalMove::KingInCheck => error!(IllegalMove, "move.king_in_check"),
            IllegalMove::TooLong => error!(TooLarge, "move.too_long", limit = MAX_PLY),
        }
    }
}

impl Position {
    /// Reads a USI move that must be legal here.
    pub fn parse_move(&self, usi: &str) -> Result<Move, Error> {
        let mv =
            ShortMove::from_usi(usi).ok_or_else(|| error!(Syntax, "move.syntax", found = usi))?;
        Ok(self.check_move(mv)?)
    }

    /// Completes `mv` with its piece, or says which rule it breaks.
    pub fn check_move(&self, mv: ShortMove) -> Result<Move, IllegalMove> {
        if self.game_ply() > MAX_PLY {
            Err(IllegalMove::TooLong)
        } else if self.is_legal_move(mv) {
            Ok(self.move32_from_move(mv))
        } else if let Some(kind) = mv.dropped_piece() {
            Err(self.fault_of_drop(kind, mv))
        } else {
            Err(self.fault_of_move(mv))
        }
    }

    fn fault_of_drop(&self, kind: PieceType, mv: ShortMove) -> IllegalMove {
        let (us, to) = (self.turn(), mv.to_sq());
        let pawn = kind == PieceType::PAWN;
        if !self.hand(us).has(kind) {
            IllegalMove::NotInHand
        } else if !self.is_square_empty(to) {
            IllegalMove::Occupied
        } else if attacks::is_stranded(Piece::from_parts(us, kind), to) {
            IllegalMove::DeadPiece
        } else if pawn && self.has_pawn_on_file(us, to.file()) {
            IllegalMove::DoublePawn
        } else if pawn && !self.is_in_check() {
            IllegalMove::PawnDropMate
        } else {
            IllegalMove::KingInCheck
        }
    }

    fn fault_of_move(&self, mv: ShortMove) -> IllegalMove {
        if !mv.is_normal() {
            return IllegalMove::Unreachable;
        }
        let (us, from, to) = (self.turn(), mv.from_sq(), mv.to_sq());
        let (piece, zone) = (self.piece_on(from), Bitboard::promotion_zone(us));
        let may_promote = piece.piece_type().is_promotable() && (zone.test(from) || zone.test(to));
        if !self.pieces_by_color(us).test(from) {
            IllegalMove::NoPiece
        } else if !attacks::of(piece, from, self.pieces()).test(to) {
            IllegalMove::Unreachable
        } else if self.pieces_by_color(us).test(to) {
            IllegalMove::Occupied
        } else if mv.is_promotion() && !may_promote {
            IllegalMove::CannotPromote
        } else if !mv.is_promotion() && attacks::is_stranded(piece, to) {
            IllegalMove::DeadPiece
        } else {
            IllegalMove::KingInCheck
        }
    }

    /// Whether the side to move may declare an entering-king win.
    #[inline]
    pub fn can_declare_win(&self) -> bool {
        self.declaration_win_move() == Move::MOVE_WIN
    }

    /// How the rules end the game here, if they do.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.repetition_state() {
            Repetition::Draw => Some(Verdict::Repetition),
            Repetition::Win => Some(Verdict::PerpetualCheck { checker: self.turn().flip() }),
            Repetition::Lose => Some(Verdict::PerpetualCheck { checker: self.turn() }),
            _ => self.is_mated().then_some(Verdict::Mated),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(sfen: &str, moves: &str) -> Position {
        let mut position = Position::from_sfen(sfen).unwrap();
        for usi in moves.split_whitespace() {
            position.play(position.parse_move(usi).unwrap());
        }
        position
    }

    #[test]
    fn an_illegal_move_names_its_rule() {
        let position = after("7nk/9/7G1/9/4r4/9/P8/4S4/4K4 b NP 1", "");
        assert_eq!(position.parse_move("hello").unwrap_err().kind(), messages::ErrorKind::Syntax);
        for (usi, rule) in [
            ("5e5f", IllegalMove::NoPiece),
            ("G*5f", IllegalMove::NotInHand),
            ("N*5e", IllegalMove::Occupied),
            ("9g9e", IllegalMove::Unreachable),
            ("9g9f+", IllegalMove::CannotPromote),
            ("N*5b", IllegalMove::DeadPiece),
            ("P*9d", IllegalMove::DoublePawn),
            ("P*1b", IllegalMove::PawnDropMate),
            ("5h4g", IllegalMove::KingInCheck),
        ] {
            assert_eq!(position.check_move(ShortMove::from_usi(usi).unwrap()), Err(rule), "{usi}");
        }
    }

    #[test]
    fn the_fourth_repetition_draws_unless_one_side_was_checking() {
        let shuffle = |times| after(crate::STARTPOS, &"5i5h 5a5b 5h5i 5b5a ".repeat(times));
        assert_eq!(shuffle(2).verdict(), None);
        assert_eq!(shuffle(3).verdict(), Some(Verdict::Repetition));
        let chase = after("8k/9/9/9/7R1/9/9/9/K8 b - 1", &"2e1e 1a2a 1e2e 2a1a ".repeat(3));
        assert_eq!(chase.verdict(), Some(Verdict::PerpetualCheck { checker: Color::Black }));
    }
}
