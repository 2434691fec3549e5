//! `kansosen usi`.

use std::io;

use messages::Error;

use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, console: &Console) -> Result<(), Error> {
    opponent::usi_server::serve(io::stdin().lock(), io::stdout(), console.lang);
    Ok(())
}
