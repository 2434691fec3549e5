//! A whole library as one file, to keep safe or to carry to another device.
//!
//! The file is a ZIP of the library's own files, so unzipping it gives a folder that
//! [`Library::open`] opens, and a ZIP of such a folder can be unpacked.

use std::io::{self, Cursor, Read, Seek, Write};

use std::sync::{Mutex, PoisonError};

use messages::{Error, ErrorKind, Text, error, message};
use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::games::game_key;
use super::progress::PROGRESS_KEY;
use super::{Export, GAMES_FOLDER, Library, Storage, ayo_games};
use crate::play;

const FILE_NAME: &str = "kansosen-library.zip";
/// No file of a library comes near this size.
const MOST_BYTES: u64 = 64 << 20;

/// What [`Library::unpack`] did. Serialised, it is the answer to `POST /api/library`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct UnpackReport {
    /// How many games were added.
    pub new_games: usize,
    /// How many were there already.
    pub known_games: usize,
    /// What was left out, and why.
    pub notes: Vec<Text>,
}

/// The files of a pack, which are unzipped as they are read.
struct Packed<R> {
    archive: Mutex<ZipArchive<R>>,
    /// The keys, each with its place in the archive.
    keys: Vec<(String, usize)>,
}

impl Library {
    /// Every game, review, try at a drill and game in progress, as one file.
    pub fn pack(&self) -> Result<Export, Error> {
        let _lock = self.write_lock()?;
        let mut keys = self.game_keys()?;
        keys.retain(|key| is_packed(key));
        keys.sort();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for key in keys.iter().map(String::as_str).chain(LOOSE_KEYS) {
            let Some(bytes) = self.read(key)? else { continue };
            let started =
                zip.start_file(key, SimpleFileOptions::default()).map_err(io::Error::from);
            started.and_then(|()| zip.write_all(&bytes)).map_err(|it| self.io_error(key, &it))?;
        }
        let file = zip.finish().map_err(|cause| self.io_error(FILE_NAME, &cause.into()))?;
        Ok(Export { file_name: FILE_NAME.to_owned(), bytes: file.into_inner(), losses: Vec::new() })
    }

    /// Adds what a file from [`Library::pack`] holds, and removes nothing. Of a game or a review that
    /// both have, this library's stays. Of the tries at a drill, the later ones do.
    pub fn unpack(&self, file: impl Read + Seek + Send + 'static) -> Result<UnpackReport, Error> {
        let other = Self::new(Packed::open(file)?);
        let (_lock, mut report) = (self.write_lock()?, UnpackReport::default());
        for key in other.game_keys()? {
            let taken = match key.rsplit('.').next() {
                Some("game") => self.take_game(&other, &key, &mut report.notes),
                Some(ayo_games::EXTENSION) => self.take_ayo(&other, &key),
                _ => continue,
            };
            match unless_unreadable(taken, &mut report.notes)? {
                Some(true) => report.new_games += 1,
                Some(false) => report.known_games += 1,
                None => {}
            }
        }
        unless_unreadable(self.take_tries(&other), &mut report.notes)?;
        for key in play::KEYS {
            match (unless_unreadable(other.read(key), &mut report.notes)?, self.read(key)?) {
                (Some(Some(theirs)), None) => drop(self.keep(key, &theirs)?),
                (Some(Some(theirs)), Some(ours)) if theirs != ours => {
                    report.notes.push(message!("web.own_game_stays").into());
                }
                _ => {}
            }
        }
        report.notes.dedup();
        Ok(report)
    }

    /// Says whether the game is new.
    fn take_game(&self, other: &Self, key: &str, notes: &mut Vec<Text>) -> Result<bool, Error> {
        let mut theirs = other.load_game(key)?.ok_or_else(not_a_pack)?;
        theirs.record()?;
        let (known, reviews) = (self.known(&theirs.id)?, std::mem::take(&mut theirs.reviews));
        let (is_new, mut game) = (known.is_none(), known.unwrap_or(theirs));
        for (level, digest) in reviews {
            if !game.reviews.contains_key(&level)
                && unless_unreadable(self.take_review(other, &game.id, &level), notes)?.is_some()
            {
                game.reviews.insert(level, digest);
            }
        }
        self.save(super::stored_game::GAME, &game_key(&game.id, "game")?, &game).map(|()| is_new)
    }
}

/// The files that are not a game's.
const LOOSE_KEYS: [&str; 3] = [PROGRESS_KEY, play::KEYS[0], play::KEYS[1]];

fn is_packed(key: &str) -> bool {
    let name = key.strip_prefix(GAMES_FOLDER).and_then(|rest| rest.strip_prefix('/'));
    let parts = name.and_then(|name| Some((name.split_once('.')?.0, name.rsplit_once('.')?.1)));
    parts.is_some_and(|(id, extension)| {
        game_key(id, "").is_ok() && ["game", "review", ayo_games::EXTENSION].contains(&extension)
    })
}

/// A failure of this library's own storage ends the work. Any other becomes a note.
fn unless_unreadable<T>(
    outcome: Result<T, Error>,
    notes: &mut Vec<Text>,
) -> Result<Option<T>, Error> {
    match outcome {
        Err(fault) if fault.kind() == ErrorKind::Io => Err(fault),
        outcome => Ok(outcome.inspect_err(|fault| notes.push(Text::from(fault))).ok()),
    }
}

fn not_a_pack() -> Error {
    error!(UnknownFormat, "web.not_a_pack")
}

impl<R: Read + Seek> Packed<R> {
    fn open(file: R) -> Result<Self, Error> {
        let mut archive = ZipArchive::new(file).map_err(|_| not_a_pack())?;
        let mut keys = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|_| not_a_pack())?;
            let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            // A folder that somebody zipped has its own name before each key.
            let mut ends = path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([&*path]);
            let key = ends.find(|key| is_packed(key) || LOOSE_KEYS.contains(key));
            keys.extend(key.map(|key| (key.to_owned(), index)));
        }
        if keys.is_empty() && !archive.is_empty() {
            return Err(not_a_pack());
        }
        Ok(Self { archive: Mutex::new(archive), keys })
    }
}

impl<R: Read + Seek + Send> Storage for Packed<R> {
    /// What cannot be unzipped reads as an empty file, which the library then calls damaged.
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unzip = |index| -> io::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            archive.by_index(index)?.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| bytes)
        };
        let found = self.keys.iter().find(|(known, _)| known == key);
        Ok(found.map(|&(_, index)| unzip(index).unwrap_or_default()))
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let keys = self.keys.iter().map(|(key, _)| key);
        Ok(keys.filter(|key| key.starts_with(&format!("{folder}/"))).cloned().collect())
    }
}
