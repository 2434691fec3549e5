//! An unchecked setup, and the legal position made from it.

use std::fmt;
use std::ops::Deref;

use messages::{Error, error};
use rsshogi::board::{self, BoardArray, PackedSfen, PositionState, ValidationIssue};
use rsshogi::types::EnteringKingRule;

use crate::movegen::{LegalAll, MoveList, generate};
use crate::{Color, File, Hand, HandPiece, Move, Piece, PieceType, Square, side_name};

pub const STARTPOS: &str = board::STARTPOS_SFEN;

/// The highest move number. The longest composed problem has 1,525 moves; the counter has 16 bits,
/// and searches need room above.
pub const MAX_PLY: u16 = 30_000;

/// Pieces as a diagram gives them, not yet known to make a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// By `Square::to_index`.
    pub board: [Piece; 81],
    /// By `Color::to_index`, then `HandPiece::to_index`.
    pub hands: [[u32; 7]; 2],
    pub turn: Color,
    /// The number of the next move, from 1.
    pub ply: u16,
}

/// A position that the rules allow, with the history that repetition needs. Either king may be
/// missing, as in mating problems.
///
/// It dereferences to `rsshogi`'s position for queries. Only its own methods change it.
#[derive(Clone)]
pub struct Position(board::Position);

/// Why a setup, or some text, is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    /// This text is not an SFEN.
    Syntax(String),
    MoveNumber,
    TooMany {
        piece: HandPiece,
        count: u32,
    },
    TwoKings(Color),
    DoublePawn(Color, File),
    DeadPiece(Square),
    /// This side is in check, but it is not its turn.
    KingCapturable(Color),
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Self {
        match error {
            PositionError::Syntax(found) => error!(Syntax, "position.syntax", found = found),
            PositionError::MoveNumber => {
                error!(IllegalPosition, "position.move_number", limit = MAX_PLY)
            }
            PositionError::TooMany { piece, count } => error!(
                IllegalPosition,
                "position.too_many",
                piece = &"PLNSBRG"[piece.to_index()..][..1],
                count = count,
                limit = Setup::full_set(piece.to_piece_type()),
            ),
            PositionError::TwoKings(side) => {
                error!(IllegalPosition, "position.two_kings", side = side_name(side))
            }
            PositionError::DoublePawn(side, file) => {
                error!(
                    IllegalPosition,
                    "position.double_pawn",
                    side = side_name(side),
                    file = file.to_usi()
                )
            }
            PositionError::DeadPiece(square) => {
                error!(IllegalPosition, "position.dead_piece", square = square.to_usi())
            }
            PositionError::KingCapturable(side) => {
                error!(IllegalPosition, "position.king_capturable", side = side_name(side))
            }
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { board: [Piece::NONE; 81], hands: [[0; 7]; 2], turn: Color::Black, ply: 1 }
    }
}

impl Setup {
    /// How many pieces of an unpromoted `kind` are on the board or in hand.
    pub fn count(&self, kind: PieceType) -> u32 {
        let on_board = self.board.iter().filter(|piece| piece.base_piece_type() == kind).count();
        let held = HandPiece::from_piece_type(kind)
            .map_or([0; 2], |piece| self.hands.map(|hand| hand[piece.to_index()]));
        held.into_iter().fold(on_board as u32, u32::saturating_add)
    }

    /// How many pieces of an unpromoted `kind` a set has.
    pub fn full_set(kind: PieceType) -> u32 {
        match kind {
            PieceType::PAWN => 18,
            PieceType::BISHOP | PieceType::ROOK | PieceType::KING => 2,
            _ => 4,
        }
    }

    fn from_state(state: &PositionState) -> Self {
        let counts =
            |hand: Hand| std::array::from_fn(|kind| hand.count(HandPiece::new(kind as i8)));
        Self {
            board: std::array::from_fn(|index| state.board.get(Square::from_index(index))),
            hands: state.hands.map(counts),
            turn: state.side_to_move,
            ply: state.ply,
        }
    }

    fn to_state(&self) -> Result<PositionState, PositionError> {
        if self.ply > MAX_PLY {
            return Err(PositionError::MoveNumber);
        }
        let mut hands = [Hand::ZERO; 2];
        for piece in HandPiece::iter() {
            let kind = piece.to_piece_type();
            let count = self.count(kind);
            if count > Self::full_set(kind) {
                return Err(PositionError::TooMany { piece, count });
            }
            for (hand, counts) in hands.iter_mut().zip(&self.hands) {
                hand.add(piece, counts[piece.to_index()]);
            }
        }
        let mut board = BoardArray::empty();
        Square::iter().zip(self.board).for_each(|(square, piece)| board.set(square, piece));
        Ok(PositionState { board, hands, side_to_move: self.turn, ply: self.ply.max(1) })
    }
}

impl Position {
    /// The start of an even game.
    pub fn start() -> Self {
        Self::with_rules(board::hirate_position())
    }

    /// Reads an SFEN; its move number may be left out.
    pub fn from_sfen(sfen: &str) -> Result<Self, PositionError> {
        let state = board::parse_sfen(sfen).ok().filter(|_| sfen.split_whitespace().count() <= 4);
        let state = state.ok_or_else(|| PositionError::Syntax(sfen.to_owned()))?;
        Self::from_setup(&Setup::from_state(&state))
    }

