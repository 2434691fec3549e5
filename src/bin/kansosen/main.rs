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

use clap::{CommandFactory, FromArgMatches, Parser};

use console::{Console, Language};

/// The exit status that shells give to a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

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
    let matches = Cli::command().get_matches_from(wild::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // This fails where the signal is ignored, as in a background job. The next run then clears up.
    let _ = ctrlc::try_set_handler(|| storage::discard_drafts(|| std::process::exit(INTERRUPTED)));
    let console = Console::new(cli.lang);
    // Nobody reading the output, as with `| head`, is not worth reporting.
    if let Err(failure) = jobs::check_limit(&matches).and_then(|()| cli.command.run(&console))
        && failure.kind() != kansosen::ErrorKind::BrokenPipe
    {
        console.fail(&failure);
    }
    console.exit_code()
}
