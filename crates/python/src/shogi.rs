//! The shogi jobs. Each set of options comes as a dict, where `None` is the library's default.

use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kansosen::convert::{ConvertRequest, Converter};
use kansosen::explain::{ExplainReport, ExplainRequest};
use kansosen::formations::{self, FormationsReport, FormationsRequest, Sources};
use kansosen::player::{PlayerReport, PlayerRequest};
use kansosen::predict::{self, PredictReport, PredictRequest, SearchOptions};
use kansosen::review::ReviewRequest;
use kansosen::tsume::{self, HisshiReport, HisshiRequest, TsumeReport, TsumeRequest};
use kansosen::{EngineChoice, Model, Options};
use pyo3::prelude::*;

use crate::input::Record;
use crate::job::{parse, raise, run};
use crate::report::{GameReport, Report};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    level: Option<String>,
    nodes: Option<NonZeroU64>,
    jobs: Option<NonZeroUsize>,
    top: Option<NonZeroUsize>,
    engine: Option<PathBuf>,
    engine_options: Vec<(String, String)>,
    network: Option<PathBuf>,
    fv_scale: Option<NonZeroU16>,
    policy: Option<PathBuf>,
    blend: Option<f64>,
    risk: Option<PathBuf>,
    weights: Option<PathBuf>,
    diagrams: Vec<PathBuf>,
    book: Option<PathBuf>,
    cache: Option<PathBuf>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    ply: Option<usize>,
    method: String,
    length: Option<String>,
    duals: bool,
    check: bool,
    tree: bool,
    time: Option<Duration>,
    nodes: Option<u64>,
    verify: bool,
    defender_to_move: bool,
    allow_impossible: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct HisshiQuestion {
    ply: Option<usize>,
    plies: Option<usize>,
    time: Option<Duration>,
    nodes: Option<u64>,
    verify: bool,
}

#[pyclass(frozen, module = "kansosen._native")]
pub struct Reviewer(kansosen::Reviewer);

#[pyclass(frozen, module = "kansosen._native")]
pub struct Predictor(Arc<predict::Predictor>);

#[pyclass(frozen, module = "kansosen._native")]
pub struct Formations(formations::Formations);

#[pyclass(frozen, module = "kansosen._native")]
pub struct Solver(Arc<Mutex<tsume::Solver>>);

impl Settings {
    fn options(self) -> PyResult<Options> {
        let mut options = Options::default();
        options.levels = self.level.as_deref().map(parse).transpose()?;
        options.nodes = self.nodes.map_or(options.nodes, NonZeroU64::get);
        options.adaptive = self.nodes.is_none();
        options.jobs = self.jobs.map_or(options.jobs, NonZeroUsize::get);
        options.top = self.top.map_or(options.top, NonZeroUsize::get);
        options.engine = match (self.engine, self.network) {
            (Some(path), _) => EngineChoice::usi(path, self.engine_options),
            (_, Some(path)) => {
                EngineChoice::network(Model::File(path), self.fv_scale.map(NonZeroU16::get))
            }
            (None, None) => EngineChoice::default(),
        };
        (options.policy, options.blend) = (self.policy.map(Model::File), self.blend);
        (options.risk, options.cache) = (self.risk.map(Model::File), self.cache);
        options.formations = sources(self.diagrams, self.book);
        Ok(options)
    }
}

fn sources(diagrams: Vec<PathBuf>, book: Option<PathBuf>) -> Sources {
    let mut sources = Sources::default();
    (sources.diagrams, sources.book) = (diagrams, book);
    sources
}

#[pymethods]
impl Reviewer {
    #[new]
    fn new(settings: Settings, watcher: &Bound<'_, PyAny>) -> PyResult<Self> {
        let options = settings.options()?;
        run(watcher, move |_| kansosen::Reviewer::new(&options)).map(Self)
    }

    fn review(&self, record: Record, watcher: &Bound<'_, PyAny>) -> PyResult<Py<GameReport>> {
        let reviewer = self.0.clone();
        let report = run(watcher, move |monitor| {
            reviewer.review_game(&ReviewRequest::new(&record.0), monitor)
        })?;
        GameReport::create(watcher.py(), report)
    }

    fn explain(
        &self,
        record: Record,
        ply: Option<usize>,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let reviewer = self.0.clone();
        run(watcher, move |monitor| {
            let mut request = ExplainRequest::new(&record.0);
            request.ply = ply;
            Ok(Report::new(reviewer.explain(&request, monitor)?, ExplainReport::text))
        })
    }

