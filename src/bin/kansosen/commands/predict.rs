//! `kansosen predict`.

use messages::Message;

use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: &Console) -> Result<(), Message> {
    Ok(())
}
