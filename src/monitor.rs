//! Watching a job: its progress, its notes, and cancelling it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use messages::{Error, Lang, Message, Text};

use crate::Record;
use crate::view::EntryView;

type Listener<'a, T> = Option<&'a (dyn Fn(&T) + Sync)>;

/// Watches a job, and can cancel it. The default does neither. The listeners may be called from any
/// of the job's threads.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use kansosen::review::ReviewRequest;
/// use kansosen::{Monitor, Options, Progress, Record, Reviewer};
///
/// let record: Record = "startpos moves 7g7f 3c3d 2g2f 8c8d".parse()?;
/// let cancel = AtomicBool::new(false);
/// let give_up = |progress: &Progress| cancel.store(progress.done > 0, Ordering::Relaxed);
/// let monitor = Monitor::default().on_progress(&give_up).cancel_on(&cancel);
///
/// let mut options = Options::default();
/// (options.nodes, options.jobs) = (2000, 1);
/// let outcome = Reviewer::new(&options)?.review_game(&ReviewRequest::new(&record), monitor);
/// assert!(outcome.is_err_and(|error| error.is_cancelled()));
/// # Ok::<(), kansosen::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Monitor<'a> {
    cancel: Option<&'a AtomicBool>,
    progress: Listener<'a, Progress>,
    note: Listener<'a, Note>,
    position: Listener<'a, EntryView>,
}

/// How far a job has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps done so far.
    pub done: u64,
    /// The steps known so far. It grows when a review finds moves to look at again.
    pub total: u64,
    /// Names a task that must come before the job itself, such as building endgame tables. That
    /// task has its own count of steps.
    pub preparing: Option<Text>,
}

/// Something that the user should hear of, though the job went on: an oddity in a record, what a
/// format could not hold, or an engine that had to be restarted. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    file: Option<PathBuf>,
    line: Option<u64>,
    message: Message,
}

/// Counts one job's steps, and tells its monitor.
pub(crate) struct Tracker<'a> {
    monitor: Monitor<'a>,
    progress: Mutex<Progress>,
    /// The game whose positions are passed on as they are found.
    previewed: Option<&'a Record>,
}

impl<'a> Monitor<'a> {
    /// Once `flag` is set, the job ends with an error that [`is_cancelled`](Error::is_cancelled).
    /// The built-in searches stop at once; an outside engine first finishes the search in hand.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `listener` whenever steps are done or planned.
    pub fn on_progress(self, listener: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        Self { progress: Some(listener), ..self }
    }

    /// Calls `listener` with each note that arises during the job. A record's own notes are in
    /// [`Record::notes`].
    pub fn on_note(self, listener: &'a (dyn Fn(&Note) + Sync)) -> Self {
        Self { note: Some(listener), ..self }
    }

    /// In a review, calls `listener` with each position after its first search, roughly in order.
    /// Its forecasts are final; its win rate may yet change, and the move played is not yet judged.
    pub fn on_position(self, listener: &'a (dyn Fn(&EntryView) + Sync)) -> Self {
        Self { position: Some(listener), ..self }
    }

    /// Whether the flag given to [`Monitor::cancel_on`] is set.
    pub fn is_cancelled(self) -> bool {
        self.stop().load(Ordering::Relaxed)
    }

    pub(crate) fn stop(self) -> &'a AtomicBool {
        static NEVER: AtomicBool = AtomicBool::new(false);
        self.cancel.unwrap_or(&NEVER)
    }

    /// Fails if the job has been cancelled.
    pub(crate) fn check(self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn report(self, progress: &Progress) {
        self.progress.iter().for_each(|listener| listener(progress));
    }

    pub(crate) fn note(self, fault: &Error) {
        self.note.iter().for_each(|listener| listener(&Note::of(fault)));
    }

    pub(crate) fn tracker(self) -> Tracker<'a> {
        Tracker { monitor: self, progress: Mutex::default(), previewed: None }
    }
}

/// Does `job`, and collects its notes.
pub(crate) fn noting<T>(
    job: impl FnOnce(Monitor<'_>) -> Result<T, Error>,
) -> Result<(T, Vec<Text>), Error> {
    let notes = Mutex::new(Vec::new());
    let keep = |note: &Note| {
        notes.lock().unwrap_or_else(PoisonError::into_inner).push(note.both_languages())
    };
    let done = job(Monitor::default().on_note(&keep))?;
    Ok((done, notes.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

impl fmt::Debug for Monitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

impl Note {
    pub(crate) fn new(message: Message) -> Self {
        Self { file: None, line: None, message }
    }

    /// A fault that was got over.
    pub(crate) fn of(fault: &Error) -> Self {
        let file = fault.file().map(Path::to_owned);
        Self { file, line: fault.line(), message: fault.message().clone() }
    }

    /// The whole note in both languages.
    pub fn both_languages(&self) -> Text {
        Text::from_fn(|lang| self.text(lang))
    }

    /// The file that it is about, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line of the input that it is about, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The whole note, with its file and line, in `lang`.
    pub fn text(&self, lang: Lang) -> String {
        self.message.text(lang)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl<'a> Tracker<'a> {
    pub fn previewing(self, record: &'a Record) -> Self {
        Self { previewed: Some(record), ..self }
    }

    /// The listener is called under the lock, so that it never sees a count go down.
    fn update(&self, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut progress);
        self.monitor.report(&progress);
    }
}

impl review::Progress for Tracker<'_> {
    fn planned(&self, steps: u64) {
        self.update(|progress| progress.total += steps);
    }

    fn done(&self, steps: u64) {
        self.update(|progress| progress.done += steps);
    }

    fn entry(&self, entry: &review::Entry) {
        if let (Some(listener), Some(record)) = (self.monitor.position, self.previewed) {
            listener(&EntryView::new(entry, record.game.history(entry.ply - 1).position()));
        }
    }

    fn stop(&self) -> &AtomicBool {
        self.monitor.stop()
    }
}
