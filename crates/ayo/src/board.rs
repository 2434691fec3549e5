//! The packed board that the searches and the solver move on.
//!
//! A row is a `u64` with a byte for each pit, leftmost lowest. No pit holds more than 48 seeds, so
//! one addition sows a whole row, and the bytes' high bits are free to answer questions about it.

use crate::rules::{PITS, ROW, Rules, SEEDS};

const ONES: u64 = 0x0101_0101_0101;
const HIGH_BITS: u64 = ONES << 7;
/// Sets the high bit of each pit that has enough seeds to reach the other row.
const REACHING: u64 = HIGH_BITS - 0x0102_0304_0506;

/// The seeds on the board, as the player to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub own: u64,
    pub other: u64,
}

/// Some of a row's pits, as their bytes' high bits. Yields their places from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places(u64);

/// What sowing one pit adds to each row.
#[derive(Clone, Copy)]
struct Sowing {
    /// Wraps, so as to empty the pit as well.
    own: u64,
    other: u64,
    /// The other row's bytes up to the one that the last seed fell in; none if it fell at home.
    reach: u64,
}

/// By place and seeds. The sizes are powers of two so that masks can stand in for bounds checks.
static SOWINGS: [[Sowing; 64]; 8] = {
    let mut table = [[Sowing { own: 0, other: 0, reach: 0 }; 64]; 8];
    let mut entry = 0;
    while entry < ROW * SEEDS as usize {
        let (place, sown) = (entry / SEEDS as usize, entry % SEEDS as usize);
        let last = (place + 1 + sown % (PITS - 1)) % PITS;
        let mut sowing = table[place][sown];
        sowing.own = sowing.own.wrapping_sub(1 << (8 * place));
        if last < ROW {
            sowing.own = sowing.own.wrapping_add(1 << (8 * last));
            sowing.reach = 0;
        } else {
            sowing.other += 1 << (8 * (last - ROW));
            sowing.reach = (1 << (8 * (last - ROW + 1))) - 1;
        }
        table[place][sown + 1] = sowing;
        entry += 1;
    }
    table
};

impl Board {
    /// The mover's pits first. They must hold at most 48 seeds in all.
    pub fn new(pits: [u8; PITS]) -> Self {
        let pack = |row: &[u8]| row.iter().rev().fold(0, |row, &pit| row << 8 | u64::from(pit));
        Self { own: pack(&pits[..ROW]), other: pack(&pits[ROW..]) }
    }

    pub fn pits(self) -> [u8; PITS] {
        std::array::from_fn(|pit| at(if pit < ROW { self.own } else { self.other }, pit % ROW))
    }

    #[inline]
    pub fn flipped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline]
    pub fn seeds(self) -> i32 {
        total(self.own + self.other)
    }

    /// The mover's net seeds if each side keeps its row. That is also how a game without a move
    /// ends, since one row is then empty.
    #[inline]
    pub fn row_lead(self) -> i32 {
        total(self.own) - total(self.other)
    }

    /// How many more of the mover's pits have seeds than the opponent's.
    #[inline]
    pub fn occupied_lead(self) -> i32 {
        total(occupied(self.own) >> 7) - total(occupied(self.other) >> 7)
    }

    /// The mover's net seeds if this position is a repetition.
    #[inline]
    pub fn repetition_lead(self, rules: Rules) -> i32 {
        if rules == Rules::Awari { 0 } else { self.row_lead() }
    }

    #[inline]
    pub fn moves(self, rules: Rules) -> Places {
        let sowable =
            if self.other == 0 { (self.own + REACHING) & HIGH_BITS } else { occupied(self.own) };
        // A pit of three or more cannot be captured, and so rules out a grand slam.
        if rules == Rules::Abapa || (self.other + HIGH_BITS - 3 * ONES) & HIGH_BITS != 0 {
            return Places(sowable);
        }
        let sparing = Places(sowable).filter(|&place| {
            let (sown, taken) = self.sow(place);
            taken != sown.other
        });
        match sparing.fold(0, |bits, place| bits | 0x80 << (8 * place)) {
            0 => Places(sowable),
            sparing => Places(sparing),
        }
    }

    /// Its key in a hash table, with the mover's lead. `salt` keeps kinds of search apart.
    #[inline]
    pub fn key(self, lead: i32, salt: u64) -> u64 {
        let own = (self.own | (lead as u64) << 48) ^ 0x9e37_79b9_7f4a_7c15;
        let other = (self.other | salt << 48) ^ 0xd1b5_4a32_d192_ed03;
        let product = u128::from(own) * u128::from(other);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    /// The board as the next player sees it, and the seeds captured.
    #[inline]
    pub fn play(self, place: usize, rules: Rules) -> (Self, i32) {
        let (sown, taken) = self.sow(place);
        let taken = if taken == sown.other && rules == Rules::Abapa { 0 } else { taken };
        (Self { own: sown.other - taken, other: sown.own }, total(taken))
    }

    /// The board after sowing, and the run of twos and threes that ends at the last seed.
    #[inline]
    fn sow(self, place: usize) -> (Self, u64) {
        let sowing = &SOWINGS[place & 7][usize::from(at(self.own, place) & 63)];
        let sown =
            Self { own: self.own.wrapping_add(sowing.own), other: self.other + sowing.other };
        (sown, run(sown.other, sowing.reach))
    }

    /// Visits each board from which a legal move leads here without a capture.
    #[inline]
    pub fn quiet_predecessors(self, rules: Rules, mut visit: impl FnMut(Self)) {
        if self.own == 0 {
            return;
        }
        for place in Places(occupied(self.other) ^ HIGH_BITS) {
            for sowing in &SOWINGS[place & 7][1..=SEEDS as usize] {
                let own = self.other.wrapping_sub(sowing.own);
                let other = self.own.wrapping_sub(sowing.other);
                // A pit has run out of seeds to take back, and borrowed.
                if (own | other) & HIGH_BITS != 0 {
                    break;
                }
                let taken = run(self.own, sowing.reach);
                if taken == 0 || (taken == self.own && rules == Rules::Abapa) {
                    visit(Self { own, other });
                }
            }
        }
    }
}

