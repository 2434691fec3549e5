//! A position without its past, for replaying records.
//!
//! A [`Position`] prepares each move for a search, and looks back through the whole game for a
//! repetition. Here a move costs the same however long the game, and a copy takes it back.

use crate::{
    Bitboard, Color, Hand, HandPiece, IllegalMove, MAX_PLY, Move, Piece, PieceType, Position,
    Setup, ShortMove, Square, attacks,
};

#[derive(Clone, Copy)]
pub struct Board {
    squares: [Piece; 81],
    /// Each side's pieces, by `Color::to_index`.
    sides: [Bitboard; 2],
    hands: [Hand; 2],
    kings: [Square; 2],
    turn: Color,
    ply: u16,
    last: Option<Square>,
}

impl Board {
    pub fn of(position: &Position) -> Self {
        let last = position.last_move();
        Self {
            squares: std::array::from_fn(|index| position.piece_on(Square::from_index(index))),
            sides: [Color::Black, Color::White].map(|side| position.pieces_by_color(side)),
            hands: position.hands_array(),
            kings: [Color::Black, Color::White].map(|side| position.king_square(side)),
            turn: position.turn(),
            ply: position.game_ply(),
            last: last.is_normal().then(|| last.to_sq()),
        }
    }

    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    #[inline]
    pub fn piece_on(&self, square: Square) -> Piece {
        self.squares[square.to_index()]
    }

    /// Whether the side to move has a piece of this kind in hand.
    pub fn holds(&self, kind: PieceType) -> bool {
        kind.is_hand_piece() && self.hands[self.turn.to_index()].has(kind)
    }

    /// Where the last move went.
    #[inline]
    pub fn last_square(&self) -> Option<Square> {
        self.last
    }

    /// The piece that makes a legal move, before any promotion.
    pub fn mover(&self, mv: Move) -> Piece {
        match mv.dropped_piece() {
            Some(kind) => Piece::from_parts(self.turn, kind),
            None => self.piece_on(mv.from_sq()),
        }
    }

    /// The squares from which the mover's pieces of a `kind` reach `to`, pinned or not.
    pub fn origins(&self, kind: PieceType, to: Square) -> impl Iterator<Item = Square> {
        let reach = attacks::of(Piece::from_parts(self.turn.flip(), kind), to, self.occupied());
        let ours = reach & self.sides[self.turn.to_index()];
        ours.into_iter().filter(move |&from| self.piece_on(from).piece_type() == kind)
    }

    /// Plays a move and completes it with its piece, or says which rule it breaks.
    #[inline]
    pub fn try_play(&mut self, mv: ShortMove) -> Result<Move, IllegalMove> {
        if self.ply > MAX_PLY {
            return Err(IllegalMove::TooLong);
        }
        let before = *self;
        if let Some(mv) = self.complete(mv) {
            self.play(mv);
            if !self.is_in_check(before.turn) {
                return Ok(mv);
            }
            *self = before;
        }
        self.position().check_move(mv).inspect(|&mv| self.play(mv))
    }

    /// The board after a legal move.
    pub fn after(mut self, mv: Move) -> Self {
        self.play(mv);
        self
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let (us, to) = (self.turn.to_index(), mv.to_sq());
        let (piece, taken) = (self.mover(mv), self.piece_on(to));
        if !mv.is_drop() {
            self.squares[mv.from_sq().to_index()] = Piece::NONE;
            self.sides[us] ^= Bitboard::from_square(mv.from_sq());
        } else if let Some(kind) = HandPiece::from_piece_type(piece.piece_type()) {
            self.hands[us].sub(kind, 1);
        }
        if let Some(kind) = HandPiece::from_piece_type(taken.base_piece_type()) {
            self.hands[us].add(kind, 1);
            self.sides[1 - us] ^= Bitboard::from_square(to);
        }
        if piece.piece_type() == PieceType::KING {
            self.kings[us] = to;
        }
        self.squares[to.to_index()] = if mv.is_promotion() { piece.promote() } else { piece };
        self.sides[us] ^= Bitboard::from_square(to);
        (self.turn, self.ply, self.last) = (self.turn.flip(), self.ply + 1, Some(to));
    }

