//! A pool of engines, one to a thread.

#[cfg(feature = "threads")]
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use messages::Error;
use shogi::{Analyser, Candidate, History, Query};

use crate::cache::Searches;
use crate::memo::Memo;
use crate::{Entry, Relay};

/// Hears how far a review has come. More work may be added as it finds moves to look at again.
pub trait Progress: Sync {
    fn planned(&self, _steps: u64) {}
    fn done(&self, _steps: u64) {}

    /// A position after its first search, roughly from the first to the last. Its forecasts are
    /// final. Its judgement may yet change, and it does not tell of the move played.
    fn entry(&self, _entry: &Entry) {}

    /// Once this flag is set, the searches stop and the work ends with [`Error::cancelled`].
    fn stop(&self) -> &AtomicBool {
        static NEVER: AtomicBool = AtomicBool::new(false);
        &NEVER
    }
}

impl Progress for () {}

/// Each engine gives the same answer to the same question, so their number changes only the time.
/// Clones share the engines.
#[derive(Clone)]
pub struct EnginePool {
    #[cfg(feature = "threads")]
    threads: Arc<rayon::ThreadPool>,
    engines: Arc<[Mutex<Box<dyn Analyser>>]>,
    searches: Option<Arc<Searches>>,
    pub(crate) memo: Arc<Memo>,
}

/// One engine of the pool while it is in use. It gives a known answer where there is one, and fails
/// once the work is cancelled.
struct Lease<'a> {
    engine: &'a mut dyn Analyser,
    searches: Option<&'a Searches>,
    memo: &'a Memo,
    stop: &'a AtomicBool,
}

impl EnginePool {
    /// Without the `threads` feature there is one engine, which searches on the caller's thread.
    pub fn new(
        jobs: usize,
        engine: impl Fn() -> Result<Box<dyn Analyser>, Error>,
    ) -> Result<Self, Error> {
        let jobs = if cfg!(feature = "threads") { jobs.max(1) } else { 1 };
        Ok(Self {
            #[cfg(feature = "threads")]
            threads: Arc::new(rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(
                |cause| {
                    messages::error!(
                        OutOfResources,
                        "review.no_threads",
                        jobs = jobs,
                        cause = cause.to_string()
                    )
                },
            )?),
            engines: (0..jobs).map(|_| engine().map(Mutex::new)).collect::<Result<_, _>>()?,
            searches: None,
            memo: Arc::default(),
        })
    }

    /// These engines, which know what `other`'s have found. Both must be of the same kind.
    pub fn sharing_answers_with(self, other: &Self) -> Self {
        Self { memo: Arc::clone(&other.memo), ..self }
    }

    /// These engines search nothing themselves, and leave each question with `relay`.
    pub fn relayed(&self, relay: Arc<Relay>) -> Self {
        Self { memo: Arc::new(Memo::relayed(relay)), ..self.clone() }
    }

    pub(crate) fn with_cache(&self, searches: Arc<Searches>) -> Self {
        Self { searches: Some(searches), ..self.clone() }
    }

    pub(crate) fn count(&self) -> usize {
        self.memo.relay.as_ref().map_or(self.engines.len(), |relay| relay.workers)
    }

    pub fn name(&self) -> String {
        self.engine(0).name()
    }

    /// What the engines have to tell the user, such as a crash that a restart got over.
    pub fn take_notes(&self) -> Vec<Error> {
        (0..self.engines.len()).flat_map(|index| self.engine(index).take_notes()).collect()
    }

    /// Does `work` on each item, which counts as `steps` steps of progress. Of none, nobody hears.
    pub fn map<Item: Sync, Done: Clone + Send + 'static>(
        &self,
        items: &[Item],
        (progress, steps): (&dyn Progress, u64),
        work: impl Fn(&mut dyn Analyser, &Item) -> Result<Done, Error> + Sync,
    ) -> Result<Vec<Done>, Error> {
        let listener: &dyn Progress = if steps == 0 { &() } else { progress };
        listener.planned(steps * items.len() as u64);
        let one = |engine, index: usize| {
            let (searches, stop) = (self.searches.as_deref(), progress.stop());
            let mut engine = self.engine(engine);
            let mut lease = Lease { engine: engine.as_mut(), searches, memo: &self.memo, stop };
            let done = lease.check().and_then(|()| work(&mut lease, &items[index]));
            listener.done(steps);
            done
        };
        if let Some(relay) = &self.memo.relay {
            return relay.stage(items.len(), |index| one(0, index));
        }
        let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
        self.for_each(items.len(), &|engine, index| {
            let done = one(engine, index)?;
            *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(done);
            Ok(())
        })?;
        Ok(results.into_iter().filter_map(|result| result.into_inner().ok()?).collect())
    }

    /// Does `work`, unless an earlier run of a [`Relay`]'s job has.
    pub fn once<Done: Clone + Send + 'static>(
        &self,
        work: impl Fn() -> Result<Done, Error>,
    ) -> Result<Done, Error> {
        match &self.memo.relay {
            Some(relay) => Ok(relay.stage(1, |_| work())?.remove(0)),
            None => work(),
        }
    }

    /// Calls `work` with the number of a free engine and each index below `count`, lowest first.
    #[cfg(feature = "threads")]
    fn for_each(&self, count: usize, work: &Work<'_>) -> Result<(), Error> {
        use rayon::prelude::*;
        // Rayon would start its second thread halfway through; a watcher wants them in order.
        let next = AtomicUsize::new(0);
        let on_this_thread = |_| {
            work(rayon::current_thread_index().unwrap_or(0), next.fetch_add(1, Ordering::Relaxed))
        };
        self.threads
            .install(|| (0..count).into_par_iter().with_max_len(1).try_for_each(on_this_thread))
    }

    #[cfg(not(feature = "threads"))]
    fn for_each(&self, count: usize, work: &Work<'_>) -> Result<(), Error> {
        (0..count).try_for_each(|index| work(0, index))
    }

    fn engine(&self, index: usize) -> MutexGuard<'_, Box<dyn Analyser>> {
        self.engines[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Work<'a> = dyn Fn(usize, usize) -> Result<(), Error> + Sync + 'a;

impl Lease<'_> {
    fn check(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }
}

impl Analyser for Lease<'_> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
        self.check()?;
        let (searches, memo) = (self.searches, self.memo);
        let search = || {
            let candidates = self.engine.analyse_until(history, query, self.stop);
            // A search that was cut short must be neither used nor kept.
            self.check().and(candidates)
        };
        match searches {
            Some(searches) => {
                searches.answer(history, query, || memo.search(history, query, search))
            }
            None => memo.search(history, query, search),
        }
    }
}