impl Places {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, place: usize) -> bool {
        self.0 & 0x80 << (8 * place) != 0
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize / 8)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}

#[inline]
pub fn at(row: u64, place: usize) -> u8 {
    (row >> (8 * place)) as u8
}

/// A row in which each pit holds the sum of `row`'s pits up to and including it.
#[inline]
pub fn running_totals(row: u64) -> u64 {
    row.wrapping_mul(ONES)
}

#[inline]
pub fn total(row: u64) -> i32 {
    at(running_totals(row), ROW - 1).into()
}

#[inline]
fn occupied(row: u64) -> u64 {
    (row + HIGH_BITS - ONES) & HIGH_BITS
}

/// The pits of two or three at the top of `reach`, down to the first that is neither.
#[inline]
fn run(row: u64, reach: u64) -> u64 {
    let mut spared = occupied((row & !ONES) ^ (2 * ONES)) & reach;
    spared |= spared >> 8;
    spared |= spared >> 16;
    spared |= spared >> 32;
    row & reach & !((spared >> 7) * 0xff)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Heaps some seeds in one pit, so that laps and empty rows are common.
    pub fn random_board(random: &mut fastrand::Rng, seeds: u8) -> Board {
        let (mut pits, heap, share) = ([0; PITS], random.usize(..PITS), random.f32());
        for _ in 0..seeds {
            pits[if random.f32() < share { heap } else { random.usize(..PITS) }] += 1;
        }
        Board::new(pits)
    }

    /// The rules, seed by seed.
    fn slow_moves(before: [u8; PITS], rules: Rules) -> Vec<(usize, Board, i32)> {
        let (mut sparing, mut slams) = (Vec::new(), Vec::new());
        for place in (0..ROW).filter(|&place| before[place] > 0) {
            let (mut sown, mut last) = (before, place);
            while sown[place] > 0 {
                last = (last + 1) % PITS;
                sown[place] -= 1;
                sown[last] += 1;
            }
            let (mut after, mut taken) = (sown, 0);
            while last >= ROW && matches!(after[last], 2 | 3) {
                taken += i32::from(std::mem::take(&mut after[last]));
                last -= 1;
            }
            match (after[ROW..] == [0; ROW], taken, rules) {
                (false, ..) => sparing.push((place, Board::new(after).flipped(), taken)),
                (true, 0, _) => {}
                (true, _, Rules::Abapa) => sparing.push((place, Board::new(sown).flipped(), 0)),
                (true, ..) => slams.push((place, Board::new(after).flipped(), taken)),
            }
        }
        if sparing.is_empty() { slams } else { sparing }
    }

    #[test]
    fn moves_and_unmoves_agree_with_sowing_by_hand() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rules, seeds) in Rules::ALL.into_iter().cycle().zip((0..=48).cycle()).take(60_000) {
            let board = random_board(&mut random, seeds);
            let played = |place| (place, board.play(place, rules).0, board.play(place, rules).1);
            let moves: Vec<_> = board.moves(rules).map(played).collect();
            assert_eq!(moves, slow_moves(board.pits(), rules), "{:?}", board.pits());
            for (_, next, _) in moves.into_iter().filter(|(.., taken)| *taken == 0) {
                let mut found = 0;
                next.quiet_predecessors(rules, |earlier| {
                    found += usize::from(earlier == board);
                    assert!(earlier.moves(rules).any(|at| earlier.play(at, rules) == (next, 0)));
                });
                assert_eq!(found, 1);
            }
        }
    }
}