    /// A move that is legal unless it leaves the king in check. Whether a checking pawn drop mates
    /// is left to [`Position`].
    fn complete(&self, mv: ShortMove) -> Option<Move> {
        let (us, to) = (self.turn, mv.is_normal().then(|| mv.to_sq())?);
        let ours = self.sides[us.to_index()];
        if let Some(kind) = mv.dropped_piece() {
            let piece = Piece::from_parts(us, kind);
            let is_free = self.piece_on(to).is_empty() && !attacks::is_stranded(piece, to);
            let is_plain = kind != PieceType::PAWN || self.is_plain_pawn_drop(piece, to);
            return (self.holds(kind) && is_free && is_plain).then(|| Move::drop(kind, to, us));
        }
        let (from, piece) = (mv.from_sq(), self.piece_on(mv.from_sq()));
        if !ours.test(from) || ours.test(to) || !attacks::of(piece, from, self.occupied()).test(to)
        {
            None
        } else if mv.is_promotion() {
            may_promote(piece, from, to).then(|| Move::promotion(from, to, piece))
        } else {
            let is_short = matches!(
                piece.piece_type(),
                PieceType::PAWN | PieceType::LANCE | PieceType::KNIGHT
            );
            (!is_short || !attacks::is_stranded(piece, to)).then(|| Move::normal(from, to, piece))
        }
    }

    fn is_plain_pawn_drop(&self, pawn: Piece, to: Square) -> bool {
        let king = self.kings[self.turn.flip().to_index()];
        let checks = !king.is_none() && attacks::of(pawn, to, Bitboard::EMPTY).test(king);
        !checks && !self.squares[9 * to.file().to_index()..][..9].contains(&pawn)
    }

    fn is_in_check(&self, side: Color) -> bool {
        let (king, occupied) = (self.kings[side.to_index()], self.occupied());
        if king.is_none() {
            return false;
        }
        let lines = attacks::rook(king, occupied) | attacks::bishop(king, occupied);
        let seen =
            (lines | attacks::KNIGHT[king][side.to_index()]) & self.sides[side.flip().to_index()];
        seen.into_iter().any(|from| attacks::of(self.piece_on(from), from, occupied).test(king))
    }

    fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    fn position(&self) -> Position {
        let counts =
            |hand: Hand| std::array::from_fn(|kind| hand.count(HandPiece::new(kind as i8)));
        let setup =
            Setup { board: self.squares, hands: self.hands.map(counts), turn: self.turn, ply: 1 };
        Position::from_setup(&setup).expect("legal moves from a position lead to a position")
    }
}

/// Whether a piece may promote on this move.
pub fn may_promote(piece: Piece, from: Square, to: Square) -> bool {
    let zone = Bitboard::promotion_zone(piece.color());
    piece.piece_type().is_promotable() && (zone.test(from) || zone.test(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_passes_only_legal_moves_and_nearly_all_of_them() {
        let mut rng = fastrand::Rng::with_seed(8);
        let squares = || Square::iter().flat_map(|from| Square::iter().map(move |to| (from, to)));
        let steps =
            squares().flat_map(|(a, b)| [ShortMove::normal(a, b), ShortMove::promotion(a, b)]);
        let drops = |kind| Square::iter().map(move |to| ShortMove::drop(kind, to));
        let all: Vec<_> = steps.chain(PieceType::hand_pieces().flat_map(drops)).collect();
        for sfen in [crate::STARTPOS, "4k4/9/9/9/9/9/9/9/9 b RB2G2S2N2L9Prb2g2s2n2l9p 1"].repeat(3)
        {
            let mut position = Position::from_sfen(sfen).unwrap();
            let mut board = Board::of(&position);
            for _ in 0..200 {
                let legal = position.legal_moves();
                let is_safe = |mv: &Move| !board.after(*mv).is_in_check(board.turn);
                let quick: Vec<_> =
                    all.iter().filter_map(|&mv| board.complete(mv)).filter(is_safe).collect();
                assert!(quick.iter().all(|mv| legal.as_slice().contains(mv)), "{position:?}");
                assert!(quick.len() + 1 >= legal.len(), "{position:?}");
                let Some(&mv) = rng.choice(legal.as_slice()) else { break };
                position.play(mv);
                assert_eq!(board.try_play(mv.to_move()), Ok(mv));
                assert_eq!(board.position().setup(), Setup { ply: 1, ..position.setup() });
            }
        }
    }
}
