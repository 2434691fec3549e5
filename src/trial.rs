//! The verdict on a move that somebody tries.

use messages::{Error, Text, error};
use review::render::sentences;
use serde::Serialize;

use crate::review::Severity;
use crate::view::{self, Frame};
use crate::{Level, Monitor, Record, Reviewer};

/// Asks [`Reviewer::try_move`] about one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialRequest<'a> {
    /// The game, or a position alone.
    pub record: &'a Record,
    /// The move is tried in the position before this one of the record. By default, in the last.
    pub ply: Option<usize>,
    /// The move.
    pub usi: String,
    /// A level in place of the reviewer's.
    pub level: Option<Level>,
    /// Nodes for each search in place of the reviewer's.
    pub nodes: Option<u64>,
}

/// What a review would say of a move, had the game ended with it. Serialised, it is the answer to
/// `POST /api/verdict`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TrialReport {
    /// Whether it loses less than 0.1.
    pub holds: bool,
    /// The win rate that it gives up.
    pub loss: f64,
    /// What such a loss is called, if it is 0.08 or more.
    pub severity: Option<Severity>,
    /// The mover's win rate after it.
    pub win_rate: f64,
    /// The chance that a person thinks first of it.
    pub probability: f64,
    /// The verdict in words.
    pub sentences: Vec<Text>,
    /// The best play after it.
    pub reply: Vec<Frame>,
}

impl<'a> TrialRequest<'a> {
    /// Tries `usi` in the record's last position.
    pub fn new(record: &'a Record, usi: &str) -> Self {
        Self { record, ply: None, usi: usi.to_owned(), level: None, nodes: None }
    }

    /// Tries the record's own last move, if it has one.
    pub fn last_move(record: &'a Record) -> Result<Self, Error> {
        let (index, last) =
            record.game.moves().enumerate().last().ok_or_else(|| error!(Empty, "web.no_move"))?;
        Ok(Self { ply: Some(index + 1), ..Self::new(record, &last.to_usi()) })
    }
}

impl Reviewer {
    /// Judges one move.
    pub fn try_move(
        &self,
        request: &TrialRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<TrialReport, Error> {
        let history = request.record.before(request.ply)?;
        let (position, mv) = (history.position(), history.position().parse_move(&request.usi)?);
        self.run((request.level, request.nodes), monitor, |reviewer| {
            let trial = reviewer.try_move(&history, mv, &monitor.tracker())?;
            let played = trial.before.played.as_ref().expect("a trial judges its move");
            let mut after = position.clone();
            after.play(mv);
            Ok(TrialReport {
                holds: trial.holds(),
                loss: played.loss,
                severity: played.severity().map(Severity::of),
                win_rate: 1.0 - trial.after.win_rate(),
                probability: played.probability,
                sentences: Text::all_from_fn(|lang| {
                    sentences::trial(&trial, position, reviewer.level, lang)
                }),
                reply: view::best_line(&trial.after, &after),
            })
        })
    }
}
