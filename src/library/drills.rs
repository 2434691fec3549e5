//! The avoidable mistakes and missed mates of a library's games, to be played again.

use std::collections::BTreeMap;

use messages::{Error, Text, error, message};
use review::Entry;
use review::render::sentences;
use serde::{Deserialize, Serialize};
use shogi::History;

use super::progress::Try;
use super::stored_game::StoredGame;
use super::{AyoDrill, Library, MAX_MOVES, stock};
use crate::monitor::noting;
use crate::review::{KeyMoment, Lesson, ReasonKind};
use crate::trial::TrialRequest;
use crate::tsume::{Attempt, AttemptOutcome, Goal, judge};
use crate::view::{self, Frame};
use crate::{GameReport, Levels, Monitor, Reviewer, Side};

/// Every drill of a library. Serialised, it is the answer to `GET /api/drills`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrillList {
    /// The newest game's first, and each game's in its order.
    pub drills: Vec<Drill>,
    /// The same for Ayo.
    pub ayo_drills: Vec<AyoDrill>,
    /// What could not be read.
    pub notes: Vec<Text>,
}

/// A position in which a player went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Drill {
    /// Its id.
    pub id: String,
    /// Its game's id.
    pub game: String,
    /// Black's name in that game.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// That game's handicap, if it has one.
    pub handicap: Option<Text>,
    /// The number of the move to find.
    pub ply: usize,
    /// An avoidable mistake or a missed mate.
    pub kind: Lesson,
    /// Whether the move to find leads to brinkmate (必至).
    pub hisshi: bool,
    /// The main reason why the game's move was bad. A drill that an earlier release made has none.
    pub reason: Option<ReasonKind>,
    /// That reason's name.
    pub reason_name: Option<Text>,
    /// The length of the mate to find, where it is established.
    pub mate_plies: Option<usize>,
    /// Where the answer's first move comes from: a square, or a piece in hand such as `G*`.
    pub hint: String,
    /// The side to move.
    pub side: Side,
    /// The position.
    pub frame: Frame,
    /// The move played in the game, as players write it.
    pub played: Text,
    /// How often it has been tried.
    pub tries: u32,
    /// Whether the last try was right.
    pub solved: bool,
    /// When it should be tried again, in seconds since 1970. Without a date, it is due.
    pub due: Option<u64>,
}

/// Asks [`Library::try_drill`] to judge a try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrillRequest {
    /// The drill's id.
    pub id: String,
    /// Both sides' moves from the drill's position. With none, the answer is shown, which counts as
    /// a wrong try unless the drill is solved and not yet due.
    pub moves: Vec<String>,
    /// Whether the hint was used. The drill then comes back sooner.
    pub hinted: bool,
}

/// The verdict on a try. Serialised, it is the answer to `POST /api/drills/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrillReport {
    /// The verdict.
    #[serde(flatten)]
    pub attempt: Attempt,
    /// How often the drill has now been tried.
    pub tries: u32,
    /// Whether the last finished try was right.
    pub solved: bool,
    /// As in [`Drill::due`].
    pub due: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredDrill {
    pub ply: usize,
    kind: Lesson,
    #[serde(default)]
    hisshi: bool,
    reason: Option<ReasonKind>,
    mate_plies: Option<usize>,
    /// What is said once the answer is known.
    #[serde(default)]
    lesson: Vec<Text>,
    side: Side,
    frame: Frame,
    played: Frame,
    answer: Vec<Frame>,
}

impl DrillRequest {
    /// Tries `moves` in the drill `id`.
    pub fn new(id: &str, moves: Vec<String>) -> Self {
        Self { id: id.to_owned(), moves, hinted: false }
    }
}

impl Library {
    /// The drills of every reviewed game.
    pub fn drills(&self) -> Result<DrillList, Error> {
        let (progress, notes) = noting(|monitor| self.progress(monitor))?;
        let (drills, _) = self.each_game(|game| {
            let describe = |(_, drill): (Levels, &StoredDrill)| {
                let id = format!("{}-{}", game.id, drill.ply);
                let tries = progress.get(&id).copied().unwrap_or_default();
                let first = drill.answer.first().and_then(|frame| frame.usi.as_ref());
                Drill {
                    id,
                    game: game.id.clone(),
                    black: game.heading.black.clone(),
                    white: game.heading.white.clone(),
                    handicap: game.heading.handicap.clone(),
                    ply: drill.ply,
                    kind: drill.kind,
                    hisshi: drill.hisshi,
                    reason: drill.reason,
                    reason_name: drill.reason.map(ReasonKind::name),
                    mate_plies: drill.mate_plies,
                    hint: first.and_then(|usi| usi.get(..2)).unwrap_or_default().to_owned(),
                    side: drill.side,
                    frame: drill.frame.clone(),
                    played: drill.played.text.clone().unwrap_or_default(),
                    tries: tries.tries,
                    solved: tries.solved,
                    due: tries.due(),
                }
            };
            drills_in(&game).into_values().map(describe).collect::<Vec<_>>()
        })?;
        Ok(DrillList { drills: drills.concat(), ayo_drills: self.ayo_drills(&progress)?, notes })
    }

