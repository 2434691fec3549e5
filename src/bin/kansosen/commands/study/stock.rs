//! `kansosen study stock`: the problems that a new user can practise at once.

use std::path::PathBuf;

use kansosen::{Reviewer, internal};
use messages::{Error, error, message};
use study::network::Folder;

use crate::console::Console;
use crate::engine_args::EngineArgs;
use crate::output::Target;

#[derive(clap::Args)]
#[command(mut_arg("nodes", |arg| {
    arg.default_value("250000").help("The nodes of the search that confirms a problem's only answer")
}))]
pub struct Args {
    /// Folders of `study network play`
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// How many to find; half are mates
    #[arg(long, value_name = "N", default_value_t = 1000)]
    problems: usize,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let (mut out, loaded) =
        (args.target.open(&[], console)?, Reviewer::new(&args.engine.options())?);
    let folders =
        args.folders.iter().map(|path| Folder::open(path)).collect::<Result<Vec<_>, _>>()?;
    let (reviewer, bar) =
        (internal::reviewer(&loaded).0, console.progress(Some(args.problems as u64)));
    let problems = study::stock::collect(reviewer, &folders, args.problems, |found| {
        bar.set_position(found as u64)
    })?;
    if problems.is_empty() {
        return Err(error!(NotEnoughData, "training.no_problems"));
    } else if problems.len() < args.problems {
        console.note(&message!("training.few_problems", found = problems.len()));
    }
    problems.iter().try_for_each(|problem| out.line(&problem.to_string()))?;
    out.finish()
}
