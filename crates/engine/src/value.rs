//! The search's own scale, which fits a table entry's 16 bits.

use shogi::Score;

/// The mover's advantage in the evaluation's units, or a mate counted from the root.
pub type Value = i32;

/// The deepest that a search goes.
pub const MAX_HEIGHT: usize = 128;

pub const DRAW: Value = 0;
/// No evaluation goes beyond this.
pub const MAX_EVALUATION: Value = 26_000;
/// A repetition that one side cannot keep up: it is giving perpetual check, or losing pieces.
pub const WON_REPETITION: Value = 28_000;
const MATE: Value = 32_000;
const SLOWEST_MATE: Value = MATE - 1000;
pub const INFINITE: Value = MATE + 1;
/// Stands for the evaluation of a position in check, which has none.
pub const UNKNOWN: Value = MATE + 2;

pub const fn mate_at(height: usize) -> Value {
    MATE - height as Value
}

pub const fn is_win(value: Value) -> bool {
    value > MAX_EVALUATION
}

pub const fn is_loss(value: Value) -> bool {
    value < -MAX_EVALUATION
}

pub const fn is_decided(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

pub const fn mate_plies(value: Value) -> Option<u32> {
    if value.abs() >= SLOWEST_MATE { Some((MATE - value.abs()) as u32) } else { None }
}

/// Counts a mate from a node `plies` further down: the table's mates count from their own node.
pub const fn rebased(value: Value, plies: i32) -> Value {
    if value.abs() >= SLOWEST_MATE && value != UNKNOWN {
        value + value.signum() * plies
    } else {
        value
    }
}

/// `scale` is the evaluation's number of points to the unit.
pub fn to_score(value: Value, scale: f32) -> Score {
    match mate_plies(value) {
        Some(plies) if value > 0 => Score::mate_in(plies),
        Some(plies) => Score::mated_in(plies),
        None => Score::from_points((value as f32 * scale).round() as i32),
    }
}
