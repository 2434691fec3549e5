//! `kansosen predict`: the moves a person would probably play, in each position of a game.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::LazyLock;

use kansosen::predict::{PredictRequest, Predictor, SearchOptions};
use kansosen::{Error, Model, Monitor, Note};
use messages::message;

use super::TextOrJson;
use crate::console::Console;
use crate::engine_args::EngineArgs;
use crate::output::Target;
use crate::policy_args::PolicyArgs;
use crate::{input, jobs};

#[derive(clap::Args)]
#[command(mut_arg("nodes", |arg| informed_nodes(arg).requires("informed")))]
#[command(mut_arg("engine", |arg| arg.requires("informed")))]
#[command(mut_arg("eval", |arg| arg.requires("informed")))]
#[command(mut_arg("jobs", |arg| arg.help("How many threads to use [default: one for each core]")))]
pub struct Args {
    /// Game records, folders of them, `-` for standard input, or an SFEN in quotes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    policy: PolicyArgs,

    /// A table to read, or one line of JSON for each game
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    #[command(flatten)]
    target: Target,

    /// Search the likely moves too: slower, and right more often
    #[arg(long)]
    informed: bool,

    /// Weights made by `kansosen study informed` [default: the built-in ones]
    #[arg(long, value_name = "FILE", requires = "informed")]
    weights: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,
}

/// `--nodes` as an informed prediction means it.
pub fn informed_nodes(nodes: clap::Arg) -> clap::Arg {
    static DEFAULT: LazyLock<String> = LazyLock::new(|| SearchOptions::default().nodes.to_string());
    nodes.default_value(DEFAULT.as_str()).help("The most nodes to search in a position")
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut options = args.policy.options();
    options.informed = args.informed.then(|| args.search());
    let predictor = Predictor::new(&options)?;
    let mut out = args.target.open(&args.files, console)?;
    // Results on the terminal show the progress themselves.
    let progress = args.target.path().map(|_| console.progress(None));
    // A search shares out each game's positions among its own threads.
    let games_at_once = if args.informed { 1 } else { args.engine.jobs() };
    let relay = |note: &Note| console.relay(note);
    jobs::in_order(
        repeat_n((), games_at_once),
        input::games_or_positions(&args.files, console),
        |(), record| {
            let report = predictor
                .predict(&PredictRequest::new(&record), Monitor::default().on_note(&relay));
            let failed = |cause| message!("informed.failed", game = record.name(), cause = cause);
            report.map_err(|failure| failure.context(failed))
        },
        |report| {
            progress.iter().for_each(|progress| progress.inc(1));
            match (report, args.format) {
                (Ok(report), TextOrJson::Json) => out.json(&report)?,
                (Ok(report), TextOrJson::Text) => out.paragraph(&report.text(console.lang))?,
                (Err(failure), _) => console.fail(&failure),
            }
            Ok(())
        },
    )?;
    out.finish()
}

impl Args {
    fn search(&self) -> SearchOptions {
        let mut search = SearchOptions::default();
        (search.engine, search.jobs) = (self.engine.choice(), self.engine.jobs());
        (search.nodes, search.weights) =
            (self.engine.nodes(), self.weights.clone().map(Model::File));
        search
    }
}
