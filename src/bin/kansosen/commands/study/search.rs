//! `kansosen study search`: the whole search against itself without one technique.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use engine::Technique;
use messages::{Error, message};
use study::matches::{self, Limits, Match};

use crate::console::Console;
use crate::engine_args::EvalArgs;
use crate::output::Output;
use crate::{input, jobs};

const OPENING_PLIES: usize = 40;
const DECISIVE_SCORE: u16 = 1500;

#[derive(clap::Args)]
pub struct Args {
    /// Games to take the openings from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The technique to measure; may be repeated [default: each in turn]
    #[arg(long, value_name = "NAME", value_parser = techniques())]
    technique: Vec<Technique>,

    /// Pairs of games for each technique
    #[arg(long, value_name = "N", default_value = "100")]
    pairs: NonZeroUsize,

    /// Nodes for each move
    #[arg(long, value_name = "N", default_value = "3000")]
    nodes: NonZeroU64,

    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    evaluation: EvalArgs,
}

fn techniques() -> impl TypedValueParser<Value = Technique> {
    let known = || Technique::ALL.iter().copied();
    PossibleValuesParser::new(known().map(Technique::name))
        .try_map(move |name| known().find(|technique| technique.name() == name).ok_or("unknown"))
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let evaluation = args.evaluation.load()?;
    let games = input::games(&args.files, console);
    let mut plan = Match {
        openings: matches::openings(games, OPENING_PLIES, 1),
        pairs: args.pairs.get(),
        jobs: jobs::count(args.jobs),
        ..Match::new(["with", "without"].map(String::from), [Limits::nodes(args.nodes.get()); 2])
    };
    plan.rules.adjudicate = Some(DECISIVE_SCORE);
    let mut out = Output::stdout(console);
    for &technique in if args.technique.is_empty() { Technique::ALL } else { &args.technique } {
        let bar = console.progress(Some(plan.pairs as u64)).with_message(technique.name());
        let players = || Ok(study::search::rivals(&evaluation, technique));
        let elo = plan.play(players, |_, _| bar.inc(1))?.tally.elo();
        drop(bar);
        let [elo, low, high] = [elo.estimate, elo.low, elo.high].map(|elo| format!("{elo:+.0}"));
        let worth = message!(
            "search.worth",
            technique = technique.name(),
            elo = elo,
            low = low,
            high = high
        );
        out.line(&worth.text(console.lang))?;
    }
    out.finish()
}
