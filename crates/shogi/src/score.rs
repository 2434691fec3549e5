//! An engine's score, and the win rate that it stands for.

use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// The mover's advantage, where a pawn is about 100; or a forced mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score(i32);

/// A chance of winning, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
pub struct WinRate(f64);

impl Score {
    pub const DRAW: Self = Self(0);
    /// The largest score that is not a mate. Other engines give it to a position that is the same
    /// but for more pieces in hand.
    pub const MAX_POINTS: i32 = 31_111;
    const MATE: i32 = 40_000;
    const LONGEST_MATE: u32 = 8_000;

    pub fn from_points(points: i32) -> Self {
        Self(points.clamp(-Self::MAX_POINTS, Self::MAX_POINTS))
    }

    /// The mover wins in `plies` moves.
    pub fn mate_in(plies: u32) -> Self {
        Self(Self::MATE - plies.min(Self::LONGEST_MATE) as i32)
    }

    /// The mover loses in `plies` moves.
    pub fn mated_in(plies: u32) -> Self {
        -Self::mate_in(plies)
    }

    /// The mover is mated, but in how many moves is not known.
    pub fn mated_eventually() -> Self {
        Self::mated_in(Self::LONGEST_MATE)
    }

    /// The score whose win rate is nearest to `rate`.
    pub fn from_win_rate(rate: f64) -> Self {
        Self::from_points((WinRate::SCALE * (rate / (1.0 - rate)).ln()).round() as i32)
    }

    /// The points, with a mate counted as ±31,112 as in Mizuta, Kinebuchi and Ito (2025).
    pub fn points(self) -> i32 {
        self.0.clamp(-Self::MAX_POINTS - 1, Self::MAX_POINTS + 1)
    }

    /// The number of moves to mate, if there is one. The sign of [`Score::points`] says whose.
    pub fn mate_plies(self) -> Option<u32> {
        (self.0.abs() > Self::MAX_POINTS).then(|| (Self::MATE - self.0.abs()) as u32)
    }

    /// The score of the move that led here, for the player who made it.
    pub fn before_move(self) -> Self {
        match self.mate_plies() {
            Some(plies) if self.0 > 0 => Self::mated_in(plies + 1),
            Some(plies) => Self::mate_in(plies + 1),
            None => -self,
        }
    }

    pub fn win_rate(self) -> WinRate {
        WinRate(1.0 / (1.0 + (-f64::from(self.points()) / WinRate::SCALE).exp()))
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl WinRate {
    /// The Ponanza constant: this many points multiply the odds of winning by e.
    pub const SCALE: f64 = 600.0;

    pub fn fraction(self) -> f64 {
        self.0
    }

    /// The opponent's chance.
    pub fn flipped(self) -> Self {
        Self(1.0 - self.0)
    }

    /// How much falling to `after` loses. A gain loses nothing.
    pub fn loss_to(self, after: Self) -> f64 {
        (self.0 - after.0).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_win_rate_is_the_papers() {
        assert_eq!(Score::DRAW.win_rate().fraction(), 0.5);
        assert!((Score::from_points(600).win_rate().fraction() - 0.7311).abs() < 1e-4);
        assert_eq!(Score::mated_in(4).points(), -31_112);
    }

    #[test]
    fn a_quicker_mate_is_better_and_beats_any_points() {
        assert!(Score::mate_in(1) > Score::mate_in(3));
        assert!(Score::mate_in(u32::MAX) > Score::from_points(i32::MAX));
        assert_eq!(Score::mated_in(2).before_move(), Score::mate_in(3));
    }
}
