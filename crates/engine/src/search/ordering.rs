//! How promising a quiet move looks before any search. Weights learned from people's games put the
//! moves in order until the histories know better.

use std::sync::LazyLock;

use shogi::{Move, Position};
use storage::Format;

use crate::board::{Board, Cover, Parts, Threats};
use shogi::bitboards::{Bitboard, KING, NOWHERE, SILVER, WHITE, attacks, bit, each, table};

const FORMAT: Format = Format { kind: "move-order", version: 1 };
/// A weight counts this many parts of a unit of log odds.
const GRAIN: f32 = 256.0;

/// The piece types as they stand after a move, and then as they are dropped.
const KINDS: usize = 24;
/// A square lies up to eight files to either side of another, and eight ranks before or behind it.
/// The last offset stands for there being no such square.
const OFFSETS: usize = 9 * 17 + 1;
/// Each trait of a move takes one of this many values.
const VALUES: usize = 256;
pub const TRAITS: usize = 7;
pub const WEIGHTS: usize = KINDS * TRAITS * VALUES;

type Weights = [[[i16; VALUES]; TRAITS]; KINDS];

static EMBEDDED: LazyLock<Box<Weights>> = LazyLock::new(|| {
    let file = models::move_order();
    let payload = FORMAT.open(&file);
    let pairs = payload.expect("the embedded weights are sound").as_chunks().0;
    let mut weights: Box<Weights> = super::history::filled([[0; VALUES]; TRAITS]);
    let slots = weights.as_flattened_mut().as_flattened_mut();
    slots.iter_mut().zip(pairs).for_each(|(slot, &pair)| *slot = i16::from_le_bytes(pair));
    weights
});

/// By side, landmark and square.
static OFFSET: [[[u8; 128]; 82]; 2] = table!([[0; 128]; 82]; 2; |side| table!([0; 128]; 82; |landmark| table!(0; 128; |square| {
    let ahead = if side == 0 { 8 + landmark % 9 - square % 9 } else { 8 + square % 9 - landmark % 9 };
    let is_real = landmark < NOWHERE && square < NOWHERE;
    (if is_real { 17 * (square / 9).abs_diff(landmark / 9) + ahead } else { OFFSETS - 1 }) as u8
})));

/// Each bit of a byte, in a byte of its own.
static SPREAD: [[u8; 8]; 256] =
    table!([0; 8]; 256; |bits| table!(0; 8; |at| (bits >> at & 1) as u8));

/// What the quiet moves of one position share.
pub(super) struct Scene<'a> {
    board: &'a Board,
    threats: &'a Threats,
    /// Offsets from the mover's king, the opponent's, and where the last move arrived.
    offsets: [&'static [u8; 128]; 3],
    /// The squares that the opponent attacks at all and with a pawn, and the mover once and twice.
    control: [Bitboard; 4],
    /// The opponent's pieces that are worth attacking: for a silver or better, and for the others.
    prey: [Bitboard; 2],
    weights: &'static Weights,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn new(board: &'a Board, threats: &'a Threats, theirs: Cover, last: Move) -> Self {
        let (us, ours) = (board.us % 2, board.cover(board.us));
        let piece_to = if last.piece() == 0 { NOWHERE } else { last.to() };
        let pieces = board.officers(us ^ 1);
        Self {
            board,
            threats,
            offsets: [board.kings[us], board.kings[us ^ 1], piece_to].map(|it| &OFFSET[us][it]),
            control: [theirs.once, theirs.by_pawns, ours.once, ours.twice],
            prey: [pieces & !theirs.once | board.majors(us ^ 1), pieces],
            weights: &EMBEDDED,
        }
    }

    /// The move's log odds, in parts of [`GRAIN`].
    #[inline(always)]
    pub fn promise(&self, mv: Move) -> i32 {
        let (kind, traits) = self.describe(mv);
        total(&self.weights[kind], traits)
    }

    /// Where a dropped piece is taken for nothing, or by a pawn.
    #[inline(always)]
    pub fn losing_drops(&self) -> Bitboard {
        let [attacked, by_pawn, defended, _] = self.control;
        attacked & !defended | by_pawn
    }

    /// Where dropping a piece gives check, or attacks one that is worth attacking.
    #[inline(always)]
    pub fn forcing_drops(&self, piece: usize) -> Bitboard {
        let (kind, occupied) = (piece % WHITE, self.board.occupied());
        let prey = each(self.prey[usize::from(kind < SILVER)]);
        prey.fold(self.threats.checks[kind], |all, at| all | attacks(piece ^ WHITE, at, occupied))
    }

    /// By square, the tactics of any other drop there.
    #[inline(always)]
    pub fn plain_tactics(&self) -> [u8; 128] {
        let [attacked, by_pawn, once, _] = self.control.map(Bitboard::to_le_bytes);
        let spread = |bits: u8| u64::from_le_bytes(SPREAD[usize::from(bits)]);
        let mut tactics = [0; 128];
        for (at, eight) in tactics.as_chunks_mut().0[..NOWHERE.div_ceil(8)].iter_mut().enumerate() {
            *eight = (spread(attacked[at]) | spread(by_pawn[at]) << 1 | spread(once[at]) << 2)
                .to_le_bytes();
        }
        tactics
    }

    /// [`Scene::promise`] for such drops, by square. They are many, and this spares working out
    /// what each attacks.
    #[inline(always)]
    pub fn plain_promise(&self, piece: usize, tactics: &[u8; 128]) -> impl Fn(usize) -> i32 {
        let (rows, [own_king, enemy_king, last]) =
            (&self.weights[WHITE + piece % KING], self.offsets);
        move |to| {
            let (to, off) = (to % 128, OFFSETS as u8 - 1);
            let traits =
                [tactics[to], self.turned(to), own_king[to], enemy_king[to], last[to], off, off];
            total(rows, traits)
        }
    }

    #[inline(always)]
    fn turned(&self, square: usize) -> u8 {
        (if self.board.us == 0 { square } else { 80 - square }) as u8
    }

    #[inline(always)]
    fn describe(&self, mv: Move) -> (usize, [u8; TRAITS]) {
        let (piece, to, [own_king, enemy_king, last]) = (mv.piece(), mv.to(), self.offsets);
        let (kind, from) = (piece % WHITE, if mv.drops() { NOWHERE } else { mv.origin() });
        let has = |squares: Bitboard, square| u8::from(squares & bit(square) != 0);
        let [attacked, by_pawn, once, twice] = self.control;
        let prey =
            attacks(piece, to, self.board.occupied()) & self.prey[usize::from(kind < SILVER)];
        let tactics = has(attacked, to)
            | has(by_pawn, to) << 1
            | has(if mv.drops() { once } else { twice }, to) << 2
            | has(attacked, from) << 3
            | u8::from(self.threats.is_direct_check(mv)) << 4
            | u8::from(mv.promotes()) << 5
            | u8::from(prey != 0) << 6
            | u8::from(prey & prey.wrapping_sub(1) != 0) << 7;
        let traits = [
            tactics,
            self.turned(to),
            own_king[to],
            enemy_king[to],
            last[to],
            own_king[from],
            last[from],
        ];
        (if mv.drops() { WHITE + kind % KING } else { kind }, traits)
    }
}

