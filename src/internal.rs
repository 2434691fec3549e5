//! What Kansosen's own programs need of the lower crates' types. This is not public API, and may
//! change in any release.

use std::sync::Arc;

use messages::Error;

use crate::{EngineChoice, Model, Monitor, Record, Reviewer};

pub fn game(record: &Record) -> &shogi::Game {
    &record.game
}

pub fn into_game(record: Record) -> shogi::Game {
    Arc::unwrap_or_clone(record.game)
}

pub fn evaluation(engine: &EngineChoice) -> Result<engine::Evaluation, Error> {
    engine.evaluation()
}

pub fn engine_pool(engine: &EngineChoice, jobs: usize) -> Result<review::EnginePool, Error> {
    engine.pool(jobs)
}

pub fn reviewer(reviewer: &Reviewer) -> (&review::Reviewer, Option<&review::Cache>) {
    (&reviewer.inner, reviewer.cache.as_deref())
}

/// The same reviewer, which leaves every search with `relay`.
pub fn relayed(reviewer: &Reviewer, relay: Arc<review::Relay>) -> Reviewer {
    let mut other = reviewer.clone();
    other.inner.engines = reviewer.inner.engines.relayed(relay);
    other
}

pub fn tracker(monitor: Monitor<'_>) -> impl review::Progress {
    monitor.tracker()
}

pub fn problem(
    position: &shogi::Position,
    reading: crate::tsume::Reading,
) -> Result<tsume::Problem, Error> {
    reading.problem(position)
}

pub fn patterns(model: &Model) -> Result<tsume::patterns::Patterns, Error> {
    crate::tsume::patterns(model)
}

pub fn ayo_rules(rules: crate::ayo::Rules) -> ayo::Rules {
    rules.inner()
}

/// The tables for boards of at most `needed` seeds.
pub fn ayo_tables(
    options: &crate::ayo::Options,
    rules: ayo::Rules,
    needed: u8,
    monitor: Monitor<'_>,
) -> Result<Arc<ayo::Tables>, Error> {
    options.open_tables(rules, needed, monitor).map(Arc::new)
}
