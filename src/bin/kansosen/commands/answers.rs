//! Where the answers of `tsume` and `hisshi` go.

use std::path::PathBuf;

use indicatif::ProgressBar;
use kansosen::{Error, Lang, Record, convert};
use serde::Serialize;

use crate::console::Console;
use crate::output::{Output, Target};
use crate::saving;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A few lines to read for each problem
    Text,
    /// One line of JSON for each problem
    Json,
    /// The answer with its branches; a file for each problem if `-o` is a folder
    Kif,
}

pub struct Answers<'a> {
    format: Format,
    /// Records are kept, and saved together at the end.
    out: Option<Output<'a>>,
    records: Vec<Record>,
    /// Shown once an answer has not gone to the terminal, where it would show the progress itself.
    progress: Option<ProgressBar>,
    files: &'a [PathBuf],
    target: &'a Target,
    console: &'a Console,
}

impl<'a> Answers<'a> {
    pub fn open(
        format: Format,
        files: &'a [PathBuf],
        target: &'a Target,
        console: &'a Console,
    ) -> Result<Self, Error> {
        let out = (format != Format::Kif).then(|| target.open(files, console)).transpose()?;
        Ok(Self { format, out, records: Vec::new(), progress: None, files, target, console })
    }

    pub fn add<Report: Serialize>(
        &mut self,
        report: Result<Report, Error>,
        text: fn(&Report, Lang) -> String,
        record: fn(&Report, Lang) -> Record,
    ) -> Result<(), Error> {
        if self.out.is_none() || self.target.path().is_some() {
            self.count_unshown();
        }
        match (report, &mut self.out) {
            (Err(failure), _) => self.console.fail(&failure),
            (Ok(report), None) => self.records.push(record(&report, self.console.lang)),
            (Ok(report), Some(out)) if self.format == Format::Json => out.json(&report)?,
            (Ok(report), Some(out)) => out.line(&text(&report, self.console.lang))?,
        }
        Ok(())
    }

    pub fn count_unshown(&mut self) {
        self.progress.get_or_insert_with(|| self.console.progress(None)).inc(1);
    }

    pub fn line(&mut self, text: &str) -> Result<(), Error> {
        self.progress = None;
        self.out.as_mut().map_or(Ok(()), |out| out.line(text))
    }

    pub fn finish(self) -> Result<(), Error> {
        let Self { out, records, progress, files, target, console, .. } = self;
        drop(progress);
        let kif = (Some(convert::Format::Kif), None);
        out.map_or_else(
            || saving::save(records.into_iter(), kif, files, target, console),
            Output::finish,
        )
    }
}
