//! Solving for a screen: the answer as soon as it is known, and then its second solutions.

use std::fmt;
use std::time::Duration;

use messages::{Error, Message, Text, message};
use serde::Serialize;
use tsume::{Dual, DualKind, Length, Limits, Mate, Problem};

use super::check::Checked;
use super::report::{after, cooked, duals_verdict};
use super::text::spare_pieces;
use super::{CheckView, Outcome, Reading, Solver, TreeView, default_position};
use crate::view::{self, Frame};
use crate::{Monitor, Record};

/// For the answer, and again for second solutions.
const SECONDS: u64 = 60;
/// For the composer's length, once a mate is proved.
const REFINING_NODES: u64 = 10 * tsume::REFINING_NODES;
pub(super) const FIRST_LOOK_NODES: u64 = 200_000;
const DUALS_SHOWN: usize = 50;

/// Asks [`Solver::stream`] for the composer's answer and its second solutions.
pub struct StreamRequest(Problem);

/// A part of the answer. Serialised, it is a line of the answer to `POST /api/tsume`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum TsumeEvent {
    /// The answer, which comes first.
    Solution(SolutionView),
    /// The second solutions, which follow a mate. They come again if they are still `searching`.
    Duals(DualsView),
    /// What a composer's check has found.
    Check(CheckView),
    /// The other defences and checks.
    Tree(TreeView),
}

/// A problem's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SolutionView {
    /// Whether there is a mate.
    pub result: Outcome,
    /// The answer in words.
    pub sentences: Vec<Text>,
    /// The mate.
    pub line: Vec<Frame>,
}

/// The attacker's other ways to mate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DualsView {
    /// Whether there is a second solution, once that can be said.
    pub summary: Option<Text>,
    /// The other checks, second solutions first.
    pub lines: Vec<DualView>,
    /// Whether the search goes on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub searching: bool,
}

/// Another check in place of one of the answer's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DualView {
    /// The number of the move that it replaces.
    pub ply: usize,
    /// That number and its kind, in words.
    pub name: Text,
    /// The line that starts with it.
    pub line: Vec<Frame>,
}

impl StreamRequest {
    /// The record's [position](super::position). One that no game could reach is solved as it
    /// stands, and the answer says so. It fails if there is no king to mate.
    pub fn new(record: &Record) -> Result<Self, Error> {
        let reading = Reading { allow_impossible: true, ..Reading::default() };
        reading.problem(&default_position(&record.game)).map(Self)
    }
}

impl fmt::Debug for StreamRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StreamRequest").field(&self.0.position().sfen()).finish()
    }
}

impl Solver {
    /// Calls `send` up to three times, as the answer grows. The answer and the second solutions get
    /// up to a minute each.
    pub fn stream(
        &mut self,
        request: &StreamRequest,
        monitor: Monitor<'_>,
        mut send: impl FnMut(TsumeEvent),
    ) -> Result<(), Error> {
        let (problem, time) = (&request.0, Some(Duration::from_secs(SECONDS)));
        let limits = Limits {
            nodes: None,
            refining_nodes: Some(REFINING_NODES),
            time,
            stop: Some(monitor.stop()),
        };
        let mut send = |event| monitor.check().map(|()| send(event));
        let outcome = self.dfpn.solve(problem, Length::Composer, &limits).outcome;
        send(TsumeEvent::Solution(SolutionView::new(problem, &outcome)))?;
        let Some(mate) = outcome.into_mate().filter(|mate| !mate.moves.is_empty()) else {
            return Ok(());
        };
        let view = |summary, duals| DualsView::new(problem, &mate, summary, duals);
        // Along a line that is not the best play, other mates mean nothing.
        if mate.length == Length::First {
            return send(TsumeEvent::Duals(view(
                Some(message!("web_tsume.duals_unsought")),
                Vec::new(),
            )));
        }
        // A first look is sent at once, so that one hard check does not hold back the rest.
        let mut duals =
            self.dfpn.duals(problem, &mate, &Limits { nodes: Some(FIRST_LOOK_NODES), ..limits });
        if duals.iter().any(|dual| dual.kind == DualKind::Unknown) {
            let summary = cooked(&duals).map(|_| duals_verdict(&duals));
            duals.retain(|dual| dual.kind != DualKind::Unknown);
            send(TsumeEvent::Duals(DualsView { searching: true, ..view(summary, duals) }))?;
            duals = self.dfpn.duals(problem, &mate, &limits);
        }
        send(TsumeEvent::Duals(view(Some(duals_verdict(&duals)), duals)))
    }
}

impl SolutionView {
    /// With the line that was judged in place of the solver's.
    pub(super) fn checked(problem: &Problem, outcome: &tsume::Outcome, checked: &Checked) -> Self {
        let (own, line) =
            (Self::new(problem, outcome), view::line(problem.position(), &checked.line));
        let plies = line.len();
        let heading = match (checked.by_author, line == own.line) {
            (false, true) => return own,
            (true, _) => message!("web_tsume.authors", plies = plies),
            (false, false) => message!("web_tsume.intended", plies = plies),
        };
        let spare = spare_pieces(problem, &checked.line).filter(|_| checked.is_solution());
        Self { sentences: Text::all([heading].into_iter().chain(spare)), line, ..own }
    }
    fn new(problem: &Problem, outcome: &tsume::Outcome) -> Self {
        let (result, mut sentences, moves) = match outcome {
            tsume::Outcome::Mate(mate) => (Outcome::Mate, about(problem, mate), &mate.moves[..]),
            tsume::Outcome::NoMate => {
                (Outcome::NoMate, vec![message!("web_tsume.no_mate")], &[][..])
            }
            tsume::Outcome::Unknown => {
                (Outcome::Unknown, vec![message!("web_tsume.unknown", seconds = SECONDS)], &[][..])
            }
        };
        let flaw = problem.position().check_placement().err().map(Error::from);
        sentences.extend(flaw.map(|reason| message!("web_tsume.impossible", reason = reason)));
        Self {
            result,
            sentences: Text::all(sentences),
            line: view::line(problem.position(), moves),
        }
    }
}

fn about(problem: &Problem, mate: &Mate) -> Vec<Message> {
    let heading = match mate.moves.len() {
        0 => message!("web_tsume.mated"),
        plies if mate.is_shortened => message!("web_tsume.shortened", plies = plies),
        plies if mate.length == Length::First => message!("web_tsume.some_mate", plies = plies),
        plies => message!("web_tsume.mate", plies = plies),
    };
    let pattern = mate.pattern.iter().map(|name| message!("tsume_report.pattern", name = name));
    [heading].into_iter().chain(pattern).chain(spare_pieces(problem, &mate.moves)).collect()
}

impl DualsView {
    fn new(problem: &Problem, mate: &Mate, summary: Option<Message>, mut duals: Vec<Dual>) -> Self {
        duals.sort_by_key(|dual| (dual.kind != DualKind::Cook, dual.ply));
        let lines = duals.iter().take(DUALS_SHOWN).map(|dual| DualView {
            ply: dual.ply,
            name: message!("web_tsume.dual", ply = dual.ply, kind = dual.kind.name()).into(),
            line: view::line(&after(problem, &mate.moves[..dual.ply - 1]), &dual.moves),
        });
        Self { summary: summary.map(Text::from), lines: lines.collect(), searching: false }
    }
}
