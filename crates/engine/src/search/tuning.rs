//! The search's margins and weights. Values are in evaluation units, where a pawn is about 90;
//! an exchange that wins a pawn swings 180. History scores run to ±16,384.

use crate::value::Value;

pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: Value = 30;

pub const VICTIM_WEIGHT: i32 = 8;
pub const PROMOTION_ORDER: i32 = 1500;
pub const CHECK_ORDER: i32 = 8000;
/// A quiet move to an attacked square loses this many times the piece's value in order.
pub const RISK_WEIGHT: i32 = 6;
/// Up to this depth, only pawns and checks go quietly to attacked squares.
pub const TIMID_DEPTH: i32 = 2;
/// A capture is tried early if it loses no more than its order score over this.
pub const CAPTURE_TOLERANCE_DIVISOR: i32 = 48;

/// What handing over the turn costs the evaluation, whatever the move.
pub const TEMPO_SWING: Value = 60;
/// The history that a move earns for each unit that it adds to the evaluation.
pub const GAIN_BONUS: i32 = 8;

pub const REVERSE_FUTILITY_DEPTH: i32 = 10;
pub const NULL_MOVE_DEPTH: i32 = 3;
/// From here a null move's verdict is checked by a real search, as it can hide a mate.
pub const NULL_CHECK_DEPTH: i32 = 14;
/// From here a node with no remembered move is searched a ply less deep.
pub const UNGUIDED_DEPTH: i32 = 4;
pub const FUTILITY_DEPTH: i32 = 9;
pub const SINGULAR_DEPTH: i32 = 6;
/// A move this much better than singular is extended twice.
pub const DOUBLE_EXTENSION_MARGIN: Value = 40;
/// A safe check is extended only when one side is this far ahead, and mates are near.
pub const CHECK_EXTENSION_LEAD: Value = 500;

pub const QUIESCENCE_FUTILITY: Value = 200;
/// After this many plies of quiescence, only recaptures are tried.
pub const RECAPTURES_AFTER: i32 = 5;

/// Reductions are summed in this many parts of a ply.
pub const PLY: i32 = 1024;
pub const REDUCE_EXPECTED_CUT: i32 = 1600;
pub const REDUCE_NOT_IMPROVING: i32 = 600;
pub const REDUCE_AFTER_CUTS: i32 = 800;
pub const SPARE_PRINCIPAL: i32 = 1024;
pub const SPARE_FORCING: i32 = 900;
/// The history score that spares a move one ply of reduction.
pub const HISTORY_PER_PLY: i32 = 8000;

pub fn reverse_futility_margin(depth: i32, improving: bool) -> Value {
    110 * depth - 70 * i32::from(improving) + 20
}

pub fn null_move_reduction(depth: i32, surplus: Value) -> i32 {
    4 + depth / 3 + (surplus / 250).min(3)
}

pub fn late_move_count(depth: i32, improving: bool) -> i32 {
    (4 + depth * depth) / if improving { 1 } else { 2 } + 1
}

pub fn futility_margin(depth: i32) -> Value {
    130 + 130 * depth
}

/// The most that a move may lose in an exchange and still be searched.
pub fn exchange_margin(depth: i32, reduced_depth: i32, forcing: bool) -> Value {
    if forcing { 220 * depth } else { 30 * reduced_depth * reduced_depth }
}

pub fn history_floor(depth: i32) -> i32 {
    -3500 * depth
}

pub fn singular_margin(depth: i32) -> Value {
    3 * depth
}

pub fn history_bonus(depth: i32) -> i32 {
    (220 * depth - 60).min(2200)
}

/// In parts of a ply: it grows with the logarithms of the depth and of the move's place in line.
#[inline]
pub fn base_reduction(depth: i32, moves_tried: i32) -> i32 {
    700 + logarithm(depth) * logarithm(moves_tried) * 5 / 64
}

/// 64 times the natural logarithm scaled by 1.2, from whole numbers so that every machine agrees.
#[inline]
fn logarithm(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    let fraction = (number << 6 >> whole) - 64;
    (whole * 64 + fraction) * 53 / 64
}
