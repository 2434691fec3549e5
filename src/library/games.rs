//! Adding, listing and removing a library's games.

use std::collections::BTreeMap;
use std::io::Read;

use messages::{Error, ErrorKind, Text, error, message};
use serde::{Deserialize, Serialize};
use storage::Format;
use web_time::SystemTime;

use super::drills::StoredDrill;
use super::reviews::review_key;
use super::{GAMES_FOLDER, Library, MAX_MOVES};
use crate::formations::Formations;
use crate::view::{self, Heading};
use crate::{Level, Note, Record, Records};

pub(super) const GAME: Format = Format { kind: "library-game", version: 1 };
const ID_DIGITS: usize = 16;
/// The most games, and the most notes, that are taken from one record.
const GAMES_AT_ONCE: usize = 200;

/// Some of a library's games. Serialised, it is the answer to `GET` or `POST /api/games`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameList {
    /// The games.
    pub games: Vec<GameSummary>,
    /// What could not be read, and what was odd.
    pub notes: Vec<Text>,
}

/// A game as a list shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameSummary {
    /// Who played, when, and how it ended.
    #[serde(flatten)]
    pub heading: Heading,
    /// Its id in the library. The same record always gets the same one.
    pub id: String,
    /// When it was added, in seconds since 1970.
    pub added: u64,
    /// The name of its family of openings.
    pub family: Text,
    /// The levels at which it has been reviewed.
    pub levels: Vec<Level>,
    /// Black's win rate in each position, if it has been reviewed.
    pub win_rates: Vec<f64>,
}

/// A game's file. It has enough of each review that listing games or drills reads no other file.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    pub id: String,
    added: u64,
    pub heading: Heading,
    family: Text,
    /// The game as a KIF.
    record: String,
    /// By the level's id.
    pub reviews: BTreeMap<String, Digest>,
}

/// The part of a review that is kept with its game.
#[derive(Serialize, Deserialize)]
pub(super) struct Digest {
    /// Black's, in each position.
    pub win_rates: Vec<f64>,
    pub drills: Vec<StoredDrill>,
}

impl Library {
    /// Adds the first 200 games of a record in any format. A game that is there already keeps its
    /// reviews. A game that cannot be read becomes a note, unless no game can be.
    pub fn add(&self, record: impl Read, formations: &Formations) -> Result<GameList, Error> {
        let (mut records, mut games, mut notes) = (Records::new(record), Vec::new(), Vec::new());
        let mut first_fault = None;
        for record in records.by_ref().take(GAMES_AT_ONCE) {
            match record.and_then(|record| record.at_most(MAX_MOVES)) {
                Ok(record) => {
                    let room = GAMES_AT_ONCE.saturating_sub(notes.len());
                    notes.extend(record.notes().iter().take(room).map(both_languages));
                    games.push(self.store(&record, formations)?.summary());
                }
                Err(fault) => {
                    notes.push(Text::from(&fault));
                    first_fault.get_or_insert(fault);
                }
            }
        }
        if let Some(fault) = first_fault.filter(|_| games.is_empty()) {
            return Err(fault);
        } else if records.next().is_some() {
            notes.insert(0, message!("web.too_many_games", limit = GAMES_AT_ONCE).into());
        }
        Ok(GameList { games, notes })
    }

    /// Every game, the newest first. A file that cannot be read becomes a note.
    pub fn games(&self) -> Result<GameList, Error> {
        let (games, notes) = self.each_game(StoredGame::summary)?;
        Ok(GameList { games, notes })
    }

    /// The game with this id.
    pub fn game(&self, id: &str) -> Result<Record, Error> {
        self.stored(id)?.record()
    }

    /// Removes a game with its reviews and drills.
    pub fn remove(&self, id: &str) -> Result<(), Error> {
        let _lock = self.write_lock();
        let reviews = Level::ALL.iter().map(|&level| review_key(id, level));
        for key in reviews.chain([game_key(id, "game")]) {
            let key = key?;
            self.storage.remove(&key).map_err(|error| self.io_error(&key, &error))?;
        }
        Ok(())
    }

    pub(super) fn stored(&self, id: &str) -> Result<StoredGame, Error> {
        self.load(GAME, &game_key(id, "game")?)?.ok_or_else(no_game)
    }

    /// What `take` makes of every game, the newest first; and a note for each that cannot be read.
    pub(super) fn each_game<T>(
        &self,
        take: impl Fn(StoredGame) -> T,
    ) -> Result<(Vec<T>, Vec<Text>), Error> {
        let keys =
            self.storage.list(GAMES_FOLDER).map_err(|error| self.io_error(GAMES_FOLDER, &error))?;
        let (mut games, mut notes) = (Vec::new(), Vec::new());
        for key in keys.iter().filter(|key| key.ends_with(".game")) {
            match self.load::<StoredGame>(GAME, key) {
                Ok(game) => {
                    games.extend(game.map(|game| ((game.added, game.id.clone()), take(game))))
                }
                Err(fault) => notes.push(Text::from(&fault)),
            }
        }
        games.sort_by(|a, b| b.0.cmp(&a.0));
        Ok((games.into_iter().map(|(_, taken)| taken).collect(), notes))
    }

    fn store(&self, game: &Record, formations: &Formations) -> Result<StoredGame, Error> {
        let (_lock, record) = (self.write_lock(), view::kifu(&game.game));
        let id = id_of(&record);
        let key = game_key(&id, "game")?;
        match self.load(GAME, &key) {
            Ok(Some(known)) => return Ok(known),
            // A damaged file is mended by giving its record again. A newer one is left alone.
            Err(fault) if fault.kind() == ErrorKind::NewerVersion => return Err(fault),
            _ => {}
        }
        let stored = StoredGame {
            id,
            added: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            heading: Heading::of(&game.game),
            family: formations.recognise(&game.game).family.name().into(),
            record,
            reviews: BTreeMap::new(),
        };
        self.save(GAME, &key, &stored).map(|()| stored)
    }
}

impl StoredGame {
    pub fn record(&self) -> Result<Record, Error> {
        read_kifu(&self.record)
    }

    fn summary(self) -> GameSummary {
        let levels = self.reviews.keys().filter_map(|id| id.parse().ok()).collect();
        let win_rates = self.reviews.into_values().next().map(|digest| digest.win_rates);
        let Self { heading, id, added, family, .. } = self;
        GameSummary { heading, id, added, family, levels, win_rates: win_rates.unwrap_or_default() }
    }
}

/// A KIF that the library wrote.
pub(super) fn read_kifu(text: &str) -> Result<Record, Error> {
    text.parse().map_err(|fault: Error| fault.with_kind(ErrorKind::Damaged))
}

/// The only way from a caller's text to a file's key.
pub(super) fn game_key(id: &str, extension: &str) -> Result<String, Error> {
    let is_id = id.len() == ID_DIGITS && id.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
    is_id.then(|| format!("{GAMES_FOLDER}/{id}.{extension}")).ok_or_else(no_game)
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn id_of(record: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:0ID_DIGITS$x}", record.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn both_languages(note: &Note) -> Text {
    Text::from_fn(|lang| note.text(lang))
}

fn no_game() -> Error {
    error!(NotFound, "web.no_game")
}
