//! Adding, listing and removing a library's games.

use std::io::Read;

use messages::{Error, ErrorKind, Text, error, message};
use records::{Format, Writer};
use serde::Serialize;
use shogi::Game;

use super::stored_game::{GAME, StoredGame};
use super::{AyoSummary, GAMES_FOLDER, Library, MAX_MOVES, ayo_games};
use crate::formations::Formations;
use crate::view::{self, Heading};
use crate::{Levels, Note, Record, Records};

const ID_DIGITS: usize = 16;
/// The most games, and the most notes, that are taken from one record.
pub(super) const GAMES_AT_ONCE: usize = 200;
/// Enough of a record to tell Ayo from shogi.
const TELLING_BYTES: u64 = 4096;

/// Some of a library's games. Serialised, it is the answer to `GET` or `POST /api/games`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameList {
    /// The games of shogi.
    pub games: Vec<GameSummary>,
    /// The games of Ayo.
    pub ayo_games: Vec<AyoSummary>,
    /// What could not be read, and what was odd.
    pub notes: Vec<Text>,
    /// How many of the games have just been added, and were not there before.
    pub new_games: usize,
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
    /// The name of its family of openings, or of its handicap.
    pub family: Text,
    /// The levels at which it has been reviewed.
    pub levels: Vec<Levels>,
    /// Black's win rate in each position, if it has been reviewed.
    pub win_rates: Vec<f64>,
}

impl Library {
    /// Adds the first 200 games of a record in any format, of shogi or of Ayo. A game that is there
    /// already keeps its reviews. A game that cannot be read becomes a note, unless no game can be.
    pub fn add(&self, mut record: impl Read, formations: &Formations) -> Result<GameList, Error> {
        let unreadable = |error| storage::io_error("-".as_ref(), &error);
        let mut start = Vec::new();
        record.by_ref().take(TELLING_BYTES).read_to_end(&mut start).map_err(unreadable)?;
        if crate::ayo::Game::is_record(&start) {
            record.read_to_end(&mut start).map_err(unreadable)?;
            return self.add_ayo(&start);
        }
        self.add_shogi(start.chain(record), formations)
    }

