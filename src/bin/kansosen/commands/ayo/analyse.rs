//! `kansosen ayo analyse`.

use std::num::{NonZeroU16, NonZeroU64};
use std::time::Duration;

use kansosen::Error;
use kansosen::ayo::{AnalyseRequest, Analyser, Game, Rules, Side};

use super::tables::TableArgs;
use crate::commands::TextOrJson;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Such as 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S (pits A to f, the stores, the side to move), or
    /// startpos, or moves from the start such as FfEa
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,

    #[arg(long, value_parser = super::rules(), default_value = "ayo")]
    rules: Rules,

    /// Positions to search [default: 10000000, unless there is another limit]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// Plies to search
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU16>,

    /// Milliseconds to search for
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU64>,

    /// With more than one, estimates vary from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,

    #[command(flatten)]
    tables: TableArgs,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let read = |text: &String| Game::parse(text, args.rules).map_err(|bad| console.fail(&bad));
    let games: Vec<_> = args.positions.iter().flat_map(read).collect();
    let (analyser, mut out) = (Analyser::new(&args.tables.options()), Output::stdout(console));
    for game in &games {
        let mut request = AnalyseRequest::new(game);
        request.depth = args.depth.map(|depth| depth.get().into());
        request.nodes = args.nodes.map(NonZeroU64::get);
        request.time = args.movetime.map(|time| Duration::from_millis(time.get()));
        request.threads = args.threads.into();
        let report = console.watch("", |monitor| analyser.analyse(&request, monitor))?;
        match args.format {
            TextOrJson::Json => out.json(&report)?,
            TextOrJson::Text => {
                out.line(&game.diagram(Side::South, console.lang))?;
                out.line(&report.text(console.lang))?;
            }
        }
    }
    out.finish()
}
