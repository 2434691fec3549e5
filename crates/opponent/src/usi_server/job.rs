//! Lending the engine to one search at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::voice::Voice;
use engine::{Engine, Signals};

/// Searches recurse deeply, and a thread's default stack is small.
const STACK_BYTES: usize = 64 << 20;

/// The engine, or the job that has it.
pub struct Worker {
    engine: Option<Engine>,
    job: Option<Job>,
    voice: Voice,
}

struct Job {
    thread: JoinHandle<Engine>,
    controls: Arc<Controls>,
}

/// What steers a job. Its time counts from when this is made.
#[derive(Default)]
pub struct Controls {
    pub signals: Signals,
    /// The mate solver's form of [`Signals::stop`].
    pub stopped: AtomicBool,
    /// Set before the answer goes out, so that a command sent in reply never finds the job running.
    answered: AtomicBool,
    /// Whether another job will give the answer in this one's place.
    withdrawn: AtomicBool,
}

impl Worker {
    pub fn new(engine: Engine, voice: Voice) -> Self {
        Self { engine: Some(engine), job: None, voice }
    }

    /// Runs `work` on another thread, and says the line that it returns.
    pub fn start(
        &mut self,
        controls: Controls,
        work: impl FnOnce(&mut Engine, &Controls) -> String + Send + 'static,
    ) {
        self.stop();
        let mut engine = self.engine.take().expect("a stopped job returns the engine");
        let controls = Arc::new(controls);
        let (shared, voice) = (Arc::clone(&controls), self.voice.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let answer = work(&mut engine, &shared);
            shared.answered.store(true, Ordering::SeqCst);
            if !shared.withdrawn.load(Ordering::SeqCst) {
                voice.say(answer);
            }
            engine
        });
        self.job = Some(Job { thread: thread.expect("a thread can be started"), controls });
    }

    /// Makes any job answer now, and takes the engine back.
    pub fn stop(&mut self) -> &mut Engine {
        if let Some(job) = self.job.take() {
            job.controls.signals.stop();
            job.controls.stopped.store(true, Ordering::Relaxed);
            let engine = job.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.engine = Some(engine);
        }
        self.engine.as_mut().expect("only a job takes the engine")
    }

    /// Ends any job without its answer.
    pub fn withdraw(&mut self) {
        self.job.iter().for_each(|job| job.controls.withdrawn.store(true, Ordering::SeqCst));
        self.stop();
    }

    pub fn ponder_hit(&self) {
        self.job.iter().for_each(|job| job.controls.signals.ponder_hit());
    }

    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.controls.answered.load(Ordering::SeqCst))
    }
}
