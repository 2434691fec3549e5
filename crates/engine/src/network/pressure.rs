//! Which squares each side attacks, and the rows of our network that tell of it.
//!
//! A network could work this out from the pieces alone, but only from far more games than we have.

use super::Snapshot;
use super::features::{KIND, KING, Picked, View};
use shogi::bitboards::{self, ALL, Bitboard, PAWN, WHITE, attacks, each, table};

/// A square's contest: the viewer attacks it with no piece, one or more, and so does the opponent.
const CONTESTS: usize = 9;
/// The squares within two steps of the viewer's king, each empty or held by either side.
const SURROUNDINGS: usize = 25 * 3 * CONTESTS;
/// The viewer's pieces that are attacked or undefended, by kind and rank.
const EXPOSURES: usize = KING * 9 * CONTESTS;
/// A bishop, rook, horse or dragon, with up to 20 safe squares to move to.
const MOBILITIES: usize = 4 * 21;
pub const PRESSURE_ROWS: usize = SURROUNDINGS + EXPOSURES + MOBILITIES;

const MAJORS: usize = 4;
const FIRST_MAJOR_KIND: usize = 5;

static SURROUNDING: [Bitboard; 81] = table!(0; 81; |king| {
    let (mut squares, mut square) = (0, 0usize);
    while square < 81 {
        let is_near = (square / 9).abs_diff(king / 9) <= 2 && (square % 9).abs_diff(king % 9) <= 2;
        squares |= (is_near as Bitboard) << square;
        square += 1;
    }
    squares
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pressure {
    /// By side: the squares that it attacks at least once, and at least twice.
    once: [Bitboard; 2],
    twice: [Bitboard; 2],
    /// By side: one more than each major piece's row among the mobilities, or zero.
    mobility: [[u8; MAJORS]; 2],
    pieces: [Bitboard; 2],
}

impl Pressure {
    pub(super) fn of(snapshot: &Snapshot) -> Self {
        let (mut pieces, mut pawns, mut majors) = ([0; 2], 0, 0);
        for (square, piece) in snapshot.0[..81].iter().map(|&piece| usize::from(piece)).enumerate()
        {
            let when = |condition: bool| if condition { bitboards::bit(square) } else { 0 };
            pieces[piece / WHITE % 2] |= when(piece != 0);
            pawns |= when(piece % WHITE == PAWN);
            majors |= when(matches!(piece % 8, bitboards::BISHOP | bitboards::ROOK));
        }
        Self::new(snapshot, pieces, pawns, majors)
    }

    /// From each side's pieces, and the pawns and the major pieces of both.
    #[inline(always)]
    pub(crate) fn new(
        snapshot: &Snapshot,
        pieces: [Bitboard; 2],
        pawns: Bitboard,
        majors: Bitboard,
    ) -> Self {
        let occupied = pieces[0] | pieces[1];
        let piece_on = |square: usize| usize::from(snapshot.0[square]) % 32;
        let mut once = [(pawns & pieces[0]) >> 1, (pawns & pieces[1]) << 1 & ALL];
        let mut twice = [0; 2];
        for side in 0..2 {
            for square in each(pieces[side] & !pawns & !majors) {
                let reach = attacks(piece_on(square), square, occupied);
                twice[side] |= once[side] & reach;
                once[side] |= reach;
            }
        }
        let mut found = [(0, 0); MAJORS];
        for (place, square) in found.iter_mut().zip(each(majors)) {
            let (piece, side) = (piece_on(square), piece_on(square) / WHITE);
            *place = (piece, attacks(piece, square, occupied));
            twice[side] |= once[side] & place.1;
            once[side] |= place.1;
        }
        let (mut mobility, mut counts) = ([[0; MAJORS]; 2], [0; 2]);
        for (piece, reach) in found.into_iter().take_while(|&(piece, _)| piece != 0) {
            let (side, kind) = (piece / WHITE % 2, KIND[piece % WHITE] - FIRST_MAJOR_KIND as u8);
            let safe = reach & !pieces[side] & !once[side ^ 1];
            mobility[side][counts[side] % MAJORS] = 1 + 21 * kind + safe.count_ones() as u8;
            counts[side] += 1;
        }
        Self { once, twice, mobility, pieces }
    }

    /// Three times the opponent's attackers of a square, plus the viewer's, each counted up to two.
    #[inline(always)]
    fn contest(&self, side: usize, square: usize) -> usize {
        let has = |squares: Bitboard| usize::from(squares & bitboards::bit(square) != 0);
        let count = |side: usize| has(self.once[side % 2]) + has(self.twice[side % 2]);
        3 * count(side ^ 1) + count(side)
    }
}

/// A position as the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub snapshot: &'a Snapshot,
    pub pressure: &'a Pressure,
}

impl View {
    /// Picks the rows, counted from `first`, that lead from `old` to `new`. Their pieces differ
    /// only on the squares that `moved` marks.
    #[inline(always)]
    pub(super) fn pressure_changes(
        self,
        first: usize,
        moved: Bitboard,
        [old, new]: [Sight<'_>; 2],
        [removed, added]: [&mut Picked; 2],
    ) {
        let (side, was, is) = (self.side % 2, old.pressure, new.pressure);
        let differing =
            |side: usize| was.once[side] ^ is.once[side] | was.twice[side] ^ is.twice[side];
        let changed = (moved | differing(0) | differing(1)) & ALL;
        for square in each(changed & SURROUNDING[self.turned(self.king)]) {
            self.pick_surrounding(first, square, old, removed);
            self.pick_surrounding(first, square, new, added);
        }
        for square in each(changed & (was.pieces[side] | is.pieces[side])) {
            self.pick_exposure(first + SURROUNDINGS, square, old, removed);
            self.pick_exposure(first + SURROUNDINGS, square, new, added);
        }
        for (had, has) in was.mobility[side].into_iter().zip(is.mobility[side]) {
            let row = |number: u8| first + SURROUNDINGS + EXPOSURES + usize::from(number) - 1;
            removed.push(row(had), (had != has) & (had != 0));
            added.push(row(has), (had != has) & (has != 0));
        }
    }

    #[inline(always)]
    fn pick_surrounding(self, first: usize, square: usize, sight: Sight<'_>, picked: &mut Picked) {
        let (king_file, king_rank) = self.mirrored(self.king);
        let (file, rank) = self.mirrored(self.turned(square));
        let offset = (file + 2 - king_file) * 5 + rank + 2 - king_rank;
        let piece = usize::from(sight.snapshot.0[square]);
        let holder = usize::from(piece != 0) * (1 + ((piece / WHITE) ^ self.side));
        let contest = sight.pressure.contest(self.side, square);
        picked.push(first + (offset * 3 + holder) * CONTESTS + contest, contest != 0);
    }

    #[inline(always)]
    fn pick_exposure(self, first: usize, square: usize, sight: Sight<'_>, picked: &mut Picked) {
        let piece = usize::from(sight.snapshot.0[square]);
        let kind = usize::from(KIND[piece % WHITE]);
        let is_ours = (piece != 0) & (piece / WHITE == self.side) & (kind != KING);
        let contest = sight.pressure.contest(self.side, square);
        let is_safe = (contest == 1) | (contest == 2);
        let row = (kind * 9 + self.mirrored(self.turned(square)).1) * CONTESTS + contest;
        picked.push(first + row, is_ours & !is_safe);
    }
}

#[cfg(test)]
mod tests {
    use shogi::Position;

    use super::*;
    use crate::board::Board;

    #[test]
    fn contests_count_the_attackers_of_each_square() {
        let (mut position, mut random) = (Position::start(), fastrand::Rng::with_seed(4));
        for _ in 0..150 {
            let board = Board::new(&position);
            let pressure = board.pressure();
            assert_eq!(pressure, Pressure::of(&board.snapshot));
            for square in 0..81 {
                let attackers = |side: usize| {
                    let reaches = |&from: &usize| {
                        attacks(board.piece_on(from), from, board.occupied()) >> square & 1 == 1
                    };
                    each(board.sides[side]).filter(reaches).count().min(2)
                };
                assert_eq!(pressure.contest(0, square), 3 * attackers(1) + attackers(0));
            }
            let Some(&mv) = random.choice(position.legal_moves().iter()) else { break };
            position.play(mv);
        }
    }

    #[test]
    fn a_rook_at_the_start_has_six_safe_squares_and_a_bishop_none() {
        let mut black = Pressure::of(&Snapshot::of(&Position::start())).mobility[0];
        black.sort_unstable();
        assert_eq!(black, [0, 0, 1, 1 + 2 * 21 + 6]);
    }
}
