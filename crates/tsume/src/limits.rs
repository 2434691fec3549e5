//! When a search must give up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// Nodes between looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 256;

/// The default is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    pub nodes: Option<u64>,
    /// The most nodes to spend, once a mate is proved, on establishing the length asked for.
    pub refining_nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The search ends soon after this turns true.
    pub stop: Option<&'a AtomicBool>,
}

/// A limit was reached.
#[derive(Debug)]
pub struct Spent;

/// What is left of some [`Limits`].
pub struct Budget<'a> {
    spent: u64,
    most: u64,
    deadline: Option<Instant>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { spent: 0, most: limits.nodes.unwrap_or(u64::MAX), deadline, stop: limits.stop }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_empty(&self) -> bool {
        self.spent >= self.most || self.is_interrupted()
    }

    fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Counts one node.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Spent> {
        if self.spent >= self.most
            || self.spent.is_multiple_of(POLL_INTERVAL) && self.is_interrupted()
        {
            return Err(Spent);
        }
        self.spent += 1;
        Ok(())
    }

    /// Lets `work` spend no more than `nodes` of what is left.
    pub fn share<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let most = self.most;
        self.most = most.min(self.spent.saturating_add(nodes));
        let result = work(self);
        self.most = most;
        result
    }
}
