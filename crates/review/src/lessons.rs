//! The few moments of a game that a coach would go back to.

use messages::{Message, message};

use shogi::{Color, Ending};
use tsume::Fate;

use crate::Entry;

/// A resignation is early if the engine gives the player at least this win rate.
const STILL_PLAYABLE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyMoment {
    /// As in [`Entry::ply`].
    pub ply: usize,
    pub kind: Lesson,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]

pub enum Lesson {
    /// A turning point where a fair share of players of this level would hold.
    AvoidableMistake,
    /// One where nearly all would go wrong.
    HardMistake,
    /// A move that holds, where most would go wrong.
    GoodMove,
    MissedMate,
    FoundMate,
    EarlyResignation,
}

impl Lesson {
    pub fn name(self) -> Message {
        match self {
            Self::AvoidableMistake => message!("lesson.avoidable_mistake"),
            Self::HardMistake => message!("lesson.hard_mistake"),
            Self::GoodMove => message!("lesson.good_move"),
            Self::MissedMate => message!("lesson.missed_mate"),
            Self::FoundMate => message!("lesson.found_mate"),
            Self::EarlyResignation => message!("lesson.early_resignation"),
        }
    }

    /// How many of this kind are told of each side.
    fn most(self) -> usize {
        match self {
            Self::AvoidableMistake => 3,
            Self::GoodMove | Self::MissedMate => 2,
            Self::HardMistake | Self::FoundMate | Self::EarlyResignation => 1,
        }
    }
}

/// A game's key moments, in the order in which they were played.
pub fn key_moments(entries: &[Entry], ending: Option<Ending>) -> Vec<KeyMoment> {
    let mut found: Vec<_> =
        entries.iter().filter_map(|entry| Some((entry, lesson(entry, ending)?))).collect();
    found.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
    let mut kept: Vec<(Color, KeyMoment)> = Vec::new();
    for (entry, (kind, _)) in found {
        let alike = kept.iter().filter(|(side, told)| (*side, told.kind) == (entry.mover, kind));
        if alike.count() < kind.most() {
            kept.push((entry.mover, KeyMoment { ply: entry.ply, kind }));
        }
    }
    kept.sort_by_key(|(_, moment)| moment.ply);
    kept.into_iter().map(|(_, moment)| moment).collect()
}

/// What a position has to teach, and how much beside others of its kind.
fn lesson(entry: &Entry, ending: Option<Ending>) -> Option<(Lesson, f64)> {
    let Some(played) = &entry.played else {
        let early = ending == Some(Ending::Resigned) && entry.win_rate() >= STILL_PLAYABLE;
        return early.then_some((Lesson::EarlyResignation, 0.0));
    };
    Some(match (entry.mates.fate, played.avoidance, &played.credit) {
        _ if entry.mates.is_missed() && !entry.is_mate_out_of_reach() => {
            (Lesson::MissedMate, played.loss)
        }
        (Some(Fate::Kept), ..) => (Lesson::FoundMate, -(entry.ply as f64)),
        (_, Some(_), _) => match entry.avoidable_loss() {
            Some(worth) => (Lesson::AvoidableMistake, worth),
            None => (Lesson::HardMistake, played.loss),
        },
        (.., Some(credit)) => {
            (Lesson::GoodMove, entry.loss(&credit.tempting) * (1.0 - credit.share))
        }
        _ => return None,
    })
}
