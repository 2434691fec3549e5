//! The engines and models behind every job that searches a shogi game.

use std::fmt;
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fallibility::RiskModel;
use messages::Error;
use review::{Cache, DEFAULT_NODES, Effort, EnginePool};

use crate::formations::Formations;
use crate::options::load_policy;
use crate::review::{EarlierGames, ReviewRequest};
use crate::{GameReport, Levels, Monitor, Options, Records};

/// The engine and the models, ready to review games. Clones share them, and take turns at the
/// engines.
#[derive(Clone)]
pub struct Reviewer {
    pub(crate) inner: review::Reviewer,
    pub(crate) cache: Option<Arc<Cache>>,
    formations: Formations,
    options: Options,
}

impl Reviewer {
    /// Loads the models and starts the engines. With the built-in ones, it fails only if the
    /// threads cannot be started.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let formations = Formations::new(&options.formations)?;
        let policy = load_policy(options.policy.as_ref(), options.blend)?;
        let risk = options.risk.as_ref().map(|model| model.load(RiskModel::from_bytes));
        let risk = risk.transpose()?.unwrap_or_else(RiskModel::embedded);
        let engines = options.engine.pool(options.jobs)?;
        let open = |folder| {
            Cache::open(folder, format!("{} {}", engines.name(), options.engine.settings()))
        };
        let cache = options.cache.as_deref().map(open).transpose()?.map(Arc::new);
        let (Levels(levels), top) = (options.chosen_levels(), options.top);
        let effort = match options.nodes {
            DEFAULT_NODES if options.adaptive => Effort::Adaptive,
            nodes => Effort::Even(nodes),
        };
        let inner = review::Reviewer {
            engines,
            policy,
            risk,
            levels,
            earlier: Default::default(),
            effort,
            top,
        };
        Ok(Self { inner, cache, formations, options: options.clone() })
    }

    /// A reviewer with the same models and engines of its own, so that its jobs never wait for this
    /// one's.
    pub fn with_new_engines(&self) -> Result<Self, Error> {
        let mut other = self.clone();
        let engines = self.options.engine.pool(self.options.jobs)?;
        other.inner.engines = engines.sharing_answers_with(&self.inner.engines);
        Ok(other)
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The diagrams and the book with which it names formations.
    pub fn formations(&self) -> &Formations {
        &self.formations
    }

    /// Reviews each game of a record in any format and encoding. A game that cannot be read gives
    /// an error, and the others go on.
    pub fn review(&self, record: impl Read) -> impl Iterator<Item = Result<GameReport, Error>> {
        self.review_until(record, Monitor::default().stop())
    }

    /// The same, until another thread sets `cancel`. The game under way then gives an error that
    /// [`is_cancelled`](Error::is_cancelled), within one search, and no other is begun.
    ///
    /// ```
    /// # use std::sync::atomic::AtomicBool;
    /// let reviewer = kansosen::Reviewer::new(&Default::default())?;
    /// let (games, cancel) = ("startpos moves 7g7f\nstartpos moves 2g2f", AtomicBool::new(true));
    /// let reports: Vec<_> = reviewer.review_until(games.as_bytes(), &cancel).collect();
    /// assert!(matches!(&reports[..], [Err(error)] if error.is_cancelled()));
    /// # Ok::<(), kansosen::Error>(())
    /// ```
    pub fn review_until(
        &self,
        record: impl Read,
        cancel: &AtomicBool,
    ) -> impl Iterator<Item = Result<GameReport, Error>> {
        let monitor = Monitor::default().cancel_on(cancel);
        let review =
            move |record: Result<_, _>| self.review_game(&ReviewRequest::new(&record?), monitor);
        let mut reports = Some(Records::new(record).map(review));
        std::iter::from_fn(move || {
            let report = reports.as_mut()?.next()?;
            reports.take_if(|_| report.as_ref().is_err_and(Error::is_cancelled));
            Some(report)
        })
    }

    /// Does `job` at a request's own level and nodes, where it has them.
    pub(crate) fn run<T>(
        &self,
        (level, nodes, earlier): (Option<Levels>, Option<u64>, EarlierGames),
        monitor: Monitor<'_>,
        job: impl FnOnce(&review::Reviewer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let reviewer = review::Reviewer {
            levels: level.map_or(self.inner.levels, |level| level.0),
            earlier: earlier.0,
            effort: nodes.map_or(self.inner.effort, Effort::Even),
            ..self.inner.clone()
        };
        with_notes(&reviewer.engines, monitor, || job(&reviewer))
    }
}

/// Does `job`, and passes on what the engines then have to say, even if it failed.
pub(crate) fn with_notes<T>(
    engines: &EnginePool,
    monitor: Monitor<'_>,
    job: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    monitor.check()?;
    let outcome = job();
    engines.take_notes().iter().for_each(|note| monitor.note(note));
    outcome
}

impl fmt::Debug for Reviewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer").field("options", &self.options).finish_non_exhaustive()
    }
}
