//! Running a job without the GIL, while Python still hears Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use kansosen::{Error, Monitor, Note, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often Python gets to look for signals.
const POLL: Duration = Duration::from_millis(50);
/// As a main thread has: the mate solver recurses.
const STACK_BYTES: usize = 8 << 20;

enum Event<T> {
    Progress(u64, u64),
    Note(String),
    Done(Result<T, Error>),
}

/// Cancels the job however its caller leaves.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `job` on a thread of its own. This thread passes its progress and notes to `watcher`. On
/// Ctrl-C, or an exception in `watcher`, it cancels the job and raises without waiting for it.
pub fn run<T: Send + 'static>(
    watcher: &Bound<'_, PyAny>,
    job: impl FnOnce(Monitor<'_>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (py, cancel) = (watcher.py(), CancelOnDrop(Arc::default()));
    let ((sender, mut events), flag) = (mpsc::channel(), Arc::clone(&cancel.0));
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // Sending fails only once the caller has left.
        let send = |event| drop(sender.send(event));
        let progress = |progress: &Progress| send(Event::Progress(progress.done, progress.total));
        let note = |note: &Note| send(Event::Note(note.to_string()));
        let monitor = Monitor::default().cancel_on(&flag).on_progress(&progress).on_note(&note);
        send(Event::Done(job(monitor)));
    })?;
    loop {
        // Taking the GIL back can be slow, so all that is waiting is fetched at once.
        let waiting = &mut events;
        let batch = py.detach(move || {
            let first = waiting.recv_timeout(POLL)?;
            Ok(Vec::from_iter([first].into_iter().chain(waiting.try_iter())))
        });
        py.check_signals()?;
        let batch = match batch {
            Ok(batch) => batch,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the job panicked"));
            }
        };
        for event in batch {
            match event {
                Event::Progress(done, total) => watcher.call_method1("progress", (done, total))?,
                Event::Note(text) => watcher.call_method1("note", (text,))?,
                Event::Done(outcome) => return outcome.map_err(raise),
            };
        }
    }
}

/// An error as a `kansosen.Error`.
pub fn raise(error: Error) -> PyErr {
    Python::attach(|py| exception(py, &error).map_or_else(|failure| failure, PyErr::from_value))
}

pub fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let kind = serde_json::to_value(error.kind()).unwrap_or_default();
    let fields =
        (error.to_string(), kind.as_str(), error.file(), error.line(), error.in_japanese());
    py.import("kansosen._errors")?.getattr("Error")?.call1(fields)
}

/// One of the library's enums, from its id.
pub fn parse<T: std::str::FromStr<Err = Error>>(id: &str) -> PyResult<T> {
    id.parse().map_err(raise)
}
