//! `kansosen review`.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use messages::{Message, message};
use review::{Review, Reviewer, render};

use super::formations::{SourceArgs, Sources};
use crate::console::Console;
use crate::input::{self, Record};
use crate::output::Target;
use crate::review_args::{Bar, ReviewArgs};
use crate::{jobs, saving};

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
    /// The record, with the review as comments and branches; -o may name a folder
    Kif,
}

struct Session<'a> {
    reviewer: Reviewer,
    sources: Sources,
    console: &'a Console,
    /// Set once an engine has failed for good, after which no game is begun.
    stopped: AtomicBool,
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let (sources, reviewer) = (args.sources.load()?, args.review.reviewer()?);
    let session = Session { reviewer, sources, console, stopped: AtomicBool::new(false) };
    let records =
        input::games_or_positions(&args.files, console).take_while(|_| !session.is_stopped());
    let format = args.format();
    if format == Format::Kif {
        let annotated = records.filter_map(|mut record| {
            let review = session.review(&record)?;
            render::annotate(&mut record.game, &review, console.lang);
            Some(record)
        });
        return saving::save(
            annotated,
            Some(records::Format::Kif),
            &args.files,
            &args.target,
            console,
        );
    }

    let mut out = args.target.open(&args.files, console)?;
    let mut separator = "";
    jobs::in_order(
        repeat_n((), jobs::count(args.review.engine.jobs).min(GAMES_AT_ONCE)),
        records,
        |(), record| session.review(&record).map(|review| (record, review)),
        |reviewed| {
            let Some((record, review)) = reviewed else { return Ok(()) };
            if format == Format::Json {
                return console
                    .aside(|| out.json(&render::json::review(record.game.id.as_deref(), &review)));
            }
            let text = render::text(&record.name(), &record.game, &review, console.lang);
            console
                .aside(|| out.line(&format!("{}{text}", std::mem::replace(&mut separator, "\n"))))
        },
    )?;
    out.finish()
}

impl Args {
    fn format(&self) -> Format {
        let extension = self.target.path().and_then(|path| path.extension()).unwrap_or_default();
        self.format.unwrap_or(match extension.to_ascii_lowercase().to_str() {
            Some("kif" | "kifu") => Format::Kif,
            Some("json" | "jsonl") => Format::Json,
            _ => Format::Text,
        })
    }
}

impl Session<'_> {
    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    fn review(&self, record: &Record) -> Option<Review> {
        if self.is_stopped() {
            return None;
        }
        let bar = Bar(self.console.progress(Some(0)).with_message(record.name()));
        let review = self.reviewer.review(&record.game, self.sources.report(&record.game), &bar);
        self.reviewer.analysts.take_notes().iter().for_each(|note| self.console.note(note));
        let stop = |cause| {
            self.stopped.store(true, Ordering::Relaxed);
            self.console.fail(&message!("review.stopped", game = record.name(), cause = cause));
        };
        review.map_err(stop).ok()
    }
}
