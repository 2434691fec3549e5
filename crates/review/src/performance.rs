//! One side's part in one reviewed game: all that a player's report needs of it. A library stores it.

use std::ops::AddAssign;

use fallibility::{BLUNDER_LOSS, Belief, Phase};
use messages::Text;
use serde::{Deserialize, Serialize};
use shogi::notation::move_text;
use shogi::{Color, Game, Position};
use tsume::Fate;

use crate::findings::TURNING_POINT;
use crate::render::sentences::{reasons, walk};
use crate::{Entry, ReasonKind, Review};

/// The least seconds of main time in each group of moves. The last group has none left.
pub const TIMES_LEFT: [f64; 4] = [300.0, 60.0, 1.0, 0.0];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Performance {
    /// `None` if nobody won.
    pub won: Option<bool>,
    /// The id and name of this side's opening, and of the opponent's.
    pub opening: (String, Text),
    pub against: (String, Text),
    /// In the order of [`Phase::ALL`].
    pub phases: [Errors; 3],
    pub mistakes: Vec<Slip>,
    pub mates: Vec<MateChance>,
    /// What the side's moves say of its strength.
    pub shown: Belief,
    pub accuracy: Option<f64>,
    /// The moves whose clock is known, in the order of [`TIMES_LEFT`].
    pub by_time: [Errors; TIMES_LEFT.len()],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Errors {
    pub moves: usize,
    pub total_loss: f64,
    /// The mistakes, blunders included.
    pub mistakes: usize,
    pub avoidable: usize,
    pub blunders: usize,
    /// The sum of the risks: the blunders that such a player would have made.
    pub expected_blunders: f64,
    pub good_moves: usize,
}

/// A turning point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slip {
    pub ply: usize,
    pub sfen: String,
    pub played: String,
    pub text: Text,
    pub best: Option<String>,
    pub loss: f64,
    /// The chance of a move that holds, unless the mistake was hard to avoid.
    pub probability: Option<f64>,
    pub reason: ReasonKind,
    /// As [`Entry::is_within_reach`].
    pub is_within_reach: bool,
    pub sentences: Vec<Text>,
}

/// A forced mate that the player had. One that is being carried out counts once.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MateChance {
    /// Its length, where that is established.
    pub plies: Option<usize>,
    pub missed: bool,
}

impl Performance {
    pub fn of(game: &Game, review: &Review, side: Color) -> Self {
        let mut own = Self {
            won: game.winner().map(|winner| winner == side),
            opening: opening(&review.formations, side),
            against: opening(&review.formations, side.flip()),
            phases: Default::default(),
            mistakes: Vec::new(),
            mates: Vec::new(),
            shown: review.players[side.to_index()].shown,
            accuracy: review.players[side.to_index()].accuracy,
            by_time: Default::default(),
        };
        let left = records::clock::seconds_left(game);
        walk(game.start(), &review.entries, |entry, position| {
            if entry.mover == side {
                let phase = Phase::ALL.iter().position(|&phase| phase == entry.phase);
                own.phases[phase.expect("every phase is listed")] += Errors::of(entry);
                if let Some(left) = left[entry.ply - 1] {
                    own.by_time[TIMES_LEFT.partition_point(|&least| left < least)] +=
                        Errors::of(entry);
                }
                own.mistakes.extend(Slip::of(entry, position));
                own.mates.extend(MateChance::of(entry, &review.entries));
            }
        });
        own
    }
}

/// The player's own opening, or else the game's handicap or family.
fn opening(report: &formations::Report, side: Color) -> (String, Text) {
    match &report.side(side).opening {
        Some(opening) => (opening.id.clone(), opening.name.clone()),
        None if report.sides == shogi::Sides::Handicap => {
            (report.handicap.map_or("handicap", |handicap| handicap.id).into(), report.kind_name())
        }
        None => (report.family.id().into(), report.kind_name()),
    }
}

impl Errors {
    fn of(entry: &Entry) -> Self {
        entry.played.as_ref().map_or_else(Self::default, |played| Self {
            moves: 1,
            total_loss: played.loss,
            mistakes: usize::from(played.loss >= TURNING_POINT),
            avoidable: usize::from(entry.avoidable_loss().is_some()),
            blunders: usize::from(played.loss >= BLUNDER_LOSS),
            expected_blunders: entry.forecast.risk(),
            good_moves: usize::from(played.credit.is_some()),
        })
    }
}

impl AddAssign for Errors {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.total_loss += other.total_loss;
        self.mistakes += other.mistakes;
        self.avoidable += other.avoidable;
        self.blunders += other.blunders;
        self.expected_blunders += other.expected_blunders;
        self.good_moves += other.good_moves;
    }
}

impl Slip {
    fn of(entry: &Entry, position: &Position) -> Option<Self> {
        let (played, reason) = (entry.played.as_ref()?, entry.diagnosis.main()?);
        Some(Self {
            ply: entry.ply,
            sfen: position.sfen(),
            played: played.mv.to_usi(),
            text: Text::from_fn(|lang| move_text(position, played.mv, lang)),
            best: entry.judgement.best().map(shogi::Move::to_usi),
            loss: played.loss,
            probability: entry.avoidable_loss().and(played.avoidance).map(|it| it.share),
            reason: reason.kind,
            is_within_reach: entry.is_within_reach(),
            sentences: Text::all_from_fn(|lang| reasons(entry, position, lang)),
        })
    }

    /// As [`Entry::avoidable_loss`].
    pub fn avoidable_loss(&self) -> Option<f64> {
        Some(self.loss * self.probability?)
    }
}

impl MateChance {
    fn of(entry: &Entry, entries: &[Entry]) -> Option<Self> {
        let (mate, missed) = (entry.mates.mate.as_ref()?, entry.mates.is_missed());
        let is_found = entry.mates.fate == Some(Fate::Kept) && !entry.continues_mate(entries);
        (missed || is_found).then(|| Self { plies: mate.established_plies(), missed })
    }
}
