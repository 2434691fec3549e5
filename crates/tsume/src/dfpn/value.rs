//! What is known about a position.

use crate::board::Hand;

/// The proof number of a position that has no mate, and the reverse.
pub const INFINITE: u32 = u32::MAX / 4;

/// A number of plies. It is -1 for an interposition that is captured without being counted.
pub type Plies = i16;
/// The length of a mate that does not exist.
pub const NEVER: Plies = Plies::MAX;
/// The plies left to a search that has no bound.
pub const UNBOUNDED: Plies = NEVER - 1;

/// The ancestors that a refutation returns to, as a range of depths. It holds only while they are
/// on the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loops {
    pub first: u16,
    pub last: u16,
}

impl Loops {
    pub const NONE: Self = Self { first: u16::MAX, last: 0 };

    pub fn and(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// As the node at `depth` passes it up: a return to that node is no longer a condition.
    pub fn above(self, depth: u16) -> Self {
        if self.first >= depth {
            Self::NONE
        } else {
            Self { last: self.last.min(depth - 1), ..self }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// The proof and the disproof number: by side, the work left before that side has won.
    pub numbers: [u32; 2],
    /// Once settled, what the winner needs in hand: the proof or disproof pieces.
    pub needs: Hand,
    /// Once settled, a mate's greatest length, or the least that any mate could have.
    pub plies: Plies,
    pub loops: Loops,
    /// Whether the ban on mating by a pawn drop was met below here.
    pub pawn_mate: bool,
}

impl Value {
    #[inline]
    pub fn open(numbers: [u32; 2]) -> Self {
        Self { numbers, needs: Hand::EMPTY, plies: 0, loops: Loops::NONE, pawn_mate: false }
    }

    #[inline]
    pub fn won(side: usize, needs: Hand, plies: Plies) -> Self {
        let numbers = if side == 0 { [0, INFINITE] } else { [INFINITE, 0] };
        Self { needs, plies, ..Self::open(numbers) }
    }

    #[inline]
    pub fn is_won_by(&self, side: usize) -> bool {
        self.numbers[side] == 0
    }

    #[inline]
    pub fn is_mate(&self) -> bool {
        self.is_won_by(0)
    }

    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_won_by(0) || self.is_won_by(1)
    }
}
