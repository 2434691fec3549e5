//! The files that the server keeps. Each is JSON in `storage`'s envelope, and is replaced whole.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use messages::{Message, message};
use policy::Level;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shogi::Game;
use storage::Format;

use crate::refusal::Refusal;
use crate::view::{self, Frame, Heading};
use crate::words::Words;

const GAME: Format = Format { kind: "library-game", version: 1 };
const REVIEW: Format = Format { kind: "library-review", version: 1 };
const PROGRESS: Format = Format { kind: "drill-progress", version: 1 };
const PLAY: Format = Format { kind: "game-in-progress", version: 1 };
const ID_DIGITS: usize = 16;

pub struct Library {
    folder: PathBuf,
    /// Held while a file is read in order to be changed.
    pen: Mutex<()>,
}

/// A game, with enough of each review that listing games or drills reads no other file.
#[derive(Serialize, Deserialize)]
pub struct Shelved {
    pub id: String,
    /// In seconds since 1970.
    pub added: u64,
    pub heading: Heading,
    pub family: Words,
    record: String,
    /// By level.
    pub reviews: BTreeMap<String, Digest>,
}

#[derive(Serialize, Deserialize)]
pub struct Digest {
    /// Black's, in each position.
    pub win_rates: Vec<f64>,
    pub drills: Vec<Drill>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Drill {
    pub ply: usize,
    /// The id of a [`review::Lesson`].
    pub kind: String,
    pub side: String,
    pub frame: Frame,
    pub played: Frame,
    pub answer: Vec<Frame>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedReview {
    pub analysis: Value,
    /// The record with the review in it, as a KIF.
    pub annotated: Words,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Progress {
    pub tries: u32,
    /// Whether the last try was right.
    pub solved: bool,
}

/// This user's folder for the data of programs, such as `~/.local/share/kansosen`.
pub fn default_folder() -> Result<PathBuf, Message> {
    let system = etcetera::base_strategy::choose_native_strategy();
    Ok(system.map_err(|_| message!("web.no_home"))?.data_dir().join("kansosen"))
}

/// The first game of a KIF that we wrote.
pub fn read_kifu(text: &str) -> Result<Game, Refusal> {
    let game = records::Reader::new(text.as_bytes()).next().unwrap_or_else(|| Err(GAME.damaged()));
    game.map_err(Refusal::failed)
}

impl Shelved {
    pub fn game(&self) -> Result<Game, Refusal> {
        read_kifu(&self.record)
    }
}

impl Library {
    pub fn open(folder: PathBuf) -> Result<Self, Message> {
        fs::create_dir_all(folder.join("games"))
            .map_err(|error| storage::io_error(&folder, &error))?;
        Ok(Self { folder, pen: Mutex::new(()) })
    }

    /// The same record is shelved once, and keeps its reviews.
    pub fn add(&self, game: &Game, family: Words) -> Result<Shelved, Refusal> {
        let (_pen, record) = (self.pen(), view::kifu(game));
        let id = name_of(&record);
        let path = self.game_path(&id, "game")?;
        match load(GAME, &path) {
            Ok(Some(known)) => return Ok(known),
            // A damaged file is mended by giving its record again. A newer one is left alone.
            Err(newer) if is_newer(GAME, &path) => return Err(newer),
            _ => {}
        }
        let added = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let heading = Heading::of(game);
        let shelved = Shelved { id, added, heading, family, record, reviews: BTreeMap::new() };
        save(GAME, &path, &shelved).map(|()| shelved)
    }

    pub fn get(&self, id: &str) -> Result<Shelved, Refusal> {
        load(GAME, &self.game_path(id, "game")?)?.ok_or_else(no_game)
    }

    /// What `take` makes of every game, the newest first; and a complaint for each that cannot be read.
    pub fn list<T>(&self, take: impl Fn(Shelved) -> T) -> Result<(Vec<T>, Vec<Words>), Refusal> {
        let folder = self.folder.join("games");
        let files = fs::read_dir(&folder).map_err(|error| failed(&folder, &error))?;
        let paths = files.flatten().map(|file| file.path());
        let (mut games, mut complaints) = (Vec::new(), Vec::new());
        for path in paths.filter(|path| path.extension().is_some_and(|it| it == "game")) {
            match load::<Shelved>(GAME, &path) {
                Ok(game) => games.extend(game.map(|it| ((it.added, it.id.clone()), take(it)))),
                Err(refusal) => complaints.push(refusal.words()),
            }
        }
        games.sort_by(|a, b| b.0.cmp(&a.0));
        Ok((games.into_iter().map(|(_, taken)| taken).collect(), complaints))
    }

    pub fn remove(&self, id: &str) -> Result<(), Refusal> {
        let _pen = self.pen();
        let reviews = Level::ALL.map(|level| format!("{}.review", level.name()));
        for extension in reviews.iter().map(String::as_str).chain(["game"]) {
            let path = self.game_path(id, extension)?;
            match fs::remove_file(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(failed(&path, &error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A review counts once its game lists it, which [`Library::save_review`] does last.
    pub fn review(&self, game: &Shelved, level: Level) -> Result<Option<SavedReview>, Refusal> {
        if !game.reviews.contains_key(level.name()) {
            return Ok(None);
        }
        load(REVIEW, &self.review_path(&game.id, level)?)
    }

    pub fn save_review(
        &self,
        id: &str,
        level: Level,
        review: &SavedReview,
        digest: Digest,
    ) -> Result<(), Refusal> {
        let _pen = self.pen();
        let mut game = self.get(id)?;
        save(REVIEW, &self.review_path(id, level)?, review)?;
        game.reviews.insert(level.name().to_owned(), digest);
        save(GAME, &self.game_path(id, "game")?, &game)
    }

    /// By drill.
    pub fn progress(&self) -> Result<BTreeMap<String, Progress>, Refusal> {
        Ok(load(PROGRESS, &self.folder.join("drills.progress"))?.unwrap_or_default())
    }

    pub fn record_try(&self, drill: &str, solved: bool) -> Result<Progress, Refusal> {
        let _pen = self.pen();
        let mut all = self.progress()?;
        let tries = all.get(drill).map_or(0, |progress| progress.tries).saturating_add(1);
        all.insert(drill.to_owned(), Progress { tries, solved });
        save(PROGRESS, &self.folder.join("drills.progress"), &all).map(|()| all[drill])
    }

    pub fn game_in_progress<T: DeserializeOwned>(
        &self,
        kind: &'static str,
    ) -> Result<Option<T>, Refusal> {
        load(PLAY, &self.folder.join(format!("{kind}.play")))
    }

    pub fn save_game_in_progress(
        &self,
        kind: &'static str,
        game: &impl Serialize,
    ) -> Result<(), Refusal> {
        save(PLAY, &self.folder.join(format!("{kind}.play")), game)
    }

    fn review_path(&self, id: &str, level: Level) -> Result<PathBuf, Refusal> {
        self.game_path(id, &format!("{}.review", level.name()))
    }

    /// The only way from a request's text to a path.
    fn game_path(&self, id: &str, extension: &str) -> Result<PathBuf, Refusal> {
        let is_id =
            id.len() == ID_DIGITS && id.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
        is_id
            .then(|| self.folder.join("games").join(format!("{id}.{extension}")))
            .ok_or_else(no_game)
    }

    fn pen(&self) -> MutexGuard<'_, ()> {
        self.pen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn name_of(record: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:0ID_DIGITS$x}", record.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn no_game() -> Refusal {
    Refusal::not_found(message!("web.no_game"))
}

fn failed(path: &Path, error: &std::io::Error) -> Refusal {
    Refusal::failed(storage::io_error(path, error))
}

fn is_newer(format: Format, path: &Path) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    format.open(&bytes).is_err_and(|cause| cause.key() == "storage.newer")
}

fn load<T: DeserializeOwned>(format: Format, path: &Path) -> Result<Option<T>, Refusal> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| failed(path, &error))?,
    };
    let parse = |payload| serde_json::from_slice(payload).map_err(|_| format.damaged());
    let value = format.open(&bytes).and_then(parse);
    value.map(Some).map_err(|cause| Refusal::failed(storage::in_file(path, cause)))
}

fn save(format: Format, path: &Path, value: &impl Serialize) -> Result<(), Refusal> {
    let payload = serde_json::to_vec(value).expect("plain data has a JSON form");
    format.save(path, &payload).map_err(Refusal::failed)
}
