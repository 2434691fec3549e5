//! The `kansosen` command.

mod commands;
mod console;
mod input;
mod jobs;
mod output;
mod policy_args;

use std::process::ExitCode;

use clap::Parser;

use console::{Console, Language};

/// Reviews shogi games as a person sees them.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Language of reports and messages [default: the system's]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.lang);
    if let Err(failure) = cli.command.run(&console)
        && failure != output::closed()
    {
        console.fail(&failure);
    }
    console.exit_code()
}
