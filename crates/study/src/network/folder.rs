//! Where a run keeps its games, lessons and networks and the trainer's state.

use std::path::{Path, PathBuf};

use engine::Evaluation;
use messages::Error;

use super::games::{self, PlayedGame};

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        std::fs::create_dir_all(path).map_err(|error| storage::io_error(path, &error))?;
        Ok(Self(path.to_owned()))
    }

    /// The generation being made, from 1: the first that has no network yet.
    pub fn generation(&self) -> u32 {
        (1..u32::MAX).find(|&generation| !self.network(generation).exists()).unwrap_or(u32::MAX)
    }

    pub fn network(&self, generation: u32) -> PathBuf {
        self.0.join(format!("network-{generation:03}.bin"))
    }

    /// What plays the games of the generation being made.
    pub(super) fn player(&self) -> Result<Evaluation, Error> {
        match self.generation() - 1 {
            0 => Ok(Evaluation::hand_written()),
            last => Evaluation::load(&self.network(last), None),
        }
    }

    pub(super) fn shard(&self, generation: u32, shard: u32) -> PathBuf {
        self.0.join(format!("games-{generation:03}-{shard:04}.bin"))
    }

    /// The files of games, newest generation first.
    pub(super) fn shards(&self) -> impl Iterator<Item = PathBuf> {
        (1..=self.generation()).rev().flat_map(move |generation| {
            (0..).map(move |shard| self.shard(generation, shard)).take_while(|path| path.exists())
        })
    }

    /// Every game that has been played here.
    pub(crate) fn games(&self) -> Result<Vec<PlayedGame>, Error> {
        let shards: Result<Vec<_>, _> = self.shards().map(|path| games::load(&path)).collect();
        Ok(shards?.concat())
    }

    pub(super) fn lessons(&self, shard: usize) -> PathBuf {
        self.0.join(format!("lessons-{shard:04}.bin"))
    }

    pub(super) fn all_lessons(&self) -> impl Iterator<Item = PathBuf> {
        (0..).map(|shard| self.lessons(shard)).take_while(|path| path.exists())
    }

    pub(super) fn checkpoint(&self) -> PathBuf {
        self.0.join("trainer.bin")
    }
}
