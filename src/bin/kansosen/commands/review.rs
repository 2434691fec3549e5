//! `kansosen review`.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use kansosen::player::PlayerTally;
use kansosen::review::{EarlierGames, ReviewRequest};
use kansosen::{Error, GameReport, Record, Reviewer, convert};
use messages::{error, message};

use super::formations::SourceArgs;
use crate::console::Console;
use crate::engine_args::ReviewArgs;
use crate::output::{Output, Target};
use crate::{input, jobs, saving};

/// While one game waits for its last deep search, the next keeps the other engines busy.
const GAMES_AT_ONCE: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Game records in any format, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// [default: by the extension of -o, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Sum up this player's errors and what to practise, in place of a report on each game
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Keep each game's searches in this folder, so that a killed run carries on
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    review: ReviewArgs,

    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A report to read
    Text,
    /// One line for each game
    Json,
    /// A table with a row for each position, for a spreadsheet or a data frame
    Csv,
    /// The record, with the review as comments and branches; -o may name a folder
    Kif,
    /// One page that works offline; for several games, -o names a folder
    Html,
}

struct Session<'a> {
    reviewer: Reviewer,
    args: &'a Args,
    console: &'a Console,
    /// Set once an engine has failed for good, after which no game is begun.
    stopped: AtomicBool,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut options = args.review.options();
    (options.formations, options.cache) = (args.sources.sources(), args.cache.clone());
    let session = Session {
        reviewer: Reviewer::new(&options)?,
        args: &args,
        console,
        stopped: AtomicBool::new(false),
    };
    session.reviewer.formations().notes().iter().for_each(|note| console.relay(note));
    let records =
        input::games_or_positions(&args.files, console).take_while(|_| !session.is_stopped());
    match (&args.player, args.format()) {
        (Some(player), format @ (Format::Text | Format::Json | Format::Html)) => {
            session.sum_up(records, player, format)
        }
        (Some(_), _) => Err(error!(InvalidArgument, "profile.format")),
        (None, Format::Kif) => {
            let annotated = records.filter_map(|record| {
                Some(session.review(&record, EarlierGames::default())?.annotated(console.lang))
            });
            saving::save(
                annotated,
                (Some(convert::Format::Kif), None),
                &args.files,
                &args.target,
                console,
            )
        }
        (None, Format::Html) => session.save_pages(records),
        (None, format) => session.print(records, format),
    }
}

impl Args {
    fn format(&self) -> Format {
        let extension = self.target.path().and_then(|path| path.extension()).unwrap_or_default();
        self.format.unwrap_or(match extension.to_ascii_lowercase().to_str() {
            Some("kif" | "kifu") => Format::Kif,
            Some("json" | "jsonl") => Format::Json,
            Some("csv") => Format::Csv,
            Some("html" | "htm") => Format::Html,
            _ => Format::Text,
        })
    }
}

impl Session<'_> {
    fn print(&self, records: impl Iterator<Item = Record>, format: Format) -> Result<(), Error> {
        let (mut out, mut is_first) = (self.open()?, true);
        self.review_all(records, |report| {
            self.console.aside(|| match format {
                Format::Json => out.json(&report),
                Format::Csv => out.write(report.csv(std::mem::take(&mut is_first)).as_bytes()),
                _ => out.paragraph(&report.text(self.console.lang)),
            })
        })?;
        out.finish()
    }

    fn save_pages(&self, mut records: impl Iterator<Item = Record>) -> Result<(), Error> {
        let write = |report: &GameReport, mut out: Output| {
            out.write(report.html(self.console.lang).as_bytes())?;
            out.finish()
        };
        if let Some(mut folder) =
            saving::Folder::of(&self.args.target, &self.args.files, self.console)?
        {
            return self.review_all(records, |report| {
                folder.open(&report.record, "html")?.map_or(Ok(()), |out| write(&report, out))
            });
        }
        let (out, first) = (self.open()?, records.next());
        if records.next().is_some() {
            return Err(error!(InvalidArgument, "web.html_one_game"));
        }
        match first.and_then(|record| self.review(&record, EarlierGames::default())) {
            Some(report) => write(&report, out),
            None => out.finish(),
        }
    }

    fn sum_up(
        &self,
        records: impl Iterator<Item = Record>,
        player: &str,
        format: Format,
    ) -> Result<(), Error> {
        let (mut out, mut tally) = (self.open()?, PlayerTally::new(player));
        // One at a time, since each review draws on those before it.
        for record in records {
            if tally.wants(&record)
                && let Some(report) = self.review(&record, tally.earlier(&record))
            {
                tally.add(&report);
            }
        }
        let report = tally.finish()?;
        match format {
            Format::Json => out.json(&report)?,
            Format::Html => out.write(report.html(self.console.lang).as_bytes())?,
            _ => out.line(&report.text(self.console.lang))?,
        }
        out.finish()
    }

    fn open(&self) -> Result<Output<'_>, Error> {
        self.args.target.open(&self.args.files, self.console)
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Hands each review to `take`, in input order.
    fn review_all(
        &self,
        records: impl Iterator<Item = Record>,
        mut take: impl FnMut(GameReport) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        jobs::in_order(
            repeat_n((), self.reviewer.options().jobs.min(GAMES_AT_ONCE)),
            records,
            |(), record| self.review(&record, EarlierGames::default()),
            |report| report.map_or(Ok(()), &mut take),
        )
    }

    fn review(&self, record: &Record, earlier: EarlierGames) -> Option<GameReport> {
        if self.is_stopped() {
            return None;
        }
        let (mut request, name) = (ReviewRequest::new(record), record.name());
        request.earlier = earlier;
        let stop = |failure: Error| {
            self.stopped.store(true, Ordering::Relaxed);
            self.console.fail(
                &failure.context(|cause| message!("review.stopped", game = &name, cause = cause)),
            );
        };
        self.console
            .watch(&name, |monitor| self.reviewer.review_game(&request, monitor))
            .map_err(stop)
            .ok()
    }
}
