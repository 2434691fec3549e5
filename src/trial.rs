//! The verdict on a move that somebody tries.

use fallibility::Judgement;
use messages::{Error, Text, error};
use review::render::sentences::{self, LINE_MOVES};
use serde::Serialize;
use shogi::{Position, Score};

use crate::review::{EarlierGames, Severity};
use crate::view::{self, Frame, ReasonView};
use crate::{Levels, Monitor, Record, Reviewer};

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
    pub level: Option<Levels>,
    /// What the players' earlier games have shown, for a side whose level is `auto`.
    pub earlier: EarlierGames,
    /// Nodes for each search in place of the reviewer's.
    pub nodes: Option<u64>,
    /// The analysis to judge the move against. By default, the one that a review of the record has.
    pub baseline: Option<Baseline>,
}

/// A position's analysis as somebody has been shown it, in a review or after the last move tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Baseline {
    /// The mover's win rate.
    pub win_rate: f64,
    /// The best play.
    pub line: Vec<String>,
    /// The same for the position after the record's own move.
    pub next: Option<Box<Baseline>>,
}

/// The verdict on a move. Serialised, it is the answer to `POST /api/verdict`.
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
    /// Why it is bad, if it loses 0.15 or more.
    pub reasons: Vec<ReasonView>,
}

impl<'a> TrialRequest<'a> {
    /// Tries `usi` in the record's last position.
    pub fn new(record: &'a Record, usi: &str) -> Self {
        Self {
            record,
            ply: None,
            usi: usi.to_owned(),
            level: None,
            earlier: EarlierGames::default(),
            nodes: None,
            baseline: None,
        }
    }

    /// Tries the record's own last move, if it has one.
    pub fn last_move(record: &'a Record) -> Result<Self, Error> {
        let (index, last) =
            record.game.moves().enumerate().last().ok_or_else(|| error!(Empty, "web.no_move"))?;
        Ok(Self { ply: Some(index + 1), ..Self::new(record, &last.to_usi()) })
    }
}

impl Baseline {
    /// A win rate from 0 to 1, and the best play.
    pub fn new(win_rate: f64, line: Vec<String>) -> Self {
        Self { win_rate, line, next: None }
    }

    fn judgement(&self, position: &Position) -> Result<Judgement, Error> {
        if !(0.0..=1.0).contains(&self.win_rate) {
            return Err(error!(InvalidArgument, "web.bad_rate"));
        }
        let mut position = position.clone();
        let play = |usi: &String| position.parse_move(usi).inspect(|&mv| position.play(mv));
        let line = self.line.iter().map(play).collect::<Result<_, _>>()?;
        Ok(Judgement { score: Score::from_win_rate(self.win_rate), line })
    }

    /// `played` is the record's own move in `position`.
    fn read(
        &self,
        position: &Position,
        played: Option<shogi::Move>,
    ) -> Result<review::Baseline, Error> {
        let outcome = |(next, mv): (&Self, _)| {
            let mut after = position.clone();
            after.play(mv);
            next.judgement(&after).map(|reply| reply.before(mv))
        };
        let played = self.next.as_deref().zip(played).map(outcome).transpose()?;
        Ok(review::Baseline { best: self.judgement(position)?, played })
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
        let (game, index) = (&request.record.game, history.moves().len());
        let baseline = request
            .baseline
            .as_ref()
            .map(|it| it.read(position, game.moves().nth(index)))
            .transpose()?;
        self.run((request.level, request.nodes, request.earlier), monitor, |reviewer| {
            let trial = reviewer.try_move(game, (index, mv), baseline, &monitor.tracker())?;
            let played = trial.played.as_ref().expect("a trial judges its move");
            let line = view::line(position, &played.outcome.line);
            let ends_in_mate = line.last().is_some_and(|last| last.over);
            Ok(TrialReport {
                holds: played.holds(),
                loss: played.loss,
                severity: played.severity().map(Severity::of),
                win_rate: played.win_rate(),
                probability: played.probability,
                sentences: Text::all_from_fn(|lang| sentences::trial(&trial, position, lang)),
                reasons: ReasonView::all(&trial, position),
                reply: line
                    .into_iter()
                    .skip(1)
                    .take(if ends_in_mate { usize::MAX } else { LINE_MOVES })
                    .collect(),
            })
        })
    }
}
