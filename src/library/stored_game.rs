//! A game's file in a library, in each version of its format.

use std::collections::BTreeMap;

use messages::{Error, ErrorKind, Text};
use review::performance::Performance;
use serde::{Deserialize, Serialize};
use shogi::Game;
use storage::Format;

use super::drills::StoredDrill;
use super::tree::Tree;
use crate::Record;
use crate::formations::Formations;
use crate::view::Heading;

pub(super) const GAME: Format = Format { kind: "library-game", version: 2 };

/// It has enough of each review that listing games or drills reads no other file.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    pub id: String,
    pub added: u64,
    pub heading: Heading,
    pub family: Text,
    record: StoredRecord,
    /// By the level's id.
    pub reviews: BTreeMap<String, Digest>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredRecord {
    /// From version 1. It stays so until the game is added again, since it may have lost something.
    Kif(String),
    Whole(Tree),
}

/// The part of a review that is kept with its game.
#[derive(Serialize, Deserialize)]
pub(super) struct Digest {
    /// Black's, in each position.
    pub win_rates: Vec<f64>,
    pub drills: Vec<StoredDrill>,
    /// Black's and White's. A review that an earlier release made has none.
    #[serde(default)]
    pub performances: Option<[Performance; 2]>,
}

impl StoredGame {
    pub fn new(id: String, game: &Game, formations: &Formations) -> Self {
        let formations = formations.recognise_without_book(game);
        Self {
            id,
            added: super::games::now(),
            heading: Heading::of(game, &formations),
            family: formations.kind_name(),
            record: StoredRecord::Whole(Tree::of(game)),
            reviews: BTreeMap::new(),
        }
    }

    /// Version 1 knew nothing of handicaps, so its heading is made again.
    pub fn migrated(mut self) -> Self {
        if let StoredRecord::Kif(text) = &self.record
            && let Ok(Record { game, .. }) = read_kifu(text)
        {
            self.heading = Heading::of(&game, &Formations::default().recognise_without_book(&game));
            self.family = self.heading.handicap.clone().unwrap_or(self.family);
        }
        self
    }

    pub fn record(&self) -> Result<Record, Error> {
        match &self.record {
            StoredRecord::Kif(text) => read_kifu(text),
            StoredRecord::Whole(tree) => tree.game().map(Record::of).ok_or_else(|| GAME.damaged()),
        }
    }

    /// Whether it is known to have ended otherwise than `game`.
    pub fn contradicts(&self, game: &Game) -> bool {
        matches!(self.record, StoredRecord::Whole(_))
            && self.record().is_ok_and(|own| own.game.ending() != game.ending())
    }
}

/// A KIF that the library wrote.
pub(super) fn read_kifu(text: &str) -> Result<Record, Error> {
    text.parse().map_err(|fault: Error| fault.with_kind(ErrorKind::Damaged))
}
