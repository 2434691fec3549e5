//! Pieces in hand, packed so that all seven kinds are compared at once.

use super::piece::{self, Piece};

/// A count for each kind, each with a spare bit above it that catches borrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u32);

/// One piece of each kind, by `piece::captured`. An empty square adds nothing.
const ONE: [u32; 8] = [0, 1 << 24, 1, 1 << 4, 1 << 8, 1 << 12, 1 << 16, 1 << 20];
const PAWN_SPARE: u32 = 1 << 29;
const OTHER_SPARES: u32 = 0x88_8888;
const SPARES: u32 = PAWN_SPARE | OTHER_SPARES;
const COUNTS: u32 = counts_below(SPARES);

/// The bits of the counts whose spare bits are given.
const fn counts_below(spares: u32) -> u32 {
    spares - ((spares & OTHER_SPARES) >> 3 | (spares & PAWN_SPARE) >> 5)
}

impl Hand {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn count(self, kind: Piece) -> u32 {
        let mask = if kind == piece::PAWN { 31 } else { 7 };
        self.0 >> ONE[kind as usize % 8].trailing_zeros() & mask
    }

    #[inline]
    pub fn has(self, kind: Piece) -> bool {
        const MASKS: [u32; 8] = [0, 31 << 24, 7, 7 << 4, 7 << 8, 7 << 12, 7 << 16, 7 << 20];
        self.0 & MASKS[kind as usize % 8] != 0
    }

    pub fn total(self) -> u32 {
        piece::HELD.into_iter().map(|kind| self.count(kind)).sum()
    }

    /// With `piece` added, as a capture adds it.
    #[inline]
    pub fn with(self, piece: Piece) -> Self {
        Self(self.0 + ONE[piece::captured(piece) as usize])
    }

    /// With one such piece less, if there is one.
    #[inline]
    pub fn without(self, piece: Piece) -> Self {
        let kind = piece::captured(piece);
        if self.has(kind) { Self(self.0 - ONE[kind as usize]) } else { self }
    }

    /// Whether this has at least as many of every kind.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0) & SPARES == 0
    }

    /// The greater count of each kind.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let ours = counts_below(((self.0 | SPARES) - other.0) & SPARES);
        Self(self.0 & ours | other.0 & !ours)
    }

    /// Only the kinds of which `other` has none.
    #[inline]
    pub fn monopolies(self, other: Self) -> Self {
        Self(self.0 & !counts_below((other.0 + COUNTS) & SPARES))
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_arithmetic_agrees_with_counting() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = || {
            let counts = [18, 4, 4, 4, 4, 2, 2].map(|most| rng.u32(..=most) * rng.u32(..2));
            let pieces = piece::HELD.into_iter().zip(counts);
            pieces
                .flat_map(|(kind, count)| (0..count).map(move |_| kind))
                .fold(Hand::EMPTY, Hand::with)
        };
        for _ in 0..2000 {
            let (a, b) = (random(), random());
            assert_eq!(a.covers(b), piece::HELD.iter().all(|&kind| a.count(kind) >= b.count(kind)));
            for kind in piece::HELD {
                assert_eq!(a.union(b).count(kind), a.count(kind).max(b.count(kind)));
                assert_eq!(
                    a.monopolies(b).count(kind),
                    if b.has(kind) { 0 } else { a.count(kind) }
                );
                assert_eq!(a.without(kind).count(kind), a.count(kind).saturating_sub(1));
            }
        }
    }
}
