//! What a search is asked, and how another thread steers it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use shogi::Move;

use crate::{Bias, EnteringKingRule};

/// A search ends at the first limit that it meets, though never before it has a move.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// Time lost between the engine and the clock. It comes off `clock` and `move_time`.
    pub overhead: Duration,
    /// Return only after [`Signals::stop`].
    pub infinite: bool,
    /// Return only after [`Signals::stop`] or [`Signals::ponder_hit`], which starts the clock.
    pub ponder: bool,
    /// How many of the best moves to score. Zero is taken as one.
    pub lines: usize,
    /// If not empty, the only moves to consider. Each must be legal.
    pub only: Vec<Move>,
    pub bias: Option<Bias>,
    pub entering_king: EnteringKingRule,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    /// In USI it is credited before the move, and `remaining` does not yet include it.
    pub increment: Duration,
    pub byoyomi: Duration,
}

/// Steers one search. Its time counts from when this is made.
#[derive(Debug)]
pub struct Signals {
    /// `None` for a search that never reads the clock.
    made: Option<Instant>,
    stopped: AtomicBool,
    hit: OnceLock<Instant>,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

impl Default for Signals {
    fn default() -> Self {
        Self { made: Some(Instant::now()), ..Self::untimed() }
    }
}

impl Signals {
    /// For a search that only nodes limit, which can then run where there is no clock.
    pub(crate) fn untimed() -> Self {
        Self { made: None, stopped: AtomicBool::new(false), hit: OnceLock::new() }
    }
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// The opponent has played the move pondered on.
    pub fn ponder_hit(&self) {
        self.hit.get_or_init(Instant::now);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.made.map_or(Duration::ZERO, |made| made.elapsed())
    }

    /// The time used on our own clock, which does not run while pondering.
    pub(crate) fn on_clock(&self, limits: &Limits) -> Option<Duration> {
        match limits {
            Limits { infinite: true, .. } => None,
            Limits { ponder: true, .. } => self.hit.get().map(Instant::elapsed),
            _ => Some(self.elapsed()),
        }
    }
}
