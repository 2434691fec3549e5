//! The `kansosen` command.

mod commands;
mod console;
mod engine_args;
mod input;
mod jobs;
mod output;
mod policy_args;
mod saving;
#[cfg(feature = "server")]
mod server;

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
    // Shells on Windows leave `*.kif` for the program to expand.
    let cli = Cli::parse_from(wild::args_os());
    let console = Console::new(cli.lang);
    // Nobody reading the output, as with `| head`, is not worth reporting.
    if let Err(failure) = cli.command.run(&console)
        && failure.kind() != kansosen::ErrorKind::BrokenPipe
    {
        console.fail(&failure);
    }
    console.exit_code()
}
