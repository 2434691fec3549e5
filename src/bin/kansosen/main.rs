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

use std::io::{IsTerminal, stdin, stdout};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use messages::message;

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
    let mut args: Vec<_> = wild::args_os().collect();
    // A double click starts the program in a terminal, with no arguments.
    let is_clicked = cfg!(feature = "server")
        && args.len() == 1
        && stdin().is_terminal()
        && stdout().is_terminal();
    args.extend(is_clicked.then(|| "serve".into()));
    let matches = Cli::command().get_matches_from(args);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // This fails where the signal is ignored, as in a background job. The next run then clears up.
    let _ = ctrlc::try_set_handler(|| storage::discard_drafts(|| std::process::exit(INTERRUPTED)));
    let console = Console::new(cli.lang);
    if is_clicked {
        console.note(&message!("web.other_commands"));
    }
    // Nobody reading the output, as with `| head`, is not worth reporting.
    if let Err(failure) = jobs::check_limit(&matches).and_then(|()| cli.command.run(&console))
        && failure.kind() != kansosen::ErrorKind::BrokenPipe
    {
        console.fail(&failure);
        if is_clicked {
            // The terminal closes when the program ends, and the message would go with it.
            console.note(&message!("web.press_enter"));
            let _ = stdin().read_line(&mut String::new());
        }
    }
    console.exit_code()
}
