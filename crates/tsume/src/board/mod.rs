//! A lean board for mate search, turned so that the attacker always plays up it.
//!
//! It is copied, never unmade, and its key leaves the hands out, as dominance between hands needs.

mod checks;
mod evasions;
pub mod geometry;
mod hand;
pub mod piece;
#[cfg(test)]
mod tests;
pub mod view;

use shogi::{Color, HandPiece, PieceType, Position, Setup, ShortMove};

use geometry::{Bitboard, Square, between, bit, each, steps, table};
pub use hand::Hand;
use piece::{ATTACKER, DEFENDER, EMPTY, Piece};

/// Where a dropped piece comes from, and where a missing king stands.
pub const NOWHERE: Square = 81;

// The sets of `Board::sets`, by how their pieces move.
const PAWNS: usize = 0;
const LANCES: usize = 1;
const KNIGHTS: usize = 2;
const SILVERS: usize = 3;
const DIAGONAL: usize = 4;
const STRAIGHT: usize = 5;
const GOLDS: usize = 6;
/// Kings, horses and dragons.
const ROYAL: usize = 7;
const SET_OF_KIND: [u8; 16] = [0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 4, 5, 0];

/// Zobrist keys. Those of an empty square are zero.
static KEYS: [[u64; 32]; 81] = table!([0; 32]; 81; |square| {
    table!(0; 32; |piece| if piece == 0 { 0 } else { scramble((square * 32 + piece) as u64) })
});
const TURN_KEY: u64 = scramble(u64::MAX);

/// The output function of SplitMix64.
pub const fn scramble(seed: u64) -> u64 {
    let mut x = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// A move on a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Play {
    pub from: Square,
    pub to: Square,
    /// The piece as it stands afterwards.
    pub piece: Piece,
    pub promotes: bool,
}

impl Play {
    pub fn drop(piece: Piece, to: Square) -> Self {
        Self { from: NOWHERE, to, piece, promotes: false }
    }

    /// A move of `piece`, given as it stands before.
    pub fn shift(piece: Piece, from: Square, to: Square, promotes: bool) -> Self {
        Self { from, to, piece: if promotes { piece::promoted(piece) } else { piece }, promotes }
    }

    pub fn is_drop(self) -> bool {
        self.from == NOWHERE
    }

    /// The move on the real board, where `attacker` attacks.
    pub fn to_move(self, attacker: Color) -> ShortMove {
        let square = |square| shogi::Square::from_index(turned(square as usize, attacker));
        if self.is_drop() {
            ShortMove::drop(PieceType::new(piece::kind(self.piece) as i8), square(self.to))
        } else if self.promotes {
            ShortMove::promotion(square(self.from), square(self.to))
        } else {
            ShortMove::normal(square(self.from), square(self.to))
        }
    }
}

fn turned(square: usize, attacker: Color) -> usize {
    if attacker == Color::Black { square } else { 80 - square }
}

/// A legal position in which the defender has a king.
#[derive(Clone)]
pub struct Board {
    sets: [Bitboard; 8],
    sides: [Bitboard; 2],
    key: u64,
    hands: [Hand; 2],
    squares: [Piece; 81],
    kings: [Square; 2],
    turn: u8,
}

impl Board {
    /// `None` if `attacker` has no king to mate.
    pub fn new(position: &Position, attacker: Color) -> Option<Self> {
        let setup = position.setup();
        let side = |color| usize::from(color != attacker);
        let squares = std::array::from_fn(|square| {
            let piece = setup.board[turned(square, attacker)];
            let kind = piece.piece_type().raw() as Piece;
            if piece.is_empty() { EMPTY } else { piece::of(side(piece.color()), kind) }
        });
        let hands = [attacker, attacker.flip()].map(|color| {
            let counts = (piece::PAWN..).zip(setup.hands[color.to_index()]);
            let pieces = counts.flat_map(|(kind, count)| (0..count).map(move |_| kind));
            pieces.fold(Hand::EMPTY, Hand::with)
        });
        Some(Self::from_parts(squares, hands, side(setup.turn))).filter(|it| it.king() != NOWHERE)
    }

