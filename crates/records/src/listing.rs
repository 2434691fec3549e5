//! Finding the record files in folders.

use std::fs::DirEntry;
use std::io;
use std::path::{Path, PathBuf};

use messages::{Error, Message, error, message};

/// The files that are read in a folder. A file named outright may have any extension.
const EXTENSIONS: [&str; 12] =
    ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "bod", "sfen", "usi", "jsonl", "json", "txt"];

/// The record files that some paths stand for. A folder stands for those in it and in its subfolders,
/// sorted by name, with `g-2` before `g-10`.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Result<PathBuf, Error>>,
    /// The files in folders that have other extensions.
    passed_over: Vec<PathBuf>,
}

impl Listing {
    pub fn of(arguments: &[PathBuf]) -> Self {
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
                )
                .with_file(path)));
            }
        }
        listing
    }

    /// Tells of the files that were passed over, if there were any.
    pub fn note(&self) -> Option<Message> {
        let first = self.passed_over.first()?.as_path();
        Some(message!("input.passed_over", count = self.passed_over.len(), first = first))
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut entries = match folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) => return self.files.push(Err(storage::io_error(folder, &error))),
        };
        // Hidden files include the `._game.kif` that macOS leaves beside each file on a USB stick.
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        // By the stem, so that `g.kif`, a collection's first game, comes before `g-2.kif`.
        let stem = |entry: &DirEntry| entry.path().with_extension("").display().to_string();
        let mut entries: Vec<_> = entries.into_iter().map(|entry| (stem(&entry), entry)).collect();
        entries.sort_by(|(a, one), (b, other)| {
            natord::compare(a, b).then_with(|| one.file_name().cmp(&other.file_name()))
        });
        for (_, entry) in entries {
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
