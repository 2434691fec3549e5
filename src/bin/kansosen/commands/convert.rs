//! `kansosen convert`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use messages::{Message, message};
use records::Format;
use shogi::{Game, Position};

use crate::console::Console;
use crate::input::{self, Record};
use crate::output::Target;
use crate::saving;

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
    PossibleValuesParser::new(Format::ALL.map(Format::extension))
        .try_map(|name| Format::from_path(&Path::new("game").with_extension(name)).ok_or("unknown"))
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let records = input::games_or_positions(&args.files, console).filter_map(|record| {
        cut(record, args.ply).inspect_err(|failure| console.fail(failure)).ok()
    });
    saving::save(records, args.to, &args.files, &args.target, console)
}

/// The game as it is, or only its position after `ply` moves.
fn cut(record: Record, ply: Option<usize>) -> Result<Record, Message> {
    let Some(ply) = ply else { return Ok(record) };
    let history = record.game.history(ply);
    if history.moves().len() < ply {
        return Err(message!(
            "convert.too_short",
            game = record.name(),
            moves = history.moves().len()
        ));
    }
    let mut game = Game::new(Position::from_setup(&history.position().setup())?);
    game.id = record.game.id;
    Ok(Record { game, ..record })
}