    /// The caller answers for the position being legal.
    pub fn from_parts(squares: [Piece; 81], hands: [Hand; 2], turn: usize) -> Self {
        let key = if turn == ATTACKER { 0 } else { TURN_KEY };
        let (kings, turn) = ([NOWHERE; 2], turn as u8);
        let mut board = Self { sets: [0; 8], sides: [0; 2], key, hands, squares, kings, turn };
        for (square, piece) in (0..).zip(squares).filter(|&(_, piece)| piece != EMPTY) {
            board.toggle(piece, square);
            if piece::kind(piece) == piece::KING {
                board.kings[piece::side(piece)] = square;
            }
        }
        board
    }

    /// The same pieces with Black attacking.
    pub fn setup(&self) -> Setup {
        let count = |hand: Hand, index| {
            hand.count(HandPiece::new(index as i8).to_piece_type().raw() as Piece)
        };
        Setup {
            board: self.squares.map(|piece| shogi::Piece::new(piece as i8)),
            hands: self.hands.map(|hand| std::array::from_fn(|index| count(hand, index))),
            turn: if self.turn() == ATTACKER { Color::Black } else { Color::White },
            ply: 1,
        }
    }

    /// The position with attacker and defender changing roles.
    fn reversed(&self) -> Self {
        let squares = std::array::from_fn(|square| match self.squares[80 - square] {
            EMPTY => EMPTY,
            piece => piece::of(1 - piece::side(piece), piece::kind(piece)),
        });
        Self::from_parts(squares, [self.hands[DEFENDER], self.hands[ATTACKER]], 1 - self.turn())
    }

    #[inline]
    pub fn turn(&self) -> usize {
        self.turn as usize % 2
    }

    /// The key of the pieces on the board and the turn.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key of the whole position.
    #[inline]
    pub fn full_key(&self) -> u64 {
        self.key ^ hands_key(self.hands)
    }

    #[inline]
    pub fn hands(&self) -> [Hand; 2] {
        self.hands
    }

    pub fn squares(&self) -> [Piece; 81] {
        self.squares
    }

    #[inline]
    pub fn at(&self, square: Square) -> Piece {
        self.squares[square as usize]
    }

    /// Whether the attacker has no king, as in a composed problem.
    pub fn looks_composed(&self) -> bool {
        self.kings[ATTACKER] == NOWHERE
    }

    /// The defender's king.
    #[inline]
    pub fn king(&self) -> Square {
        self.kings[DEFENDER]
    }

    #[inline]
    pub fn pieces(&self, side: usize) -> Bitboard {
        self.sides[side]
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.sides[ATTACKER] | self.sides[DEFENDER]
    }

    /// The lances, bishops and rooks of both sides, with horses and dragons.
    #[inline]
    pub fn sliders(&self) -> Bitboard {
        self.sets[LANCES] | self.sets[DIAGONAL] | self.sets[STRAIGHT]
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let (bit, kind) = (bit(square), piece::kind(piece));
        self.sides[piece::side(piece)] ^= bit;
        self.sets[SET_OF_KIND[kind as usize] as usize % 8] ^= bit;
        self.sets[ROYAL] ^= if kind >= piece::HORSE { bit } else { 0 };
        self.key ^= piece_key(piece, square);
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, play: Play) -> Self {
        let mut board = self.clone();
        board.play(play);
        board
    }

    #[inline]
    pub fn play(&mut self, play: Play) {
        let (turn, taken) = (self.turn(), self.at(play.to));
        if play.is_drop() {
            self.hands[turn] = self.hands[turn].without(play.piece);
        } else {
            self.toggle(self.at(play.from), play.from);
            self.squares[play.from as usize] = EMPTY;
            if taken != EMPTY {
                self.toggle(taken, play.to);
                self.hands[turn] = self.hands[turn].with(taken);
            }
            if play.from == self.kings[turn] {
                self.kings[turn] = play.to;
            }
        }
        self.toggle(play.piece, play.to);
        self.squares[play.to as usize] = play.piece;
        self.key ^= TURN_KEY;
        self.turn ^= 1;
    }

