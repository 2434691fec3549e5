//! The search's margins and weights. Values are in evaluation units, where a pawn is about 90;
//! an exchange that wins a pawn swings 180. History scores run to ±16,384.
//! Most were tuned together by self-play, as `docs/engine.md` tells.

use crate::value::Value;

pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: Value = 36;

pub const VICTIM_WEIGHT: i32 = 14;
pub const PROMOTION_ORDER: i32 = 1500;
/// The weight of a quiet move's learned ordering score beside its history score.
pub const PROMISE_WEIGHT: i32 = 25;
pub const CHECK_ORDER: i32 = 4604;
/// A capture is tried early if it loses no more than its order score over this.
pub const CAPTURE_TOLERANCE_DIVISOR: i32 = 36;
/// Up to this depth, no piece but a pawn is dropped where it is simply lost, unless it checks.
pub const LOST_DROP_DEPTH: i32 = 3;

pub const REVERSE_FUTILITY_DEPTH: i32 = 10;
pub const NULL_MOVE_DEPTH: i32 = 3;
/// From this depth a null move cutoff is verified by a real search, as it can hide a mate.
pub const NULL_VERIFICATION_DEPTH: i32 = 14;
/// A capture that beats beta by the margin, in a search this much shallower, cuts off.
pub const PROBCUT_REDUCTION: i32 = 4;
pub const PROBCUT_MARGIN: Value = 250;
/// Internal iterative reduction: from this depth, a node with no move in the table loses a ply.
pub const IIR_DEPTH: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 9;
pub const SINGULAR_DEPTH: i32 = 6;
/// A move this much better than singular is extended twice.
pub const DOUBLE_EXTENSION_MARGIN: Value = 40;
/// A safe check is extended only this near the leaves.
pub const CHECK_EXTENSION_DEPTH: i32 = 3;

pub const QUIESCENCE_FUTILITY: Value = 128;
/// After this many plies of quiescence, only recaptures are tried.
pub const RECAPTURES_AFTER: i32 = 5;

/// Late move reductions (LMR) are summed in units of which this many make a ply.
pub const PLY: i32 = 1024;
pub const LMR_CUT_NODE: i32 = 1208;
pub const LMR_NOT_IMPROVING: i32 = 1309;
pub const LMR_CUTOFF_COUNT: i32 = 1172;
/// For each 1,024 by which a quiet move's score falls short of the best one's.
pub const LMR_SHORTFALL: i32 = 35;
/// These two are taken off: at principal variation nodes, and for checks and captures.
pub const LMR_PV: i32 = 1900;
pub const LMR_FORCING: i32 = 250;
/// The history score that spares a move one ply of reduction.
pub const HISTORY_PER_PLY: i32 = 9194;
/// For a quiet move that beats alpha even when reduced.
pub const REDUCED_MOVE_BONUS: i32 = 1200;

pub fn reverse_futility_margin(depth: i32, improving: bool) -> Value {
    100 * depth - 82 * i32::from(improving) + 140
}

pub fn null_move_reduction(depth: i32, surplus: Value) -> i32 {
    (12 + depth) / 3 + (surplus / 322).min(3)
}

pub fn late_move_count(depth: i32, improving: bool) -> i32 {
    (10 + depth * depth * 3 / 8) / if improving { 1 } else { 2 } + 1
}

pub fn futility_margin(depth: i32) -> Value {
    188 + 138 * depth
}

/// The most that a move may lose in an exchange and still be searched.
pub fn see_margin(depth: i32, reduced_depth: i32, forcing: bool) -> Value {
    if forcing { 430 * depth } else { 50 * reduced_depth * reduced_depth }
}

pub fn history_floor(depth: i32) -> i32 {
    -8930 * depth
}

pub fn singular_margin(depth: i32) -> Value {
    5 * depth
}

pub fn history_bonus(depth: i32) -> i32 {
    (460 * depth - 65).min(2348)
}

pub fn history_malus(depth: i32) -> i32 {
    history_bonus(depth) * 3 / 4
}

/// For a quiet move that changed its mover's static evaluation by `gain`.
pub fn evaluation_bonus(gain: Value) -> i32 {
    (4 * gain + 300).clamp(-1000, 1000)
}

/// In parts of a ply, for a node whose evaluation is `deficit` below alpha.
pub fn deficit_reduction(deficit: Value) -> i32 {
    (deficit.clamp(-300, 900) - 150) * 350 / 256
}

/// In parts of a ply: it grows with the logarithms of the depth and of the move's place in line.
#[inline]
pub fn base_reduction(depth: i32, moves_tried: i32) -> i32 {
    1200 + logarithm(depth) * logarithm(moves_tried) * 92 / 1024
}

/// 64 times the natural logarithm scaled by 1.2, from whole numbers so that every machine agrees.
#[inline]
fn logarithm(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    let fraction = (number << 6 >> whole) - 64;
    (whole * 64 + fraction) * 53 / 64
}
