//! The paper's nine-part evaluation of the king's danger. It gives no weights, so these are ours.

use crate::board::geometry::{self, Bitboard, bit, each, steps};
use crate::board::piece::{self, ATTACKER, DEFENDER};
use crate::patterns::Facts;

const ESCAPE_ROUTE: i32 = -1;
const KING_MOBILITY: i32 = -4;
const THICKNESS: i32 = -1;
/// Each pair is for the attacker and for the defender.
const PRIMARY: [i32; 2] = [2, -1];
const SECONDARY: [i32; 2] = [1, -1];
const INDIRECT_PRIMARY: i32 = 2;
const INDIRECT_SECONDARY: i32 = 1;
/// Added for each attacker that stands in another's way.
const BLOCKED: i32 = -1;
/// For a piece in hand, in the order of `piece::HELD`, and for any on the board near the king.
const MATERIAL_IN_HAND: [i32; 7] = [1, 3, 3, 5, 7, 6, 8];
const MATERIAL_ON_BOARD: i32 = 3;
/// More of one kind in hand than this add nothing.
const USEFUL_OF_A_KIND: u32 = 2;

/// High when the king is in danger.
pub fn danger(facts: &Facts) -> i32 {
    let board = facts.board();
    let count = |squares: Bitboard| squares.count_ones() as i32;
    let around =
        |squares: Bitboard| each(squares).fold(0, |all, square| all | steps(piece::KING, square));
    let primary = around(bit(board.king()));
    let secondary = around(primary) & !primary & !bit(board.king());
    let (zone, own) = (primary | secondary, board.pieces(ATTACKER));
    let flights = primary & facts.open();
    let lines = each(board.sliders() & own)
        .fold(0, |all, from| all | geometry::attacks(board.at(from), from, 0));
    let indirect = lines & !facts.covered[ATTACKER];
    let cover = |ring, weights: [i32; 2]| {
        weights[ATTACKER] * count(ring & facts.covered[ATTACKER])
            + weights[DEFENDER] * count(ring & facts.covered[DEFENDER])
    };
    let held = |(kind, worth): (_, i32)| {
        worth * board.hands()[ATTACKER].count(kind).min(USEFUL_OF_A_KIND) as i32
    };
    ESCAPE_ROUTE * count(around(flights) & secondary & facts.open())
        + KING_MOBILITY * count(flights)
        + THICKNESS * count(zone & board.pieces(DEFENDER))
        + cover(primary, PRIMARY)
        + cover(secondary, SECONDARY)
        + INDIRECT_PRIMARY * count(indirect & primary)
        + INDIRECT_SECONDARY * count(indirect & secondary)
        + BLOCKED * count(zone & own & facts.covered[ATTACKER])
        + piece::HELD.into_iter().zip(MATERIAL_IN_HAND).map(held).sum::<i32>()
        + MATERIAL_ON_BOARD * count(zone & own)
}