#[inline(always)]
fn total(rows: &[[i16; VALUES]; TRAITS], traits: [u8; TRAITS]) -> i32 {
    rows.iter().zip(traits).map(|(row, value)| i32::from(row[usize::from(value)])).sum()
}

/// For training: each quiet move of a position, with the numbers of its weights. None in check.
pub fn quiet_moves(position: &Position) -> Vec<(Move, [u16; TRAITS])> {
    let (board, mut moves) = (Board::new(position), Vec::new());
    if !board.in_check() {
        let threats = board.threats();
        let scene = Scene::new(&board, &threats, board.cover(board.us ^ 1), position.last_move());
        let mut found = |mv| {
            let (kind, traits) = scene.describe(mv);
            let number = |index| (kind * TRAITS + index) * VALUES + usize::from(traits[index]);
            moves.push((mv, std::array::from_fn(|index| number(index) as u16)));
        };
        board.quiet_moves(|_| Bitboard::MAX, &mut found);
        board.drops(|_| Bitboard::MAX, &mut found);
    }
    moves
}

/// The file for [`WEIGHTS`] log odds.
pub fn to_bytes(weights: &[f32]) -> Vec<u8> {
    let bytes = weights.iter().flat_map(|weight| ((weight * GRAIN).round() as i16).to_le_bytes());
    FORMAT.seal(&bytes.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(sfen: &str) -> Vec<(i32, String)> {
        let position = Position::from_sfen(sfen).unwrap();
        let weights = EMBEDDED.as_flattened().as_flattened();
        let mut moves = Vec::from_iter(quiet_moves(&position).into_iter().map(|(mv, numbers)| {
            let parts = numbers.map(|number| i32::from(weights[usize::from(number)]));
            (-parts.iter().sum::<i32>(), mv.to_move().to_usi())
        }));
        moves.sort();
        moves
    }

    #[test]
    fn a_plain_drop_scores_as_any_move_would() {
        let (mut position, mut random) = (Position::start(), fastrand::Rng::with_seed(4));
        let mut compared = 0;
        for _ in 0..200 {
            let board = Board::new(&position);
            let threats = board.threats();
            let scene =
                Scene::new(&board, &threats, board.cover(board.us ^ 1), position.last_move());
            let tactics = scene.plain_tactics();
            for (piece, squares) in board.droppable() {
                for to in each(squares & !scene.forcing_drops(piece)) {
                    let usual = scene.promise(crate::board::drop_move(piece, to));
                    assert_eq!(scene.plain_promise(piece, &tactics)(to), usual);
                    compared += 1;
                }
            }
            let Some(&mv) = random.choice(position.legal_moves().iter()) else { break };
            position.play(mv);
        }
        assert!(compared > 1000, "{compared}");
    }

    #[test]
    fn a_fork_comes_first_for_either_side() {
        let black = ranked("8k/9/3r1b3/9/9/9/9/9/K8 b N 1");
        let white = ranked("8k/9/9/9/9/9/3B1R3/9/K8 w n 1");
        assert_eq!([&black[0].1, &white[0].1], ["N*5e"; 2]);
        assert!(black.iter().map(|it| it.0).eq(white.iter().map(|it| it.0)));
    }
}
