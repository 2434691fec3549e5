//! `FILE` arguments as one stream of games. What cannot be read is reported, and the rest go on.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use messages::{Message, message};
use records::Reader;
use shogi::Game;

use crate::console::Console;
use crate::output::printable;

/// The files that are read in a folder. A file named outright may have any extension.
const EXTENSIONS: [&str; 12] =
    ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "bod", "sfen", "usi", "jsonl", "json", "txt"];

/// A game, and where it came from.
pub struct Record {
    pub game: Game,
    /// `-` for standard input, or the argument itself if that is the game.
    pub path: PathBuf,
    /// Its place in that file, from 1, counting unreadable games too.
    pub number: usize,
}

impl Record {
    /// What to call the game in a report: its id, or its file and place. Safe for a terminal.
    pub fn name(&self) -> String {
        printable(&match (&self.game.id, self.number) {
            (Some(id), _) => id.clone(),
            (None, 1) => self.path.display().to_string(),
            (None, number) => format!("{}#{number}", self.path.display()),
        })
    }
}

/// The games in files, in folders (sorted, with their subfolders) and on standard input (`-`).
pub fn games(files: &[PathBuf], console: &Console) -> impl Iterator<Item = Record> + Send {
    read_all(files, console, false)
}

/// The same, where an argument that names no file may itself be an SFEN or a USI line.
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
        let opened = file.and_then(|path| Ok((open(&path, literals, console)?, path)));
        let opened = opened.inspect_err(|failure| console.fail(failure)).ok();
        opened.into_iter().flat_map(move |(reader, path)| read(reader, path, console))
    })
}

type Source = Reader<Box<dyn Read + Send>>;

fn open(path: &Path, literals: bool, console: &Console) -> Result<Source, Message> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            console.note(&message!("input.paste"));
        }
        return Ok(Source::new(Box::new(io::stdin())).named(Path::new("<stdin>")));
    }
    match (std::fs::File::open(path), path.to_str()) {
        (Ok(file), _) => Ok(Source::new(Box::new(file)).named(path)),
        (Err(_), Some(text)) if literals && records::is_position(text) => {
            Ok(Source::new(Box::new(Cursor::new(text.to_owned()))))
        }
        (Err(error), _) if error.kind() == io::ErrorKind::NotFound => {
            Err(message!("input.missing", path = path))
        }
        (Err(error), _) => Err(storage::io_error(path, &error)),
    }
}

fn read(mut reader: Source, path: PathBuf, console: &Console) -> impl Iterator<Item = Record> {
    let mut number = 0;
    std::iter::from_fn(move || {
        loop {
            number += 1;
            match reader.next()? {
                Ok(game) => {
                    reader.notes().for_each(|note| console.note(&note));
                    return Some(Record { game, path: path.clone(), number });
                }
                Err(failure) => console.fail(&failure),
            }
        }
    })
}

/// The files that the arguments stand for.
pub fn files(arguments: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    Listing::of(arguments).files.into_iter().flatten()
}

#[derive(Default)]
struct Listing {
    files: Vec<Result<PathBuf, Message>>,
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
                listing.files.push(Err(message!("input.empty_folder", path = path, known = known)));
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
