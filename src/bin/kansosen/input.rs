//! `FILE` arguments as one stream of games. What cannot be read is reported, and the rest go on.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use kansosen::{Error, Record, Records};
use messages::{error, message};
use records::Listing;

use crate::console::Console;

/// The games in files, in folders (sorted, with their subfolders) and on standard input (`-`), as
/// the studies take them.
#[cfg(feature = "study")]
pub fn games(files: &[PathBuf], console: &Console) -> impl Iterator<Item = shogi::Game> + Send {
    records(files, console).map(kansosen::internal::into_game)
}

/// The same, with each game's name.
#[cfg(feature = "study")]
pub fn records(files: &[PathBuf], console: &Console) -> impl Iterator<Item = Record> + Send {
    read_all(files, console, false)
}

/// The games in files, in folders and on standard input, where an argument that names no file may
/// itself be an SFEN or a USI line.
pub fn games_or_positions(
    files: &[PathBuf],
    console: &Console,
) -> impl Iterator<Item = Record> + Send {
    read_all(files, console, true)
}

fn read_all(
    arguments: &[PathBuf],
    console: &Console,
    literals: bool,
) -> impl Iterator<Item = Record> + Send {
    // Folders are listed before any result is written into them.
    let listing = Listing::of(arguments);
    listing.note().iter().for_each(|note| console.note(note));
    listing.files.into_iter().flat_map(move |file| {
        let opened = file.and_then(|path| open(&path, literals, console));
        let records = opened.inspect_err(|failure| console.fail(failure)).into_iter().flatten();
        records.filter_map(|record| {
            let record = record.inspect_err(|failure| console.fail(failure)).ok()?;
            record.notes().iter().for_each(|note| console.relay(note));
            Some(record)
        })
    })
}

type Source = Records<Box<dyn Read + Send>>;

fn open(path: &Path, literals: bool, console: &Console) -> Result<Source, Error> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            console.note(&message!("input.paste"));
        }
        return Ok(Source::new(Box::new(io::stdin())).in_file(Path::new("<stdin>")).labelled("-"));
    }
    match (std::fs::File::open(path), path.to_str()) {
        (Ok(file), _) => Ok(Source::new(Box::new(file)).in_file(path)),
        (Err(_), Some(text)) if literals && records::is_position(text) => {
            Ok(Source::new(Box::new(Cursor::new(text.to_owned()))).labelled(text))
        }
        (Err(error), _) if error.kind() == io::ErrorKind::NotFound => {
            Err(error!(NotFound, "input.missing", path = path))
        }
        (Err(error), _) => Err(storage::io_error(path, &error)),
    }
}

/// The files that the arguments stand for.
pub fn files(arguments: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    Listing::of(arguments).files.into_iter().flatten()
}
