//! Standard error: progress, notes and complaints, in the user's language.

use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use messages::{Lang, Message};

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Ja,
    En,
}

pub struct Console {
    pub lang: Lang,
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
        Self { lang, bars: MultiProgress::new(), failed: AtomicBool::new(false) }
    }

    /// Tells the user something that is not a result.
    pub fn note(&self, message: &Message) {
        let printable = |c: char| if c.is_control() && c != '\n' { '\u{fffd}' } else { c };
        let text: String = message.text(self.lang).chars().map(printable).collect();
        // With standard error closed, there is nobody left to tell.
        let _ = self.aside(|| writeln!(std::io::stderr(), "kansosen: {text}"));
    }

    /// Prints results with the progress bars out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bars.suspend(print)
    }

    /// Reports bad input. The work may go on, but the exit status will be 1.
    pub fn fail(&self, message: &Message) {
        self.failed.store(true, Ordering::Relaxed);
        self.note(message);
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
