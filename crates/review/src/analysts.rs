//! A pool of engines, one to a thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use messages::{Message, message};
use rayon::prelude::*;
use usi::Analyser;

/// Hears how far a review has come. More work may be added as it finds moves to look at again.
pub trait Progress: Sync {
    fn planned(&self, _steps: u64) {}
    fn done(&self, _steps: u64) {}
}

impl Progress for () {}

/// Each engine gives the same answer to the same question, so their number changes only the time.
pub struct Analysts {
    threads: rayon::ThreadPool,
    engines: Vec<Mutex<Box<dyn Analyser>>>,
}

impl Analysts {
    pub fn new(
        jobs: usize,
        engine: impl Fn() -> Result<Box<dyn Analyser>, Message>,
    ) -> Result<Self, Message> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.max(1)).build();
        let threads = threads.map_err(|error| {
            message!("review.no_threads", jobs = jobs, cause = error.to_string())
        })?;
        let engines = (0..threads.current_num_threads()).map(|_| engine().map(Mutex::new));
        Ok(Self { engines: engines.collect::<Result<_, _>>()?, threads })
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
    pub(crate) fn map<Item: Sync, Done: Send>(
        &self,
        items: &[Item],
        (progress, steps): (&dyn Progress, u64),
        work: impl Fn(&mut dyn Analyser, &Item) -> Result<Done, Message> + Sync,
    ) -> Result<Vec<Done>, Message> {
        progress.planned(steps * items.len() as u64);
        let on_this_thread = |item| {
            let done = work(self.engine(rayon::current_thread_index().unwrap_or(0)).as_mut(), item);
            progress.done(steps);
            done
        };
        self.threads.install(|| items.par_iter().with_max_len(1).map(on_this_thread).collect())
    }

    fn engine(&self, index: usize) -> MutexGuard<'_, Box<dyn Analyser>> {
        self.engines[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