    /// Judges a try, and counts it if it is right or wrong. Any move that loses less than 0.1 solves
    /// a mistake. A mate must be played to the end.
    pub fn try_drill(
        &self,
        request: &DrillRequest,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<DrillReport, Error> {
        let (id, no_drill) = (&request.id, || error!(NotFound, "web.no_drill"));
        let (mut attempt, lesson) = if id.starts_with(stock::PREFIX) {
            (stock::attempt(id, &request.moves, reviewer, monitor)?, Vec::new())
        } else {
            let (game, ply) = id.split_once('-').ok_or_else(no_drill)?;
            let game = self.stored(game)?;
            let found =
                drills_in(&game).into_values().find(|(_, drill)| drill.ply.to_string() == ply);
            let (level, drill) = found.ok_or_else(no_drill)?;
            (
                self.judge(&game, (drill, level), &request.moves, reviewer, monitor)?,
                drill.lesson.clone(),
            )
        };
        let counted = match attempt.outcome {
            _ if request.moves.is_empty() => Some(Try::Shown),
            AttemptOutcome::Right => Some(Try::finished(true, request.hinted)),
            AttemptOutcome::Wrong => Some(Try::Wrong),
            _ => None,
        };
        let (tries, notes) = match counted {
            Some(counted) => self.count_try(id, counted)?,
            None => noting(|monitor| Ok(self.progress(monitor)?.remove(id).unwrap_or_default()))?,
        };
        if counted.is_some_and(|counted| counted != Try::Wrong) {
            attempt.sentences.extend(lesson);
        }
        attempt.sentences.extend(notes);
        Ok(DrillReport { attempt, tries: tries.tries, solved: tries.solved, due: tries.due() })
    }

    fn judge(
        &self,
        game: &StoredGame,
        (drill, level): (&StoredDrill, Levels),
        moves: &[String],
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<Attempt, Error> {
        use AttemptOutcome::{Right, Wrong};
        let known = |outcome, sentence, reply: &[Frame]| {
            Ok(Attempt { outcome, sentences: Text::all(sentence), reply: reply.to_vec() })
        };
        let Some(first) = moves.first() else { return known(Wrong, None, &drill.answer) };
        let (record, is_same) = (game.record()?, drill.played.usi.as_ref() == Some(first));
        let same_again = || known(Wrong, Some(message!("web.same_again")), &[]);
        if drill.kind == Lesson::MissedMate {
            let mut history = History::new(record.before(Some(drill.ply))?.position().clone());
            for usi in moves.iter().take(MAX_MOVES) {
                history.play(history.position().parse_move(usi)?);
            }
            let attempt = judge(&history, drill.side.inner(), Goal::AnyMate, monitor)?;
            // The game's move may keep a longer mate, where there was one in a single move.
            return if is_same && attempt.outcome != Wrong { same_again() } else { Ok(attempt) };
        } else if drill.answer[0].usi.as_ref() == Some(first) {
            let found =
                if drill.hisshi { message!("hisshi.found_it") } else { message!("web.found_best") };
            return known(Right, Some(found), &drill.answer[1..]);
        } else if is_same {
            return same_again();
        }
        let request = TrialRequest::new(&record, first);
        let trial = self.try_in(game, (drill.ply, level), &request, reviewer, monitor)?;
        let outcome = if trial.holds { Right } else { Wrong };
        Ok(Attempt { outcome, sentences: trial.sentences, reply: trial.reply })
    }
}

/// The drills that a review yields.
pub(super) fn of(report: &GameReport) -> Vec<StoredDrill> {
    let drill = |entry: &Entry| {
        let (ply, missed) = (entry.ply, entry.diagnosis.missed());
        let brinkmate = missed.filter(|reason| reason.kind == review::ReasonKind::MissedHisshi);
        let is_key_mate = |it: &KeyMoment| (it.ply, it.kind) == (ply, Lesson::MissedMate);
        let is_avoidable = entry.avoidable_loss().is_some();
        let kind = match entry.mates.is_missed() && !entry.is_mate_out_of_reach() {
            true => (is_avoidable || report.key_moments.iter().any(is_key_mate))
                .then_some(Lesson::MissedMate),
            false => (is_avoidable || brinkmate.is_some()).then_some(Lesson::AvoidableMistake),
        }?;
        let history = report.record.game.history(ply - 1);
        let position = history.position();
        let answer = match (&entry.mates.mate, brinkmate) {
            (Some(mate), _) => view::line(position, &mate.moves),
            (_, Some(brinkmate)) => view::line(position, &brinkmate.moves),
            _ => view::best_line(entry, position),
        };
        let lesson = Text::all_from_fn(|lang| sentences::looking_back(entry, position, lang));
        let played = Frame::after(&mut position.clone(), entry.played.as_ref()?.mv);
        let (side, frame) = (Side::of(entry.mover), Frame::last(history));
        // A declaration has no move to find.
        (!answer.is_empty()).then_some(StoredDrill {
            ply,
            kind,
            hisshi: brinkmate.is_some(),
            reason: (entry.diagnosis.main().map(|reason| ReasonKind::of(reason.kind)))
                .or((kind == Lesson::MissedMate).then_some(ReasonKind::MissedMate)),
            mate_plies: entry.mates.mate.as_ref().and_then(tsume::Mate::established_plies),
            lesson,
            side,
            frame,
            played,
            answer,
        })
    };
    report.review.entries.iter().filter_map(drill).collect()
}

/// By ply. A mistake that is avoidable at several levels is drilled once.
fn drills_in(game: &StoredGame) -> BTreeMap<usize, (Levels, &StoredDrill)> {
    let digests =
        game.reviews.iter().filter_map(|(level, digest)| Some((level.parse().ok()?, digest)));
    digests
        .flat_map(|(level, digest)| {
            digest.drills.iter().map(move |drill| (drill.ply, (level, drill)))
        })
        .collect()
}
