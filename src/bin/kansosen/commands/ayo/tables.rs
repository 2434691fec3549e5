//! `kansosen ayo tables`, and the tables that the other commands use.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use ayo::tables::{MOST_SEEDS, SMALL_SEEDS};
use kansosen::Error;
use kansosen::ayo::{Options, Rules, TableStore, TablesRequest, build_tables};
use messages::{error, message};

use crate::commands::TextOrJson;
use crate::console::Console;
use crate::jobs;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Build every table up to this many seeds. 20 takes 230 MB, and 24 takes 1.3 GB
    #[arg(long, value_name = "N", default_value_t = SMALL_SEEDS, value_parser = seeds())]
    seeds: u8,

    #[arg(long, value_parser = super::rules(), default_value = "ayo")]
    rules: Rules,

    #[command(flatten)]
    folder: Folder,

    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

#[derive(clap::Args)]
struct Folder {
    /// Where the endgame tables are kept [default: $KANSOSEN_TABLES, or your cache folder]
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct TableArgs {
    #[command(flatten)]
    folder: Folder,

    /// Use tables up to this many seeds, building them if need be [default: 16, or all there are]
    #[arg(long, value_name = "N", value_parser = seeds())]
    table_seeds: Option<u8>,
}

fn seeds() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=i64::from(MOST_SEEDS))
}

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.tables = self.folder.tables.clone().map(TableStore::Folder).unwrap_or_default();
        options.table_seeds = self.table_seeds;
        options
    }

    /// The tables for boards of at most `needed` seeds, for the commands that drive engines
    /// themselves.
    pub fn open(
        &self,
        rules: ayo::Rules,
        needed: u8,
        console: &Console,
    ) -> Result<Arc<ayo::Tables>, Error> {
        console.watch("", |monitor| {
            kansosen::internal::ayo_tables(&self.options(), rules, needed, monitor)
        })
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let (mut request, jobs) = (TablesRequest::new(args.rules), jobs::count(args.jobs));
    (request.seeds, request.folder) = (args.seeds, args.folder.tables);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|cause| {
        error!(OutOfResources, "review.no_threads", jobs = jobs, cause = cause.to_string())
    })?;
    let report = pool.install(|| console.watch("", |monitor| build_tables(&request, monitor)))?;
    let mut out = Output::stdout(console);
    match args.format {
        TextOrJson::Json => report.tables.iter().try_for_each(|table| out.json(table))?,
        TextOrJson::Text => {
            let (rules, path) = (args.rules.id(), report.folder.as_path());
            let done = message!("ayo.tables_ready", rules = rules, seeds = args.seeds, path = path);
            out.line(&done.text(console.lang))?;
        }
    }
    out.finish()
}
