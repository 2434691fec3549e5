//! Lending the engine to one search at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::voice::Voice;
use crate::{Engine, Signals};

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
    signals: Arc<Signals>,
    /// Set before the answer goes out, so that a command sent in reply never finds the job running.
    answered: Arc<AtomicBool>,
}

impl Worker {
    pub fn new(engine: Engine, voice: Voice) -> Self {
        Self { engine: Some(engine), job: None, voice }
    }

    /// Runs `work` on another thread, and says the line that it returns.
    pub fn start(
        &mut self,
        signals: Signals,
        work: impl FnOnce(&mut Engine, &Signals) -> String + Send + 'static,
    ) {
        self.stop();
        let mut engine = self.engine.take().expect("a stopped job returns the engine");
        let (signals, answered) = (Arc::new(signals), Arc::new(AtomicBool::new(false)));
        let shared = (Arc::clone(&signals), Arc::clone(&answered), self.voice.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let (signals, answered, voice) = shared;
            let answer = work(&mut engine, &signals);
            answered.store(true, Ordering::SeqCst);
            voice.say(answer);
            engine
        });
        self.job =
            Some(Job { thread: thread.expect("a thread can be started"), signals, answered });
    }

    /// Makes any job answer now, and takes the engine back.
    pub fn stop(&mut self) -> &mut Engine {
        if let Some(job) = self.job.take() {
            job.signals.stop();
            let engine = job.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.engine = Some(engine);
        }
        self.engine.as_mut().expect("only a job takes the engine")
    }

    pub fn ponder_hit(&self) {
        self.job.iter().for_each(|job| job.signals.ponder_hit());
    }

    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.answered.load(Ordering::SeqCst))
    }
}
