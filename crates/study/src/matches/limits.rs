//! How much a player may think.

use std::time::Duration;

use serde::{Serialize, Serializer};
use usi::{Clock, Go};

/// One player's limits. Zero means none; at least one must be set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Limits {
    pub nodes: u64,
    /// A fixed time for each move.
    #[serde(serialize_with = "seconds")]
    pub movetime: Duration,
    /// The main time, for the whole game.
    #[serde(serialize_with = "seconds")]
    pub time: Duration,
    /// The time for each move once the main time has gone.
    #[serde(serialize_with = "seconds")]
    pub byoyomi: Duration,
    /// Added to the main time at the start of each move.
    #[serde(serialize_with = "seconds")]
    pub increment: Duration,
}

/// Both players' clocks during a game, by `Color::to_index`.
pub(super) struct Clocks {
    limits: [Limits; 2],
    left: [Duration; 2],
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::default() }
    }

    fn has_clock(&self) -> bool {
        !(self.time + self.byoyomi + self.increment).is_zero()
    }
}

impl Clocks {
    pub fn new(limits: [Limits; 2]) -> Self {
        Self { limits, left: limits.map(|limits| limits.time) }
    }

    pub fn go(&self, side: usize) -> Go {
        let own = self.limits[side];
        let increment = self.limits.map(|limits| limits.increment);
        Go {
            clock: own.has_clock().then_some(Clock {
                time: self.left,
                increment: if own.byoyomi.is_zero() { increment } else { [own.increment; 2] },
                byoyomi: own.byoyomi,
            }),
            movetime: Some(own.movetime).filter(|time| !time.is_zero()),
            nodes: Some(own.nodes).filter(|&nodes| nodes > 0),
            ..Go::default()
        }
    }

    pub fn charge(&mut self, side: usize, spent: Duration) {
        self.left[side] = (self.left[side] + self.limits[side].increment).saturating_sub(spent);
    }
}

pub(super) fn seconds<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(time.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_accumulates_and_byoyomi_does_not() {
        let ms = Duration::from_millis;
        let mut clocks = Clocks::new([
            Limits { time: ms(1000), increment: ms(100), ..Limits::default() },
            Limits { time: ms(1000), byoyomi: ms(300), ..Limits::default() },
        ]);
        clocks.charge(0, ms(40));
        clocks.charge(1, ms(1200));
        assert_eq!(clocks.go(0).to_string(), "go btime 1060 wtime 0 binc 100 winc 0");
        assert_eq!(clocks.go(1).to_string(), "go btime 1060 wtime 0 byoyomi 300");
        assert_eq!(clocks.go(0).time_allowed(shogi::Color::Black), Some(ms(1160)));
        assert_eq!(clocks.go(1).time_allowed(shogi::Color::White), Some(ms(300)));
    }
}
