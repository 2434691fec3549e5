//! What the training games say of each formation: how people reach it, keep it, attack from it and
//! answer it. Stored by id, so a formation that a user adds falls back on what is general.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shogi::{PieceType, Square};
use storage::Format;

use crate::army::{Placement, Stride};
use crate::{Formation, Kind};

pub const FORMAT: Format = Format { kind: "formation-maps", version: 1 };

/// The mean move number given to a move that no training game has.
const LATE: u32 = 60;
/// The extra cost, in a route, of a move that few training games have.
const RARE: u32 = 8;

static MAPS: LazyLock<Maps> = LazyLock::new(|| {
    let file = models::formation_maps();
    let payload = FORMAT.open(&file);
    postcard::from_bytes(payload.expect("the built-in maps are sound")).expect("and of this shape")
});

#[derive(Default, Serialize, Deserialize)]
pub struct Maps {
    /// The moves of all quiet openings.
    pub general: Vec<Habit>,
    pub openings: BTreeMap<String, OpeningMap>,
    pub castles: BTreeMap<String, CastleMap>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct OpeningMap {
    pub games: u32,
    /// The moves played before it was complete.
    pub approach: Vec<Habit>,
    /// The forward moves played after it.
    pub assault: Vec<Habit>,
    /// Its sample formations: where its pieces mostly stand at each of `SAMPLE_MOVES`.
    pub samples: Vec<Vec<Spot>>,
    /// What professionals met it with, commonest first.
    pub replies: Vec<Reply>,
    /// The castles that went with it, with their games, commonest first.
    pub castles: Vec<(String, u32)>,
}

pub const SAMPLE_MOVES: [usize; 6] = [6, 12, 18, 24, 32, 40];

#[derive(Default, Serialize, Deserialize)]
pub struct CastleMap {
    pub approach: Vec<Habit>,
    /// Where its king and generals stood in the middle game, with the percentage of positions.
    pub stations: Vec<(Spot, u8)>,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub opening: String,
    pub castle: String,
    pub games: u32,
}

/// A kind of piece and a square, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot(u8, u8);

/// A move, the percentage of games that have it, and its mean move number. Lists of them are sorted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Habit {
    pub way: Way,
    pub percent: u8,
    pub timing: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Way(Spot, u8);

/// How people move on the way to one formation.
pub struct Habits {
    particular: &'static [Habit],
    general: &'static [Habit],
}

/// How people play one move on that way.
pub struct Custom {
    /// The extra cost of this move in a route. It is zero if most games have the move.
    pub strangeness: u32,
    /// The move number at which it comes.
    pub timing: u32,
}

impl Maps {
    pub fn built_in() -> &'static Self {
        &MAPS
    }

    pub fn habits(&'static self, formation: &Formation) -> Habits {
        let particular = match formation.kind {
            Kind::Castle => self.castles.get(&formation.id).map(|map| &map.approach[..]),
            _ => self.openings.get(&formation.id).map(|map| &map.approach[..]),
        };
        Habits { particular: particular.unwrap_or_default(), general: &self.general }
    }
}

impl Habits {
    pub fn custom(&self, stride: Stride) -> Custom {
        let custom = |habit: &Habit| Custom {
            strangeness: RARE.saturating_sub(u32::from(habit.percent) / 8),
            timing: habit.timing.into(),
        };
        find(self.particular, stride).map(custom).unwrap_or_else(|| {
            let unknown = Custom { strangeness: 2 * RARE, timing: LATE };
            let general = find(self.general, stride).map_or(unknown, custom);
            let off_the_path = if self.particular.is_empty() { 0 } else { 2 * RARE };
            Custom { strangeness: general.strangeness + off_the_path, ..general }
        })
    }
}

fn find(habits: &[Habit], stride: Stride) -> Option<&Habit> {
    let key = |Way(Spot(kind, from), to)| u32::from_be_bytes([0, kind, from, to]);
    let found = habits.binary_search_by_key(&key(stride.into()), |habit| key(habit.way));
    found.ok().map(|at| &habits[at])
}

impl From<Placement> for Spot {
    fn from((kind, square): Placement) -> Self {
        Self(kind.to_index() as u8, square.to_index() as u8)
    }
}

impl From<Spot> for Placement {
    fn from(Spot(kind, square): Spot) -> Self {
        (PieceType::new(kind as i8), Square::from_index(square.into()))
    }
}

impl From<Stride> for Way {
    fn from(stride: Stride) -> Self {
        Self((stride.kind, stride.from).into(), stride.to.to_index() as u8)
    }
}

impl From<Way> for Stride {
    fn from(Way(spot, to): Way) -> Self {
        let (kind, from) = spot.into();
        Self { kind, from, to: Square::from_index(to.into()) }
    }
}
