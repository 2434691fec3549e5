//! `kansosen convert`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use kansosen::Error;
use kansosen::convert::Format;

use crate::console::Console;
use crate::output::Target;
use crate::{input, saving};

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| {
    arg.help("Write to this file, or one file a game into this folder, instead of standard output")
}))]
pub struct Args {
    /// Game records in any format, folders of them, an SFEN or USI line, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The format to write; kif, ki2 and bod files are in Shift_JIS [default: by the extension of -o]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), ignore_case = true)]
    #[arg(required_unless_present = "output")]
    to: Option<Format>,

    /// Write only the position after this many moves [default for sfen and bod: the last position]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    #[command(flatten)]
    target: Target,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.id()))
        .try_map(|name| name.to_lowercase().parse())
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let records = input::games_or_positions(&args.files, console);
    saving::save(records, (args.to, args.ply), &args.files, &args.target, console)
}
