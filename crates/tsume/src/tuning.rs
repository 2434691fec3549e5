//! The tuned constants of both solvers, set on generated problems.

/// Beyond the largest, no child adds more than this to a disproof number, or to a proof number.
pub const DISPROOF_CAP: u32 = 16;
pub const PROOF_CAP: u32 = 40;
/// A child is searched until its number passes the second best by this share. Among checks, a wide
/// margin lets the search chase a king that always looks about to be mated.
pub const CHECK_MARGIN: f32 = 0.2;
pub const DEFENCE_MARGIN: f32 = 1.0;
/// Puts off declining a promotion that failed for some reason other than the pawn-drop ban.
pub const UNPROMOTED_HANDICAP: u16 = 200;
/// A first proof or disproof number is a base, plus a slope for each nat of surprise.
pub const PROOF_BASE: f32 = 4.0;
pub const PROOF_SLOPE: f32 = 8.0;
pub const DISPROOF_BASE: f32 = 2.0;
pub const DISPROOF_SLOPE: f32 = 6.0;

/// The paper's `pw`: what one missing feature weighs against the king's danger.
pub const PATTERN_WEIGHT: u32 = 8;
/// Added to a leaf for each ply above it, or an endless chase that looks well would never be left.
pub const PLY_COST: u32 = 2;
/// The danger at which the position evaluation adds nothing to a leaf's value.
pub const PAR_DANGER: i32 = 40;
