//! One module for each command.

use clap::Subcommand;
use messages::Message;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _console: &Console) -> Result<(), Message> {
        match self {}
    }
}
