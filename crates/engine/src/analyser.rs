//! The engine as a review uses it: every search starts from nothing.

use std::sync::atomic::AtomicBool;

use messages::{Error, error};
use shogi::{Analyser, Candidate, History, Query};

use crate::{Engine, Limits, Signals};

/// Rises whenever the search answers differently, so that kept searches and risk models can tell.
const SEARCH_VERSION: u32 = 3;
/// The table is sized to the search, since a larger one would take longer to clear than to fill.
const TABLE_BYTES_PER_NODE: u64 = 12;
const TABLE_BYTES: std::ops::RangeInclusive<u64> = 1 << 14..=1 << 26;

impl Analyser for Engine {
    fn name(&self) -> String {
        format!("Kansosen, search {SEARCH_VERSION}, {}", self.evaluation().name())
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
        self.analyse_until(history, query, &AtomicBool::new(false))
    }

    fn analyse_until(
        &mut self,
        history: &History,
        query: Query<'_>,
        stop: &AtomicBool,
    ) -> Result<Vec<Candidate>, Error> {
        let bytes = query.nodes.saturating_mul(TABLE_BYTES_PER_NODE);
        let bytes = bytes.clamp(*TABLE_BYTES.start(), *TABLE_BYTES.end());
        self.table
            .reset(bytes as usize)
            .map_err(|_| error!(OutOfResources, "search.no_memory", megabytes = bytes >> 20))?;
        self.clear_histories();
        let limits =
            Limits { lines: query.lines, only: query.only.to_vec(), ..Limits::nodes(query.nodes) };
        Ok(self.run(history.position(), &limits, &Signals::untimed(), Some(stop), None).lines)
    }
}
