//! `kansosen study ordering`: the weights that order the engine's quiet moves.

use std::path::PathBuf;

use messages::{Error, message};

use crate::console::Console;
use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// People's games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Leave out the first N games, as a validation set
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,

    /// Write the weights to this file
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let games = input::games(&args.files, console).skip(args.skip);
    let learned = study::ordering::learn(&games.collect::<Vec<_>>())?;
    storage::write_whole(&args.output, &learned.file)
        .map_err(|error| storage::io_error(&args.output, &error))?;
    let agreement = format!("{:.1}%", 100.0 * learned.agreement);
    console.note(&message!(
        "training.ordered",
        positions = learned.positions,
        agreement = agreement
    ));
    Ok(())
}
