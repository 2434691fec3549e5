//! The games of a match, one JSON object a line, from which the match can go on after a kill.
//!
//! Each line has the game's own fields and a `match` field with the format's version and the
//! settings, so the file is an ordinary collection of games, with no header to skip.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use messages::{Error, error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use storage::io_error;

const VERSION: u32 = 1;
const LINE_START: &[u8] = br#"{"match":"#;

/// An open file of games, locked against a second match.
pub struct Journal {
    file: File,
    path: PathBuf,
    stamp: Stamp,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stamp {
    version: u32,
    settings: Value,
}

#[derive(Serialize, Deserialize)]
struct Line<G> {
    #[serde(rename = "match")]
    stamp: Stamp,
    #[serde(flatten)]
    game: G,
}

impl Journal {
    /// Opens or creates the file. `settings` is an object of all that must stay the same for games
    /// to count in one match.
    pub fn open(path: &Path, settings: Value) -> Result<Self, Error> {
        let file = storage::open_as_sole_writer(path).map_err(|error| io_error(path, &error))?;
        let file =
            file.ok_or_else(|| error!(Conflict, "journal.in_use", path = path).with_file(path))?;
        Ok(Self { file, path: path.to_owned(), stamp: Stamp { version: VERSION, settings } })
    }

    /// The whole pairs so far. What a kill left of another pair is removed; a file with anything
    /// else in it is refused, and left as it is.
    pub(crate) fn recover<G: DeserializeOwned>(&mut self) -> Result<Vec<[G; 2]>, Error> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes).map_err(|error| io_error(&self.path, &error))?;
        let (mut pairs, mut first, mut read, mut kept) = (Vec::new(), None, 0, 0);
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let ours = line.starts_with(LINE_START) || LINE_START.starts_with(line);
            if ours && !line.ends_with(b"\n") {
                break;
            }
            let game = self.parse(line, index + 1)?;
            read += line.len() as u64;
            match first.take() {
                None => first = Some(game),
                Some(first) => {
                    pairs.push([first, game]);
                    kept = read;
                }
            }
        }
        let cut = self.file.set_len(kept).and_then(|()| self.file.seek(SeekFrom::Start(kept)));
        cut.map_err(|error| io_error(&self.path, &error))?;
        Ok(pairs)
    }

    pub(crate) fn append<G: Serialize>(&mut self, pair: &[G; 2]) -> Result<(), Error> {
        let line = |game| {
            let line = Line { stamp: self.stamp.clone(), game };
            serde_json::to_string(&line).expect("a game is a JSON object") + "\n"
        };
        let text: String = pair.iter().map(line).collect();
        self.file.write_all(text.as_bytes()).map_err(|error| io_error(&self.path, &error))
    }

    fn parse<G: DeserializeOwned>(&self, line: &[u8], number: usize) -> Result<G, Error> {
        let path = self.path.as_path();
        let foreign =
            |_| error!(UnknownFormat, "journal.foreign").at_line(number as u64).in_file(path);
        let Line::<Value> { stamp, game } = serde_json::from_slice(line).map_err(foreign)?;
        if stamp.version > VERSION {
            let newer = error!(
                NewerVersion,
                "storage.newer",
                kind = "match",
                found = stamp.version,
                known = VERSION
            );
            return Err(newer.in_file(path));
        }
        let mut settings = self.stamp.settings.as_object().into_iter().flatten();
        if let Some((name, now)) = settings.find(|&(name, now)| stamp.settings[name] != *now) {
            return Err(error!(
                Conflict,
                "journal.other_settings",
                path = path,
                name = name,
                saved = stamp.settings[name].to_string(),
                now = now.to_string()
            ));
        }
        serde_json::from_value(game).map_err(foreign)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Closing is not enough: on Unix a child that is still starting shares the file and its lock.
        let _ = self.file.unlock();
    }
}

#[cfg(test)]
mod tests {
    use messages::ErrorKind;
    use std::fs;

    use serde_json::json;

    use super::*;

    fn recover(path: &Path, nodes: u32) -> Result<(Journal, Vec<[Value; 2]>), Error> {
        let mut journal = Journal::open(path, json!({ "nodes": nodes }))?;
        let pairs = journal.recover()?;
        Ok((journal, pairs))
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_pairs_and_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.jsonl");
        let pair = [json!({ "id": "一" }), json!({ "id": "二" })];
        let (mut journal, _) = recover(&path, 1).unwrap();
        (0..2).for_each(|_| journal.append(&pair).unwrap());
        drop(journal);
        let whole = fs::read(&path).unwrap();
        for length in 0..whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            let (mut journal, pairs) = recover(&path, 1).unwrap();
            assert_eq!(pairs, vec![pair.clone(); length / (whole.len() / 2)]);
            (pairs.len()..2).for_each(|_| journal.append(&pair).unwrap());
            drop(journal);
            assert_eq!(fs::read(&path).unwrap(), whole);
        }
    }

    #[test]
    fn the_lock_ends_with_the_journal_though_a_copy_of_its_handle_lives() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.jsonl");
        let (journal, _) = recover(&path, 1).unwrap();
        let _inherited = journal.file.try_clone().unwrap();
        assert_eq!(recover(&path, 1).err().unwrap().kind(), ErrorKind::Conflict);
        drop(journal);
        assert!(recover(&path, 1).is_ok());
    }

    #[test]
    fn any_other_file_is_refused_and_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.jsonl");
        for (text, kind) in [
            ("my notes", ErrorKind::UnknownFormat),
            ("{\"moves\":\"7g7f\"}\n", ErrorKind::UnknownFormat),
            ("{\"match\":{\"version\":1,\"settings\":{\"nodes\":2}}}\n", ErrorKind::Conflict),
            ("{\"match\":{\"version\":2,\"settings\":{}}}\n", ErrorKind::NewerVersion),
        ] {
            fs::write(&path, text).unwrap();
            assert_eq!(recover(&path, 1).err().unwrap().kind(), kind);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