    fn add_shogi(&self, record: impl Read, formations: &Formations) -> Result<GameList, Error> {
        let (mut records, mut games, mut notes) = (Records::new(record), Vec::new(), Vec::new());
        let (mut first_fault, mut new_games) = (None, 0);
        for record in records.by_ref().take(GAMES_AT_ONCE) {
            match record.and_then(|record| record.at_most(MAX_MOVES)) {
                Ok(record) => {
                    let room = GAMES_AT_ONCE.saturating_sub(notes.len());
                    notes.extend(record.notes().iter().take(room).map(Note::both_languages));
                    let _lock = self.write_lock()?;
                    let (game, is_new) = self.store(&record.game, formations)?;
                    new_games += usize::from(is_new);
                    games.push(game.summary());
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
        Ok(GameList { games, ayo_games: Vec::new(), notes, new_games })
    }

    /// Every game, the newest first. A file that cannot be read becomes a note.
    pub fn games(&self) -> Result<GameList, Error> {
        let (games, notes) = self.each_game(StoredGame::summary)?;
        let (kept, more_notes) = self.all_ayo()?;
        let ayo_games = kept.iter().map(|kept| kept.summary()).collect();
        Ok(GameList { games, ayo_games, notes: [notes, more_notes].concat(), new_games: 0 })
    }

    /// The game with this id.
    pub fn game(&self, id: &str) -> Result<Record, Error> {
        self.stored(id)?.record()
    }

    /// Removes a game with its reviews, its drills and the record of tries at them.
    pub fn remove(&self, id: &str) -> Result<(), Error> {
        let _lock = self.write_lock()?;
        let (start, mut keys) = (game_key(id, "")?, self.game_keys()?);
        keys.retain(|key| key.starts_with(&start) && key.ends_with(".review"));
        for key in
            keys.into_iter().chain([game_key(id, "game")?, game_key(id, ayo_games::EXTENSION)?])
        {
            self.storage.remove(&key).map_err(|error| self.io_error(&key, &error))?;
        }
        self.forget_tries(id)
    }

    pub(super) fn stored(&self, id: &str) -> Result<StoredGame, Error> {
        self.load_game(&game_key(id, "game")?)?.ok_or_else(no_game)
    }

    /// What `take` makes of every game, the newest first; and a note for each that cannot be read.
    pub(super) fn each_game<T>(
        &self,
        take: impl Fn(StoredGame) -> T,
    ) -> Result<(Vec<T>, Vec<Text>), Error> {
        self.each_file("game", |key| {
            Ok(self.load_game(key)?.map(|game| ((game.added, game.id.clone()), take(game))))
        })
    }

    /// What `load` makes of each game's file of one kind, in falling order of when it was added and
    /// its id; and a note for each that cannot be read.
    pub(super) fn each_file<T>(
        &self,
        extension: &str,
        load: impl Fn(&str) -> Result<Option<((u64, String), T)>, Error>,
    ) -> Result<(Vec<T>, Vec<Text>), Error> {
        let keys = self.game_keys()?;
        let (mut games, mut notes) = (Vec::new(), Vec::new());
        for key in keys.iter().filter(|key| key.rsplit('.').next() == Some(extension)) {
            match load(key) {
                Ok(game) => games.extend(game),
                Err(fault) => notes.push(Text::from(&fault)),
            }
        }
        games.sort_by(|a, b| b.0.cmp(&a.0));
        Ok((games.into_iter().map(|(_, taken)| taken).collect(), notes))
    }

    pub(super) fn game_keys(&self) -> Result<Vec<String>, Error> {
        self.storage.list(GAMES_FOLDER).map_err(|error| self.io_error(GAMES_FOLDER, &error))
    }

    pub(super) fn load_game(&self, key: &str) -> Result<Option<StoredGame>, Error> {
        Ok(self.load(GAME, key)?.map(StoredGame::migrated))
    }

    /// Keeps a game without any review that it carries, and says whether it is new. The caller holds
    /// the write lock.
    fn store(&self, given: &Game, formations: &Formations) -> Result<(StoredGame, bool), Error> {
        let game = view::without_annotations(given);
        if records::is_annotated(given)
            && let Some(original) = self.original_of(&game)?
        {
            return Ok((original, false));
        }
        let kifu = view::kifu(&game);
        let mut id = id_of(&kifu);
        let mut known = self.known(&id)?;
        // KIF writes several endings in the same way.
        if known.as_ref().is_some_and(|known| known.contradicts(&game)) {
            id = id_of(format!("{kifu}{:?}", game.ending()));
            known = self.known(&id)?;
        }
        let (is_new, mut stored) = (known.is_none(), StoredGame::new(id, &game, formations));
        if let Some(known) = known {
            (stored.added, stored.reviews) = (known.added, known.reviews);
        }
        self.save(GAME, &game_key(&stored.id, "game")?, &stored).map(|()| (stored, is_new))
    }

    /// Keeps a game that was played here. The caller holds the write lock.
    pub(crate) fn store_played(&self, game: &Game) -> Result<(), Error> {
        self.store(game, &Formations::default()).map(drop)
    }

    /// A damaged file is mended by giving its record again. A newer one is left alone.
    pub(super) fn known(&self, id: &str) -> Result<Option<StoredGame>, Error> {
        match self.load_game(&game_key(id, "game")?) {
            Err(fault) if fault.kind() == ErrorKind::Damaged => Ok(None),
            loaded => loaded,
        }
    }

    /// The game from which an annotated one was exported, perhaps with some characters lost.
    fn original_of(&self, game: &Game) -> Result<Option<StoredGame>, Error> {
        let exported = |game: &Game| Writer::new(Format::Kif).write(game).bytes;
        let wanted = exported(game);
        let is_original = |stored: &StoredGame| {
            stored.record().is_ok_and(|it| exported(&view::without_annotations(&it.game)) == wanted)
        };
        let (found, _) = self.each_game(|stored| is_original(&stored).then_some(stored))?;
        Ok(found.into_iter().flatten().next())
    }
}

impl StoredGame {
    fn summary(self) -> GameSummary {
        let levels = self.reviews.keys().filter_map(|id| id.parse().ok()).collect();
        let win_rates = self.reviews.into_values().next().map(|digest| digest.win_rates);
        let Self { heading, id, added, family, .. } = self;
        GameSummary { heading, id, added, family, levels, win_rates: win_rates.unwrap_or_default() }
    }
}

/// The only way from a caller's text to a file's key.
pub(super) fn game_key(id: &str, extension: &str) -> Result<String, Error> {
    let is_id = id.len() == ID_DIGITS && id.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
    is_id.then(|| format!("{GAMES_FOLDER}/{id}.{extension}")).ok_or_else(no_game)
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(crate) fn id_of(record: impl AsRef<[u8]>) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:0ID_DIGITS$x}", record.as_ref().iter().copied().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// In seconds since 1970.
pub(super) fn now() -> u64 {
    web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

pub(super) fn no_game() -> Error {
    error!(NotFound, "web.no_game")
}
