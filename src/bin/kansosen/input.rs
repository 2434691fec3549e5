//! `FILE` arguments as one stream of games. What cannot be read is reported, and the rest go on.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use kansosen::{Error, Record, Records};
use messages::{error, message};

use crate::console::Console;

/// The files that are read in a folder. A file named outright may have any extension.
const EXTENSIONS: [&str; 12] =
    ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "bod", "sfen", "usi", "jsonl", "json", "txt"];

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
    let Listing { files, passed_over } = Listing::of(arguments);
    if let Some(first) = passed_over.first() {
        console.note(&message!(
            "input.passed_over",
            count = passed_over.len(),
            first = first.as_path()
        ));
    }
    files.into_iter().flat_map(move |file| {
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

#[derive(Default)]
struct Listing {
    files: Vec<Result<PathBuf, Error>>,
    /// The files in folders that have other extensions.
    passed_over: Vec<PathBuf>,
}

impl Listing {
    fn of(arguments: &[PathBuf]) -> Self {
        let mut listing = Self::default();
        for argument in arguments {
            let before = listing.files.len();
            if argument == Path::new("-") || !argument.is_dir() {
                listing.files.push(Ok(argument.clone()));
            } else {
                listing.add_folder(argument);
            }
            if listing.files.len() == before {
                let (path, known) = (argument.as_path(), EXTENSIONS.join(", "));
                listing.files.push(Err(error!(
                    Empty,
                    "input.empty_folder",
                    path = path,
                    known = known
                )));
            }
        }
        listing
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut entries = match folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) => return self.files.push(Err(storage::io_error(folder, &error))),
        };
        // Hidden files include the `._game.kif` that macOS leaves beside each file on a USB stick.
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_cached_key(|entry| entry.file_name());
        for entry in entries {
            let path = entry.path();
            let extension = path.extension().unwrap_or_default();
            // A link to a folder is not followed, since it could lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&path);
            } else if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                self.files.push(Ok(path));
            } else {
                self.passed_over.push(path);
            }
        }
    }
}
