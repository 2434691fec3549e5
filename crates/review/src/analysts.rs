//! A pool of engines, one to a thread.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use messages::{Message, message};
use rayon::prelude::*;
use shogi::{Analyser, Candidate, History, Query};

use crate::Entry;
use crate::cache::Searches;

/// Hears how far a review has come. More work may be added as it finds moves to look at again.
pub trait Progress: Sync {
    fn planned(&self, _steps: u64) {}
    fn done(&self, _steps: u64) {}

    /// A position after its first search, roughly from the first to the last. Its forecasts are
    /// final. Its judgement may yet change, and it does not tell of the move played.
    fn entry(&self, _entry: &Entry) {}

    /// Asked before each search. Once it is true, the work ends with [`cancelled`].
    fn cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// The error of work that its [`Progress`] called off.
pub fn cancelled() -> Message {
    message!("review.cancelled")
}

/// Each engine gives the same answer to the same question, so their number changes only the time.
/// Clones share the engines.
#[derive(Clone)]
pub struct EnginePool {
    threads: Arc<rayon::ThreadPool>,
    engines: Arc<[Mutex<Box<dyn Analyser>>]>,
    searches: Option<Arc<Searches>>,
}

/// An engine that is asked only what is still wanted and not yet known.
struct Analyst<'a> {
    engine: &'a mut dyn Analyser,
    searches: Option<&'a Searches>,
    progress: &'a dyn Progress,
}

impl EnginePool {
    pub fn new(
        jobs: usize,
        engine: impl Fn() -> Result<Box<dyn Analyser>, Message>,
    ) -> Result<Self, Message> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.max(1)).build();
        let threads = threads.map_err(|error| {
            message!("review.no_threads", jobs = jobs, cause = error.to_string())
        })?;
        let engines = (0..threads.current_num_threads()).map(|_| engine().map(Mutex::new));
        let engines = engines.collect::<Result<_, _>>()?;
        Ok(Self { engines, threads: Arc::new(threads), searches: None })
    }

    pub(crate) fn remembering(&self, searches: Arc<Searches>) -> Self {
        Self { searches: Some(searches), ..self.clone() }
    }

    pub(crate) fn count(&self) -> usize {
        self.engines.len()
    }

    pub fn name(&self) -> String {
        self.engine(0).name()
    }

    /// What the engines have to tell the user, such as a crash that a restart got over.
    pub fn take_notes(&self) -> Vec<Message> {
        (0..self.engines.len()).flat_map(|index| self.engine(index).take_notes()).collect()
    }

    /// Does `work` on each item, which counts as `steps` steps of progress.
    pub fn map<Item: Sync, Done: Send>(
        &self,
        items: &[Item],
        (progress, steps): (&dyn Progress, u64),
        work: impl Fn(&mut dyn Analyser, &Item) -> Result<Done, Message> + Sync,
    ) -> Result<Vec<Done>, Message> {
        progress.planned(steps * items.len() as u64);
        // Rayon would start its second thread halfway through; a watcher wants them in order.
        let next = AtomicUsize::new(0);
        let on_this_thread = |_| {
            let mut engine = self.engine(rayon::current_thread_index().unwrap_or(0));
            let searches = self.searches.as_deref();
            let index = next.fetch_add(1, Ordering::Relaxed);
            let done =
                work(&mut Analyst { engine: engine.as_mut(), searches, progress }, &items[index]);
            progress.done(steps);
            Ok((index, done?))
        };
        let mut done: Vec<_> = self.threads.install(|| {
            items.par_iter().with_max_len(1).map(on_this_thread).collect::<Result<_, Message>>()
        })?;
        done.sort_by_key(|(index, _)| *index);
        Ok(done.into_iter().map(|(_, done)| done).collect())
    }

    fn engine(&self, index: usize) -> MutexGuard<'_, Box<dyn Analyser>> {
        self.engines[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Analyser for Analyst<'_> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Message> {
        match self.searches {
            _ if self.progress.cancelled() => Err(cancelled()),
            Some(searches) => searches.answer(self.engine, history, query),
            None => self.engine.analyse(history, query),
        }
    }
}
