//! `kansosen ayo review`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use kansosen::Error;
use kansosen::ayo::{Analyser, Game, ReviewRequest, Rules};

use super::games;
use super::tables::TableArgs;
use crate::commands::TextOrJson;
use crate::console::Console;
use crate::jobs;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// An OGN file, a folder of them, - for standard input, or moves such as FfEa
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,

    /// [default: the record's Variant tag, or else ayo]
    #[arg(long, value_parser = super::rules())]
    rules: Option<Rules>,

    /// Positions to search for each move
    #[arg(long, value_name = "N", default_value_t = NonZeroU64::new(ReviewRequest::DEFAULT_NODES).unwrap())]
    nodes: NonZeroU64,

    /// Games to review at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    tables: TableArgs,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let read = args.games.iter().flat_map(|argument| games::read(argument, args.rules));
    let games: Vec<_> = read.flat_map(|game| game.map_err(|bad| console.fail(&bad))).collect();
    let (analyser, mut out) = (Analyser::new(&args.tables.options()), Output::stdout(console));
    let review = |(): &mut (), game: Game| {
        let mut request = ReviewRequest::new(&game);
        request.nodes = args.nodes.get();
        console.watch(game.name(), |monitor| analyser.review(&request, monitor))
    };
    let threads = vec![(); jobs::count(args.jobs).min(games.len())];
    jobs::in_order(threads, games.into_iter(), review, |report| {
        let report = report?;
        console.aside(|| match args.format {
            TextOrJson::Json => out.json(&report),
            TextOrJson::Text => out.line(&(report.text(console.lang) + "\n")),
        })
    })?;
    out.finish()
}