    pub fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        let position = board::position_from_position_state(&setup.to_state()?);
        // Some composed problems break the rules on where pieces may stand, and must still be read.
        let composed = Color::iter().any(|side| position.king_square(side).is_none());
        let binds =
            |issue: &&ValidationIssue| !composed || matches!(issue, ValidationIssue::TwoKings(_));
        if let Some(fault) =
            position.validate_all().issues().iter().filter(binds).find_map(describe)
        {
            return Err(fault);
        }
        let waiting = setup.turn.flip();
        let king = position.king_square(waiting);
        if !king.is_none() && position.is_attacked_by(king, setup.turn) {
            return Err(PositionError::KingCapturable(waiting));
        }
        Ok(Self::with_rules(position))
    }

    /// Refuses the doubled pawns and dead pieces that a position without a king is let off.
    pub fn check_placement(&self) -> Result<(), PositionError> {
        self.0.validate_all().issues().iter().find_map(describe).map_or(Ok(()), Err)
    }

    /// The 27-point declaration rule, as in computer tournaments and on the main sites.
    fn with_rules(mut position: board::Position) -> Self {
        position.set_entering_king_rule(EnteringKingRule::Point27Handicap);
        Self(position)
    }

    pub fn setup(&self) -> Setup {
        Setup::from_state(&board::generate_position_state(&self.0))
    }

    /// The SFEN, with its move number.
    pub fn sfen(&self) -> String {
        board::generate_sfen(&self.0)
    }

    /// The position in 32 bytes, if it has a full set of pieces.
    pub fn pack(&self) -> Option<[u8; 32]> {
        self.0.try_to_packed_sfen().ok().map(|packed| *packed.as_bytes())
    }

    /// Becomes the position that [`Position::pack`] wrote, reusing this one's memory.
    pub fn unpack(&mut self, packed: [u8; 32]) -> bool {
        self.0.set_packed_sfen(&PackedSfen::from_bytes(packed), false, 1).is_ok()
    }

    /// A copy that finds repetitions quickly however long the game has been.
    pub fn for_search(&self) -> Self {
        Self(self.0.clone_for_search())
    }

    /// Every legal move, useless non-promotions included.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        generate::<LegalAll>(&self.0, &mut moves);
        moves
    }

    /// A move that mates at once, if there is one.
    pub fn mate_in_one(&self) -> Option<Move> {
        rsshogi::mate::solve_mate_in_one(&self.0)
    }

    /// Plays a legal move.
    #[inline]
    pub fn play(&mut self, mv: Move) {
        self.0.apply_move32(mv);
    }

    /// Plays a legal move, when the caller already knows whether it checks.
    #[inline]
    pub fn play_known(&mut self, mv: Move, gives_check: bool) {
        self.0.apply_move32_with_gives_check(mv, gives_check);
    }

    /// Takes back the last move, which must be `mv`.
    #[inline]
    pub fn undo(&mut self, mv: Move) {
        self.0.undo_move32(mv).expect("only the last move is taken back");
    }

    /// Hands the turn over. The mover must not be in check.
    #[inline]
    pub fn pass(&mut self) {
        self.0.apply_null_move().expect("the move counter has room");
    }

    #[inline]
    pub fn undo_pass(&mut self) {
        self.0.undo_null_move().expect("the last move was a pass");
    }
}

fn describe(issue: &ValidationIssue) -> Option<PositionError> {
    match *issue {
        ValidationIssue::TwoKings(side) => Some(PositionError::TwoKings(side)),
        ValidationIssue::DoublePawn(file, side) => Some(PositionError::DoublePawn(side, file)),
        ValidationIssue::InvalidPlacement(square, _) => Some(PositionError::DeadPiece(square)),
        // A king may be missing, and `Setup::to_state` has counted the pieces.
        _ => None,
    }
}

impl Deref for Position {
    type Target = board::Position;

    #[inline]
    fn deref(&self) -> &board::Position {
        &self.0
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sfen())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_position_is_refused_with_its_reason() {
        use PositionError::*;
        let (rook, nine_b) =
            (HandPiece::from_piece_type(PieceType::ROOK).unwrap(), Square::from_index(73));
        for (sfen, reason) in [
            ("4k4/9/9 b - 1", Syntax("4k4/9/9 b - 1".into())),
            ("4k4/9/9/9/9/9/9/9/K7K b - 1", TwoKings(Color::Black)),
            ("4k4/9/9/9/9/9/9/9/K8 b 2Rr 1", TooMany { piece: rook, count: 3 }),
            ("4k4/9/9/P8/P8/9/9/9/K8 b - 1", DoublePawn(Color::Black, nine_b.file())),
            ("4k4/N8/9/9/9/9/9/9/K8 b - 1", DeadPiece(nine_b)),
            ("4k4/4G4/9/9/9/9/9/9/K8 b - 1", KingCapturable(Color::White)),
            ("4k4/9/9/9/9/9/9/9/K8 b - 65000", MoveNumber),
        ] {
            assert_eq!(Position::from_sfen(sfen).unwrap_err(), reason, "{sfen}");
        }
    }

    #[test]
    fn a_problem_needs_no_attacking_king() {
        let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G").unwrap();
        assert_eq!(position.mate_in_one().unwrap().to_usi(), "G*5b");
        assert_eq!(position.sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
    }
}
