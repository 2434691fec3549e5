//! Standard error: progress, notes and complaints, in the user's language.

use std::io::Write;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use kansosen::{Error, Lang, Monitor, Note, Progress};
use messages::Message;

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Ja,
    En,
}

pub struct Console {
    pub lang: Lang,
    /// Whether `--lang` gave it.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub lang_chosen: bool,
    bars: MultiProgress,
    failed: AtomicBool,
}

impl Console {
    pub fn new(choice: Option<Language>) -> Self {
        let lang = match choice {
            Some(Language::Ja) => Lang::Japanese,
            Some(Language::En) => Lang::English,
            None if locale().is_some_and(|locale| locale.starts_with("ja")) => Lang::Japanese,
            None => Lang::English,
        };
        Self {
            lang,
            lang_chosen: choice.is_some(),
            bars: MultiProgress::new(),
            failed: AtomicBool::new(false),
        }
    }

    /// Tells the user something that is not a result.
    pub fn note(&self, message: &Message) {
        self.say(&message.text(self.lang));
    }

    /// Passes on one of the library's notes.
    pub fn relay(&self, note: &Note) {
        self.say(&note.text(self.lang));
    }

    fn say(&self, text: &str) {
        let lines: Vec<_> = text.split('\n').map(records::printable).collect();
        // With standard error closed, there is nobody left to tell.
        let _ = self.aside(|| writeln!(std::io::stderr(), "kansosen: {}", lines.join("\n")));
    }

    /// Prints results with the progress bars out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bars.suspend(print)
    }

    /// Reports bad input. The work may go on, but the exit status will be 1.
    pub fn fail(&self, error: &Error) {
        self.failed.store(true, Ordering::Relaxed);
        self.note(error.message());
    }

    /// Does a job with its notes passed on and, once it reports progress, a bar called `name`.
    pub fn watch<T>(&self, name: &str, job: impl FnOnce(Monitor<'_>) -> T) -> T {
        let bar = OnceLock::new();
        let advance = |progress: &Progress| {
            let bar = bar.get_or_init(|| self.progress(Some(0)));
            bar.set_message(
                progress.preparing.as_ref().map_or(name, |task| task.get(self.lang)).to_owned(),
            );
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        };
        job(Monitor::default().on_progress(&advance).on_note(&|note| self.relay(note)))
    }

    /// A bar of `steps` steps, or a counter, drawn only on a terminal and gone once dropped.
    pub fn progress(&self, steps: Option<u64>) -> ProgressBar {
        let (bar, template) = match steps {
            Some(steps) => (ProgressBar::new(steps), "{msg} {wide_bar} {percent:>3}% {eta}"),
            None => (ProgressBar::no_length(), "{spinner} {msg} {pos} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        self.bars.add(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.failed.load(Ordering::Relaxed)))
    }
}

/// The variables that a shell user sets come first, on every system; then the system's own setting.
fn locale() -> Option<String> {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set).or_else(sys_locale::get_locale)
}
