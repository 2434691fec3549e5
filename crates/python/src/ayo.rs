//! The Ayo jobs.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use kansosen::ayo::{
    AnalyseReport, AnalyseRequest, Analyser, Game, Options, ReviewReport, ReviewRequest, Rules,
    TableStore,
};
use pyo3::prelude::*;

use crate::job::{parse, raise, run};
use crate::report::Report;

#[pyclass(frozen, from_py_object, module = "kansosen._native")]
#[derive(Clone)]
pub struct AyoGame(Game);

#[pyclass(frozen, module = "kansosen._native")]
pub struct AyoAnalyser(Arc<Analyser>);

/// The games of an OGN record, or the one that a position or a move string stands for.
#[pyfunction]
pub fn read_ayo(
    record: &[u8],
    file: Option<PathBuf>,
    rules: Option<&str>,
) -> PyResult<Vec<AyoGame>> {
    let rules = rules.map(parse).transpose()?;
    let games = match str::from_utf8(record) {
        Ok(text) if file.is_none() && Game::is_literal(text) => {
            vec![Game::parse(text, rules.unwrap_or(Rules::Ayo))]
        }
        _ => Game::read(record, file.as_deref(), rules),
    };
    games.into_iter().map(|game| game.map(AyoGame).map_err(raise)).collect()
}

#[pymethods]
impl AyoAnalyser {
    #[new]
    fn new(tables: Option<PathBuf>, table_seeds: Option<u8>) -> Self {
        let mut options = Options::default();
        options.tables = tables.map(TableStore::Folder).unwrap_or_default();
        options.table_seeds = table_seeds;
        Self(Arc::new(Analyser::new(&options)))
    }

    fn analyse(
        &self,
        game: AyoGame,
        nodes: Option<NonZeroU64>,
        depth: Option<NonZeroU32>,
        time: Option<Duration>,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let analyser = Arc::clone(&self.0);
        run(watcher, move |monitor| {
            let mut request = AnalyseRequest::new(&game.0);
            (request.nodes, request.depth) =
                (nodes.map(NonZeroU64::get), depth.map(NonZeroU32::get));
            request.time = time;
            Ok(Report::new(analyser.analyse(&request, monitor)?, AnalyseReport::text))
        })
    }

    fn review(
        &self,
        game: AyoGame,
        nodes: Option<NonZeroU64>,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let analyser = Arc::clone(&self.0);
        run(watcher, move |monitor| {
            let mut request = ReviewRequest::new(&game.0);
            request.nodes = nodes.map_or(request.nodes, NonZeroU64::get);
            Ok(Report::new(analyser.review(&request, monitor)?, ReviewReport::text))
        })
    }
}