    /// The key and the hands after a move, found without making it.
    #[inline]
    pub fn preview(&self, play: Play) -> (u64, [Hand; 2]) {
        let (turn, taken) = (self.turn(), self.at(play.to));
        let mut key = self.key ^ TURN_KEY ^ piece_key(play.piece, play.to);
        let hand = if play.is_drop() {
            self.hands[turn].without(play.piece)
        } else {
            key ^= piece_key(self.at(play.from), play.from) ^ piece_key(taken, play.to);
            self.hands[turn].with(taken)
        };
        let [attacker, defender] = self.hands;
        (key, if turn == ATTACKER { [hand, defender] } else { [attacker, hand] })
    }

    /// Moves a piece from the attacker's hand to the defender's.
    pub fn hand_back(&mut self, piece: Piece) {
        self.hands = [self.hands[ATTACKER].without(piece), self.hands[DEFENDER].with(piece)];
    }

    /// The sliders of `side` that would attack `square` on an empty board.
    #[inline(always)]
    fn aiming_at(&self, square: Square, side: usize) -> Bitboard {
        let [straight, diagonal] = geometry::lines(square);
        let lances = geometry::ahead(square, 1 - side) & self.sets[LANCES];
        (straight & self.sets[STRAIGHT] | diagonal & self.sets[DIAGONAL] | lances)
            & self.sides[side]
    }

    /// The pieces of `side` that attack `square`, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attackers(&self, square: Square, side: usize, occupied: Bitboard) -> Bitboard {
        let from = |kind, set: usize| steps(piece::of(1 - side, kind), square) & self.sets[set];
        let steppers = from(piece::PAWN, PAWNS)
            | from(piece::KNIGHT, KNIGHTS)
            | from(piece::SILVER, SILVERS)
            | from(piece::GOLD, GOLDS)
            | from(piece::KING, ROYAL);
        each(self.aiming_at(square, side))
            .filter(|&slider| between(square, slider) & occupied == 0)
            .fold(steppers & self.sides[side], |all, slider| all | bit(slider))
    }

    /// The pieces that check the king of `side`.
    #[inline(always)]
    pub fn checkers(&self, side: usize) -> Bitboard {
        match self.kings[side] {
            NOWHERE => 0,
            king => self.attackers(king, 1 - side, self.occupied()),
        }
    }

    /// The pieces of either side that stand alone between the king of `side` and an enemy slider.
    #[inline(always)]
    fn shields(&self, side: usize) -> Bitboard {
        let king = self.kings[side];
        each(self.aiming_at(king, 1 - side))
            .map(|slider| between(king, slider) & self.occupied())
            .filter(|blockers| blockers & blockers.wrapping_sub(1) == 0)
            .fold(0, |all, blocker| all | blocker)
    }

    /// Whether the mover, who has a king, is out of check after `play`.
    fn is_safe(&self, play: Play) -> bool {
        let king = self.kings[self.turn()];
        let left = if play.is_drop() { 0 } else { bit(play.from) };
        let occupied = self.occupied() & !left | bit(play.to);
        let king = if play.from == king { play.to } else { king };
        self.attackers(king, 1 - self.turn(), occupied) & !bit(play.to) == 0
    }

    fn has_pawn_on_file(&self, side: usize, square: Square) -> bool {
        self.sets[PAWNS] & self.sides[side] & geometry::FILE << (square / 9 * 9) != 0
    }
}

#[inline]
fn piece_key(piece: Piece, square: Square) -> u64 {
    KEYS[square as usize][piece as usize % 32]
}

#[inline]
pub fn hands_key(hands: [Hand; 2]) -> u64 {
    scramble(u64::from(hands[ATTACKER].bits()) << 32 | u64::from(hands[DEFENDER].bits()) | 1 << 63)
}
