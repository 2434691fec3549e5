//! `kansosen convert`.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use messages::{Message, message};
use records::{Format, Writer, Written};
use shogi::{Game, Position};

use crate::console::Console;
use crate::input::{self, Record};
use crate::output::{Output, Target};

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
    let path = args.target.path();
    let folder = path.filter(|path| is_folder(path));
    let format = match (args.to, path.filter(|_| folder.is_none())) {
        (Some(format), Some(path)) => Some(format.for_path(path)),
        (format, path) => format.or(path.and_then(Format::from_path)),
    };
    let format = format.ok_or_else(|| message!("convert.no_format"))?;
    let records = input::games_or_positions(&args.files, console).filter_map(|record| {
        cut(record, args.ply).inspect_err(|failure| console.fail(failure)).ok()
    });
    let mut conversion = Conversion { format, console, told: HashSet::new() };
    match folder {
        Some(folder) => conversion.fill_folder(records, folder, &args),
        None => conversion.fill_file(records, &args),
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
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

struct Conversion<'a> {
    format: Format,
    console: &'a Console,
    /// Each kind of loss is told once, of the first game that has it.
    told: HashSet<String>,
}

impl Conversion<'_> {
    fn fill_file(
        &mut self,
        records: impl Iterator<Item = Record>,
        args: &Args,
    ) -> Result<(), Message> {
        let mut out = args.target.open(&args.files, self.console)?;
        let mut writer = Writer::new(self.format);
        // A diagram on standard output is there to be read or pasted.
        if args.target.path().is_none()
            && (std::io::stdout().is_terminal() || self.format == Format::Bod)
        {
            writer = writer.in_utf8();
        }
        for (index, record) in records.enumerate() {
            if index == 1 && !self.format.holds_many() {
                self.console.note(&message!("convert.many"));
            }
            self.write(&mut writer, &record, &mut out)?;
        }
        out.finish()
    }

    fn fill_folder(
        &mut self,
        records: impl Iterator<Item = Record>,
        folder: &Path,
        args: &Args,
    ) -> Result<(), Message> {
        std::fs::create_dir_all(folder).map_err(|error| storage::io_error(folder, &error))?;
        let mut names = HashSet::new();
        let files = input::files(&args.files);
        let inputs: HashSet<_> = files.filter_map(|file| file.canonicalize().ok()).collect();
        for record in records {
            let path = folder.join(self.file_name(&record, &mut names));
            // These names are not the user's choice, so any file that has one is protected.
            // An input is never replaced here: it may hold games that are still to be read.
            if path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                self.console.fail(&message!("convert.input_in_folder", path = path.as_path()));
            } else if path.exists() && !args.target.overwrite {
                self.console.fail(&message!("convert.exists", path = path.as_path()));
            } else {
                let mut out = Output::file(&path, self.console)?;
                self.write(&mut Writer::new(self.format), &record, &mut out)?;
                out.finish()?;
            }
        }
        Ok(())
    }

    /// The input's name, with the game's number if it is not the first, made unique.
    fn file_name(&self, record: &Record, taken: &mut HashSet<String>) -> String {
        let stem = record.path.file_stem().filter(|_| record.path.is_file());
        let mut stem = stem.map_or("game".into(), |stem| stem.to_string_lossy().into_owned());
        if record.number > 1 {
            stem += &format!("-{}", record.number);
        }
        let mut name = stem.clone();
        for copy in 2.. {
            // Windows and macOS do not tell names apart by case.
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}_{copy}");
        }
        format!("{name}.{}", self.format.extension())
    }

    fn write(
        &mut self,
        writer: &mut Writer,
        record: &Record,
        out: &mut Output,
    ) -> Result<(), Message> {
        let Written { bytes, losses } = writer.write(&record.game);
        for loss in losses {
            if self.told.insert(loss.to_string()) {
                self.console.note(&message!("convert.loss", game = record.name(), loss = loss));
            }
        }
        out.write(&bytes)
    }
}
