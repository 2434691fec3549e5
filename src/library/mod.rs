//! A player's own games, with their reviews and drills, and the games in progress.
//!
//! Each file is JSON inside a header and a checksum, and is replaced whole.
//!
//! ```
//! use kansosen::formations::Formations;
//! use kansosen::library::{Library, MemoryStorage};
//!
//! let library = Library::new(MemoryStorage::default());
//! let added = library.add("先手：山田\n▲７六歩 △３四歩".as_bytes(), &Formations::default())?;
//! assert_eq!(library.game(&added.games[0].id)?.moves(), ["7g7f", "3c3d"]);
//! # Ok::<(), kansosen::Error>(())
//! ```

mod ayo_drills;
mod ayo_games;
mod drills;
mod games;
mod pack;
mod player;
mod progress;
mod reviews;
mod stock;
mod storage;
mod stored_game;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

use ::storage::Format;
pub use ayo_drills::{AyoDrill, AyoDrillReport};
pub use ayo_games::AyoSummary;
pub use drills::{Drill, DrillList, DrillReport, DrillRequest};
pub(crate) use games::id_of;
pub use games::{GameList, GameSummary};
use messages::{Error, ErrorKind, error};
pub use pack::UnpackReport;
pub use player::{StoredPlayerReport, StoredPlayerRequest};
pub use reviews::{Export, ExportFormat, ExportRequest, StoredReviewRequest};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use stock::{StockDrill, StockList};

pub use self::storage::{MemoryStorage, Storage};
use crate::Monitor;

/// The longest game that a library takes. Games are under 600 moves, and the longest composed
/// problem has 1,525.
pub const MAX_MOVES: usize = 2000;

const GAMES_FOLDER: &str = "games";

/// Games, reviews, drills and games in progress, kept in some [`Storage`].
pub struct Library {
    storage: Box<dyn Storage>,
    /// Held while a file is read in order to be changed.
    write_lock: Mutex<()>,
}

impl Library {
    /// A library in any storage.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), write_lock: Mutex::new(()) }
    }

    /// The library in a folder, which is made if need be. `kansosen serve --library` opens the same.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder.join(GAMES_FOLDER))
            .map_err(|error| ::storage::io_error(folder, &error))?;
        Ok(Self::new(storage::Folder(folder.to_owned())))
    }

    /// A file's content, or `None` if there is no such file.
    pub(crate) fn load<T: DeserializeOwned>(
        &self,
        format: Format,
        key: &str,
    ) -> Result<Option<T>, Error> {
        let parse = |bytes: Vec<u8>| {
            let payload = format.open(&bytes).map_err(|cause| match cause.kind() {
                // The library wrote this file, so any other content is damage.
                ErrorKind::UnknownFormat => cause.with_kind(ErrorKind::Damaged),
                _ => cause,
            })?;
            serde_json::from_slice(payload).map_err(|_| format.damaged())
        };
        let loaded = self.read(key)?.map(parse).transpose();
        loaded.map_err(|cause| cause.in_file(&self.storage.path(key)))
    }

    /// The same, but a damaged file is set aside, and `monitor` is told.
    pub(crate) fn load_or_set_aside<T: DeserializeOwned>(
        &self,
        format: Format,
        key: &str,
        monitor: Monitor<'_>,
    ) -> Result<Option<T>, Error> {
        match self.load(format, key) {
            Err(fault) if fault.kind() == ErrorKind::Damaged => {
                monitor.note(&self.set_aside(key)?);
                Ok(None)
            }
            loaded => loaded,
        }
    }

    /// Moves a file that cannot be read to a name of its own, and returns the note that says so.
    pub(crate) fn set_aside(&self, key: &str) -> Result<Error, Error> {
        let bytes = self.read(key)?.unwrap_or_default();
        let path = self.keep(&format!("{key}.{}.damaged", id_of(&bytes)), &bytes)?;
        self.storage.remove(key).map_err(|error| self.io_error(key, &error))?;
        Ok(error!(Damaged, "web.set_aside", path = path.as_path()))
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Error> {
        self.storage.read(key).map_err(|error| self.io_error(key, &error))
    }

    /// Writes a file as it is, and says where.
    fn keep(&self, key: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        self.storage.write(key, bytes).map_err(|error| self.io_error(key, &error))?;
        Ok(self.storage.path(key))
    }

    pub(crate) fn save(
        &self,
        format: Format,
        key: &str,
        value: &impl Serialize,
    ) -> Result<(), Error> {
        let payload = serde_json::to_vec(value).expect("plain data has a JSON form");
        self.keep(key, &format.seal(&payload)).map(drop)
    }

    /// Always of the kind `Io`: a folder that has vanished is not a game that is not found.
    fn io_error(&self, key: &str, error: &io::Error) -> Error {
        ::storage::io_error(&self.storage.path(key), error).with_kind(ErrorKind::Io)
    }

    /// Keeps out this program's other threads, and other programs.
    pub(crate) fn write_lock(&self) -> Result<impl Sized + '_, Error> {
        let threads = self.write_lock.lock().unwrap_or_else(PoisonError::into_inner);
        let programs =
            self.storage.lock().map_err(|error| self.io_error(storage::LOCK_KEY, &error))?;
        Ok((programs, threads))
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").finish_non_exhaustive()
    }
}
