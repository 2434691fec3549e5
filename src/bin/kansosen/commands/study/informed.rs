//! `kansosen study informed`: fits the weights of `predict --informed`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use fallibility::informed::Weights;
use kansosen::internal;
use messages::{Error, message};
use policy::{Level, Policy};
use study::policy::Fitter;

use super::policy::{Collection, agreement};
use crate::commands::predict::informed_nodes;
use crate::console::Console;
use crate::engine_args::EngineArgs;

#[derive(clap::Args)]
#[command(mut_arg("nodes", informed_nodes))]
#[command(mut_arg("hold_out", |arg| arg.help(
    "Fit to each level's first N games, a tenth at most, which the policy must not have learnt from"
)))]
pub struct Args {
    #[command(flatten)]
    collection: Collection,

    /// About how many positions of each level to search
    #[arg(long, value_name = "N", default_value = "5000")]
    positions: NonZeroUsize,

    /// The policy to correct [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let (mut out, path) = args.collection.open(console)?;
    let fitter = Fitter {
        policy: args.policy.as_deref().map_or_else(|| Ok(Policy::embedded()), Policy::load)?,
        engines: internal::engine_pool(&args.engine.choice(), args.engine.jobs())?,
        nodes: args.engine.nodes(),
        positions: args.positions.get(),
    };
    let (records, mut weights) = (args.collection.read(console), Weights::embedded());
    for level in Level::ALL.into_iter().filter(|&level| !args.collection.files(level).is_empty()) {
        let fit = console.watch("", |monitor| {
            fitter.fit((&records, args.collection.selection()), level, &internal::tracker(monitor))
        });
        fitter.engines.take_notes().iter().for_each(|note| console.note(note.message()));
        let fit = fit?;
        let [alone, informed] = [fit.alone, fit.informed].map(|found| agreement(level, &found));
        console.note(&message!("informed.fitted", alone = alone, informed = informed));
        weights.0[level as usize] = fit.weights;
    }
    out.write(&weights.to_bytes())?;
    out.finish()?;
    console.note(&message!("informed.written", path = path));
    Ok(())
}
