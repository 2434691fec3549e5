//! The board that a search moves on.
//!
//! `shogi::Position` checks each move and works out pins, checks and repetition after it, which
//! took most of a search's time. This board trusts its moves and computes only what it is asked.
//! Its tests hold it to `shogi::Position` on random games.

pub mod exchange;
mod generate;
mod mate;
mod rules;
#[cfg(test)]
mod tests;

use shogi::{Move, Position};

pub use generate::drop_move;
pub use rules::{Cover, Cycle, Threats};

use crate::network::{HANDS, Pressure, Snapshot};
use shogi::bitboards::*;

/// The groups of pieces that move alike are numbered as their plainest piece type. Horses and
/// dragons are in two: their slider's, and the king's.
const GROUPS: usize = KING + 1;
const GROUP: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 7, 7, 7, 7, 5, 6, 0];
const SECOND_GROUP: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 0];

/// Random keys, by piece and square. A piece in hand has that of `NOWHERE`, added once for each.
static KEYS: [[u64; 82]; 32] =
    table!([0; 82]; 32; |piece| table!(0; 82; |square| split_mix(piece * 82 + square)));
const TURN_KEY: u64 = split_mix(32 * 82);

/// Steele, Lea and Flood's SplitMix64.
const fn split_mix(index: usize) -> u64 {
    let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// A move's parts as plain numbers.
pub trait Parts: Copy {
    fn to(self) -> usize;
    /// For a drop, the piece type.
    fn origin(self) -> usize;
    /// The piece as it stands afterwards.
    fn piece(self) -> usize;
    fn drops(self) -> bool;
    fn promotes(self) -> bool;
}

const DROP_FLAG: u32 = 1 << 14;
const PROMOTION_FLAG: u32 = 1 << 15;

impl Parts for Move {
    #[inline(always)]
    fn to(self) -> usize {
        (self.raw() & 127) as usize
    }

    #[inline(always)]
    fn origin(self) -> usize {
        (self.raw() >> 7 & 127) as usize
    }

    #[inline(always)]
    fn piece(self) -> usize {
        (self.raw() >> 16 & 31) as usize
    }

    #[inline(always)]
    fn drops(self) -> bool {
        self.raw() & DROP_FLAG != 0
    }

    #[inline(always)]
    fn promotes(self) -> bool {
        self.raw() & PROMOTION_FLAG != 0
    }
}

/// What a move cannot simply undo.
#[derive(Clone, Copy, Default)]
struct State {
    checkers: Bitboard,
    board_key: u64,
    hand_key: u64,
    pawn_key: u64,
    /// The mover's hand, a byte for each kind.
    hand: u64,
    /// For how many plies each side has checked with every move.
    checking: [u8; 2],
    /// Plies since the root or the last pass, up to `rules::LONGEST_CYCLE`.
    reversible: u8,
    /// What the move that led here took.
    taken: u8,
}

pub struct Board {
    pub snapshot: Snapshot,
    /// The side to move: 0 for Black, 1 for White.
    pub us: usize,
    pub kings: [usize; 2],
    pub sides: [Bitboard; 2],
    groups: [Bitboard; GROUPS],
    state: State,
    earlier: Vec<State>,
    /// The points that each side needs to declare a win.
    declaration_points: [i32; 2],
    /// Whether a king wins by reaching the other's first square.
    allows_try: bool,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let mut board = Self {
            snapshot: Snapshot::of(position),
            us: position.turn().to_index(),
            kings: [NOWHERE; 2],
            sides: [0; 2],
            groups: [0; GROUPS],
            state: State::default(),
            earlier: Vec::new(),
            declaration_points: [0; 2],
            allows_try: false,
        };
        for square in 0..81 {
            let piece = board.piece_on(square);
            if piece != 0 {
                board.toggle(piece, square);
                board.toggle_keys(piece, square);
            }
            if piece % WHITE == KING {
                board.kings[piece / WHITE] = square;
            }
        }
        for piece in (PAWN..=GOLD).flat_map(|kind| [kind, WHITE + kind]) {
            let keys = KEYS[piece][NOWHERE].wrapping_mul(board.held(piece).into());
            board.state.hand_key = board.state.hand_key.wrapping_add(keys);
        }
        board.state.board_key ^= TURN_KEY * board.us as u64;
        board.state.hand = board.hand(board.us);
        board.state.checkers = board.find_checkers();
        board.under(crate::EnteringKingRule::default())
    }

    #[inline(always)]
    pub fn piece_on(&self, square: usize) -> usize {
        usize::from(self.snapshot.0[square]) % 32
    }

    /// How many of an unpromoted piece its owner holds.
    #[inline(always)]
    pub fn held(&self, piece: usize) -> u8 {
        self.snapshot.0[hand_slot(piece)]
    }

    #[inline(always)]
    fn hand(&self, side: usize) -> u64 {
        let bytes =
            self.snapshot.0[HANDS + 7 * side..].first_chunk().expect("a byte follows the hands");
        u64::from_le_bytes(*bytes) & u64::MAX >> 8
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    fn ours(&self) -> Bitboard {
        self.sides[self.us % 2]
    }

    #[inline(always)]
    fn theirs(&self) -> Bitboard {
        self.sides[(self.us ^ 1) % 2]
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.state.checkers != 0
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.board_key ^ self.state.hand_key
    }

    /// The key that a move would lead to.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (to, piece) = (mv.to(), mv.piece());
        let taken = self.piece_on(to);
        let (left, hand) = if mv.drops() {
            (0, KEYS[piece][NOWHERE].wrapping_neg())
        } else {
            let moved = KEYS[self.piece_on(mv.origin())][mv.origin()];
            let all = u64::from(taken != 0).wrapping_neg();
            (moved ^ KEYS[taken][to] & all, KEYS[captive(taken)][NOWHERE] & all)
        };
        self.state.board_key
            ^ TURN_KEY
            ^ KEYS[piece][to]
            ^ left
            ^ self.state.hand_key.wrapping_add(hand)
    }

    /// Keys shared by positions with the same pawns, and by those with the same kings and hands.
    #[inline(always)]
    pub fn partial_keys(&self) -> [u64; 2] {
        let kings = KEYS[KING][self.kings[0]] ^ KEYS[WHITE + KING][self.kings[1]];
        [self.state.pawn_key, self.state.hand_key ^ kings]
    }

    #[inline(always)]
    pub fn pressure(&self) -> Pressure {
        let majors = self.groups[BISHOP] | self.groups[ROOK];
        Pressure::new(&self.snapshot, self.sides, self.groups[PAWN], majors)
    }

    #[inline(always)]
    fn toggle(&mut self, piece: usize, square: usize) {
        let (square, kind) = (bit(square), piece % WHITE);
        self.sides[piece / WHITE % 2] ^= square;
        self.groups[usize::from(GROUP[kind])] ^= square;
        self.groups[usize::from(SECOND_GROUP[kind])] ^= square;
    }

    #[inline(always)]
    fn toggle_keys(&mut self, piece: usize, square: usize) {
        let key = KEYS[piece % 32][square];
        self.state.board_key ^= key;
        self.state.pawn_key ^= if piece % WHITE == PAWN { key } else { 0 };
    }

    /// Plays a legal move.
    #[inline]
    pub fn play(&mut self, mv: Move, gives_check: bool) {
        let (us, to, piece) = (self.us % 2, mv.to(), mv.piece());
        let (taken, next_hand) = (self.piece_on(to), self.hand(us ^ 1));
        self.earlier.push(self.state);
        if mv.drops() {
            self.snapshot.0[hand_slot(piece)] -= 1;
            self.state.hand_key = self.state.hand_key.wrapping_sub(KEYS[piece][NOWHERE]);
        } else {
            let moved = self.piece_on(mv.origin());
            self.snapshot.0[mv.origin()] = 0;
            self.toggle(moved, mv.origin());
            self.toggle_keys(moved, mv.origin());
            self.kings[us] = if piece % WHITE == KING { to } else { self.kings[us] };
            if taken != 0 {
                self.toggle(taken, to);
                self.toggle_keys(taken, to);
                self.snapshot.0[hand_slot(captive(taken))] += 1;
                self.state.hand_key =
                    self.state.hand_key.wrapping_add(KEYS[captive(taken)][NOWHERE]);
            }
        }
        self.snapshot.0[to] = piece as u8;
        self.toggle(piece, to);
        self.toggle_keys(piece, to);

        self.us ^= 1;
        self.state.board_key ^= TURN_KEY;
        (self.state.taken, self.state.hand) = (taken as u8, next_hand);
        self.state.reversible = (self.state.reversible + 1).min(rules::LONGEST_CYCLE);
        self.state.checking[us] =
            if gives_check { self.state.checking[us].saturating_add(2) } else { 0 };
        self.state.checkers = if gives_check { self.find_checkers() } else { 0 };
    }

    /// Takes back the last move, which must be `mv`.
    #[inline]
    pub fn undo(&mut self, mv: Move) {
        let (to, piece, taken) = (mv.to(), mv.piece(), usize::from(self.state.taken));
        self.undo_pass();
        self.snapshot.0[to] = taken as u8;
        self.toggle(piece, to);
        if mv.drops() {
            self.snapshot.0[hand_slot(piece)] += 1;
            return;
        }
        let moved = piece - PROMOTED * usize::from(mv.promotes());
        self.snapshot.0[mv.origin()] = moved as u8;
        self.toggle(moved, mv.origin());
        let king = &mut self.kings[self.us % 2];
        *king = if piece % WHITE == KING { mv.origin() } else { *king };
        if taken != 0 {
            self.toggle(taken, to);
            self.snapshot.0[hand_slot(captive(taken))] -= 1;
        }
    }

    /// Hands the turn over. The mover must not be in check.
    #[inline]
    pub fn pass(&mut self) {
        self.earlier.push(self.state);
        self.us ^= 1;
        self.state.board_key ^= TURN_KEY;
        (self.state.hand, self.state.checking, self.state.reversible) =
            (self.hand(self.us), [0; 2], 0);
    }

    #[inline(always)]
    pub fn undo_pass(&mut self) {
        self.us ^= 1;
        self.state = self.earlier.pop().expect("there is a move to take back");
    }

    /// The pieces of `side` that attack a square, with sliders stopped by `occupied`.
    #[inline(always)]
    fn attackers(&self, side: usize, square: usize, occupied: Bitboard) -> Bitboard {
        // A piece attacks a square just when the other side's, standing there, would attack it.
        let (other, groups, pieces) = ((side ^ 1) % 2 * WHITE, &self.groups, self.sides[side % 2]);
        let steppers = |kind: usize| STEP[other + kind][square] & groups[kind];
        let rooks = groups[ROOK] | groups[LANCE] & REACH[other + LANCE][square];
        let steppers =
            steppers(PAWN) | steppers(KNIGHT) | steppers(SILVER) | steppers(GOLD) | steppers(KING);
        pieces
            & (steppers
                | straight(square, occupied) & rooks
                | diagonal(square, occupied) & groups[BISHOP])
    }

    #[inline(never)]
    fn is_attacked(&self, by: usize, square: usize, occupied: Bitboard, ignored: Bitboard) -> bool {
        self.attackers(by, square, occupied) & !ignored != 0
    }

    #[inline(never)]
    fn find_checkers(&self) -> Bitboard {
        self.attackers(self.us ^ 1, self.kings[self.us % 2], self.occupied())
    }
}

/// A taken piece as its taker holds it.
#[inline(always)]
fn captive(taken: usize) -> usize {
    (taken ^ WHITE) & (WHITE | 7)
}

#[inline(always)]
fn hand_slot(piece: usize) -> usize {
    HANDS - 1 + 7 * (piece / WHITE % 2) + piece % 8
}
