//! How long to think about one move.

use std::time::Duration;

use crate::{Clock, Limits};

/// The main time is spread as if this many of our own moves were left, at the start and at least.
const MOVES_AT_START: u32 = 60;
const FEWEST_MOVES_LEFT: u32 = 20;
/// A hard move may take this many times the usual share, and this part of the main time.
const MOST_SHARES: u32 = 5;
const LARGEST_PART: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What an ordinary move deserves. `None` where time saved would be lost, as in byoyomi.
    pub usual: Option<Duration>,
    pub most: Duration,
}

impl Allowance {
    /// `ply` is the number of the move to be played.
    pub fn new(limits: &Limits, ply: u16) -> Option<Self> {
        let fixed =
            limits.move_time.map(|time| Self { usual: None, most: less(time, limits.overhead) });
        let clocked = limits.clock.map(|clock| Self::from_clock(clock, limits.overhead, ply));
        fixed.into_iter().chain(clocked).min_by_key(|allowance| allowance.most)
    }

    fn from_clock(clock: Clock, overhead: Duration, ply: u16) -> Self {
        // A year is as good as for ever, and keeps the sums below from overflowing.
        let sane = |time: Duration| time.min(Duration::from_secs(365 * 24 * 3600));
        let [remaining, increment, byoyomi] =
            [clock.remaining, clock.increment, clock.byoyomi].map(sane);
        let all = less(remaining + increment + byoyomi, overhead);
        if remaining <= byoyomi && increment.is_zero() {
            return Self { usual: None, most: all };
        }
        let moves_left = MOVES_AT_START.saturating_sub(u32::from(ply) / 2).max(FEWEST_MOVES_LEFT);
        let share = less(remaining / moves_left + increment, overhead);
        let most = (share * MOST_SHARES).min(remaining.mul_f64(LARGEST_PART) + increment) + byoyomi;
        Self { usual: Some((share + byoyomi).min(most)), most: most.min(all) }
    }
}

/// Takes off the overhead, but leaves a little of a very short time to think in.
fn less(time: Duration, overhead: Duration) -> Duration {
    time.saturating_sub(overhead).max(time / 4)
}

/// The part of the usual time after which no new depth is begun: less when the best move has stood
/// for several depths, more when its value is falling.
pub fn patience(steady_depths: u32, fall: i32) -> f64 {
    let steadiness = 1.1 - 0.1 * f64::from(steady_depths.min(6));
    steadiness * (1.0 + f64::from(fall.clamp(-50, 200)) / 250.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(remaining: u64, increment: u64, byoyomi: u64) -> Allowance {
        let [remaining, increment, byoyomi] =
            [remaining, increment, byoyomi].map(Duration::from_millis);
        let clock = Some(Clock { remaining, increment, byoyomi });
        let overhead = Duration::from_millis(20);
        Allowance::new(&Limits { clock, overhead, ..Limits::default() }, 40).unwrap()
    }

    #[test]
    fn byoyomi_is_used_whole() {
        let most = Duration::from_millis(980);
        assert_eq!(allowance(0, 0, 1000), Allowance { usual: None, most });
    }

    #[test]
    fn an_increment_is_spent_even_with_no_main_time() {
        assert_eq!(allowance(0, 1000, 0).most, Duration::from_millis(980));
    }

    #[test]
    fn no_clock_is_overdrawn() {
        for remaining in [1, 30, 500, 60_000, u64::MAX / 2] {
            for (increment, byoyomi) in [(0, 0), (10_000, 0), (0, 100), (0, 30_000)] {
                let most = allowance(remaining, increment, byoyomi).most;
                assert!(most < Duration::from_millis(remaining + increment + byoyomi));
            }
        }
    }
}
