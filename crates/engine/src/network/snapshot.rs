//! A position as 96 bytes, which a vector unit compares with another in a few steps.

use shogi::{Color, HandPiece, Position, Square};

/// Where the hands start: Black's seven counts, then White's.
pub const HANDS: usize = 81;
/// How many pieces a handicap or a problem leaves out, kings aside.
pub const ABSENT: usize = 95;
pub const LENGTH: usize = 96;

/// The piece on each square, the counts in hand by piece type, and the count absent. All zero picks
/// no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot(pub(crate) [u8; LENGTH]);

impl Snapshot {
    pub(super) const EMPTY: Self = Self([0; LENGTH]);

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut bytes = [0; LENGTH];
        for (square, byte) in bytes[..HANDS].iter_mut().enumerate() {
            *byte = position.piece_on(Square::from_index(square)).to_index() as u8;
        }
        for side in [Color::Black, Color::White] {
            let hand = position.hand(side);
            for piece in 0..7 {
                bytes[HANDS + 7 * side.to_index() + piece] =
                    hand.count(HandPiece::new(piece as i8)) as u8;
            }
        }
        let placed = bytes[..HANDS].iter().filter(|&&piece| piece % 8 != 0).count() as u8;
        bytes[ABSENT] = 38u8.saturating_sub(placed + bytes[HANDS..].iter().sum::<u8>());
        Self(bytes)
    }
}
