//! What the player model knows of one position, as plain data. Scores are the mover's, in points.

use policy::Level;
use serde::{Deserialize, Serialize};
use shogi::{Score, WinRate};

use crate::Phase;

/// The searches of each likely move, from a glance to the deepest.
pub const DEPTHS: usize = 3;
/// The moves that were not searched are taken in two groups: the unlikely, and then the rare.
pub const GROUPS: usize = 2;
const RARE: f64 = 0.004;
const LARGEST_LEAD: i32 = 5000;

/// A chance by the policy at each of [`Level::ALL`].
pub type Instinct = [f64; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub phase: Phase,
    pub move_number: u32,
    pub in_check: bool,
    /// The attacks on and around the mover's king, and the opponent's.
    pub own_danger: u32,
    pub enemy_danger: u32,
    /// The golds and silvers within two squares of their own king, on both sides.
    pub guards: u32,
    /// The best that the likely moves' own searches found.
    pub score: i32,
    /// If the mover has a mate, the chance that a person's instinct follows it.
    pub mate_chance: Option<f64>,
    pub probes: Vec<Probe>,
    /// The other moves together. Any probe that is [`Mark::Added`] counts here too.
    pub others: [Instinct; GROUPS],
    /// A forecast has it. The judging of strength does without, and so needs no long search.
    pub main: Option<MainSearch>,
}

/// One move that was searched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub usi: String,
    pub instinct: Instinct,
    pub scores: [i32; DEPTHS],
    /// The chance that the opponent thinks first of the search's reply.
    pub reply_chance: f64,
    /// The share of the other moves' lines in which it is played on a later turn.
    pub later: f64,
    /// Its score, if it is among the best of the paper's short search.
    pub short_score: Option<i32>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Capture,
    Recapture,
    Check,
    Drop,
    KingMove,
    Retreat,
    /// It loses material by a plain exchange.
    Sacrifice,
    /// The solver finds a mate for the opponent after it.
    AllowsMate,
    /// The solver finds that it mates by force.
    Mates,
    /// The first search of all the moves chose it.
    Found,
    /// The main search chose it.
    Best,
    /// The main search's line has it on a later turn.
    InBestLine,
    /// Only the main search brought it up, and its scores are that search's.
    Added,
}

/// What the position's own analysis adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MainSearch {
    pub nodes: u64,
    /// A mate's, if the solver proved one.
    pub score: i32,
    /// The paper's short search's.
    pub short_score: i32,
    /// The chance that a person thinks of the mover's next move in the best line.
    pub follow_up: f64,
}

/// The mover's clock before the move, as far as the record tells it. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// About how long each move may now take.
    pub allowance: Option<f64>,
    /// How long the mover's last few moves took, on average.
    pub pace: Option<f64>,
}

pub(crate) fn win_rate(points: i32) -> f64 {
    Score::from_points(points).win_rate().fraction()
}

/// A score, compressed so that very large ones differ little.
pub(crate) fn lead(points: i32) -> f64 {
    (f64::from(points.clamp(-LARGEST_LEAD, LARGEST_LEAD)) / WinRate::SCALE).asinh()
}

/// The group of a move that was not searched.
pub(crate) fn group_of(instinct: Instinct) -> usize {
    usize::from(mean(instinct) < RARE)
}

pub(crate) fn mean([pro, amateur]: Instinct) -> f64 {
    pro.midpoint(amateur)
}

impl Mark {
    /// Each, with its letter in a file of rows.
    pub const ALL: [(Self, char); 13] = [
        (Self::Capture, 'x'),
        (Self::Recapture, 'r'),
        (Self::Check, 'c'),
        (Self::Drop, 'd'),
        (Self::KingMove, 'k'),
        (Self::Retreat, 'v'),
        (Self::Sacrifice, 's'),
        (Self::AllowsMate, 'a'),
        (Self::Mates, 'm'),
        (Self::Found, 'f'),
        (Self::Best, 'b'),
        (Self::InBestLine, 'l'),
        (Self::Added, 'n'),
    ];
}

impl Probe {
    pub fn is(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn score(&self) -> i32 {
        self.scores[DEPTHS - 1]
    }

    pub fn probability(&self, level: Level) -> f64 {
        self.instinct[level as usize]
    }
}

impl Evidence {
    /// The best that is known of the position without hindsight.
    pub fn best_score(&self) -> i32 {
        self.main.map_or(self.score, |main| main.score)
    }

    /// The same position as it was known before the main search, and the place there of the option
    /// that has `place` here. The options are the probes, and then the groups of other moves.
    pub fn without_main(&self, place: usize) -> (Self, usize) {
        let mut plain = Self { main: None, ..self.clone() };
        let added = plain.probes.pop_if(|probe| probe.is(Mark::Added));
        for probe in &mut plain.probes {
            probe.short_score = None;
            probe.marks.retain(|mark| ![Mark::Best, Mark::InBestLine].contains(mark));
        }
        let count = plain.probes.len();
        let place = match added {
            Some(added) if place == count => count + group_of(added.instinct),
            Some(_) if place > count => place - 1,
            _ => place,
        };
        (plain, place)
    }
}