    fn player(
        &self,
        records: Vec<Record>,
        name: String,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let (reviewer, records) =
            (self.0.clone(), Vec::from_iter(records.into_iter().map(|record| record.0)));
        run(watcher, move |monitor| {
            let report = reviewer.player_report(&PlayerRequest::new(&records, &name), monitor)?;
            Ok(Report::new(report, PlayerReport::text))
        })
    }
}

#[pymethods]
impl Predictor {
    #[new]
    fn new(mut settings: Settings, informed: bool, watcher: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (mut search, mut options) = (SearchOptions::default(), predict::Options::default());
        search.nodes = settings.nodes.map_or(search.nodes, NonZeroU64::get);
        search.weights = settings.weights.take().map(Model::File);
        let Options { levels, top, policy, blend, engine, jobs, .. } = settings.options()?;
        (search.engine, search.jobs) = (engine, jobs);
        (options.level, options.top, options.policy, options.blend) =
            (levels.unwrap_or_default(), top, policy, blend);
        options.informed = informed.then_some(search);
        run(watcher, move |_| predict::Predictor::new(&options)).map(Arc::new).map(Self)
    }

    fn predict(&self, record: Record, watcher: &Bound<'_, PyAny>) -> PyResult<Report> {
        let predictor = Arc::clone(&self.0);
        run(watcher, move |monitor| {
            Ok(Report::new(
                predictor.predict(&PredictRequest::new(&record.0), monitor)?,
                PredictReport::text,
            ))
        })
    }
}

#[pymethods]
impl Formations {
    #[new]
    fn new(
        diagrams: Vec<PathBuf>,
        book: Option<PathBuf>,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        run(watcher, move |_| formations::Formations::new(&sources(diagrams, book))).map(Self)
    }

    fn name(&self, py: Python<'_>, record: Record) -> Report {
        let text = |report: &FormationsReport, lang| {
            Vec::from_iter(report.sentences().iter().map(|sentence| sentence.get(lang))).join("\n")
        };
        py.detach(|| Report::new(self.0.name(&FormationsRequest::new(&record.0)), text))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(hash: Option<NonZeroUsize>) -> PyResult<Self> {
        let mut options = tsume::Options::default();
        options.hash = hash.map_or(options.hash, NonZeroUsize::get);
        Ok(Self(Arc::new(Mutex::new(tsume::Solver::new(&options).map_err(raise)?))))
    }

    fn solve(
        &self,
        record: Record,
        question: Question,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let (solver, method) = (Arc::clone(&self.0), parse(&question.method)?);
        let length = question.length.as_deref().map(parse).transpose()?;
        run(watcher, move |monitor| {
            let mut request = TsumeRequest::new(&record.0);
            (request.ply, request.method, request.length) = (question.ply, method, length);
            (request.time, request.nodes) = (question.time, question.nodes);
            (request.duals, request.verify) = (question.duals, question.verify);
            (request.check, request.tree) = (question.check, question.tree);
            request.reading.defender_to_move = question.defender_to_move;
            request.reading.allow_impossible = question.allow_impossible;
            let report =
                solver.lock().unwrap_or_else(PoisonError::into_inner).solve(&request, monitor)?;
            Ok(Report::new(report, TsumeReport::text))
        })
    }

    fn hisshi(
        &self,
        record: Record,
        question: HisshiQuestion,
        watcher: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let solver = Arc::clone(&self.0);
        run(watcher, move |monitor| {
            let mut request = HisshiRequest::new(&record.0);
            (request.ply, request.plies) = (question.ply, question.plies.unwrap_or(request.plies));
            (request.time, request.nodes, request.verify) =
                (question.time, question.nodes, question.verify);
            let report =
                solver.lock().unwrap_or_else(PoisonError::into_inner).hisshi(&request, monitor)?;
            Ok(Report::new(report, HisshiReport::text))
        })
    }
}

/// The games as one file, and each kind of thing that the format could not hold.
#[pyfunction]
pub fn convert(
    records: Vec<Record>,
    to: &str,
    ply: Option<usize>,
    utf8: bool,
    watcher: &Bound<'_, PyAny>,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let converter = Converter::new(parse(to)?);
    let mut converter = if utf8 { converter.in_utf8() } else { converter };
    run(watcher, move |monitor| {
        let (mut bytes, mut losses) = (Vec::new(), Vec::new());
        for record in records.iter().take_while(|_| !monitor.is_cancelled()) {
            let mut request = ConvertRequest::new(&record.0);
            request.ply = ply;
            let mut report = converter.convert(&request)?;
            bytes.append(&mut report.bytes);
            report.losses.retain(|loss| !losses.contains(loss));
            losses.append(&mut report.losses);
        }
        Ok((bytes, losses.iter().map(ToString::to_string).collect()))
    })
}
