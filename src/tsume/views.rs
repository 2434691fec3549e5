//! A composer's check and a brinkmate, for a screen: each part as soon as it is known.

use messages::{Error, Lang, Text, message};
use serde::Serialize;
use shogi::Move;
use tsume::{BranchKind, Length, Limits, Problem};

use super::branches::{self, Named};
use super::check::Checked;
use super::stream::{FIRST_LOOK_NODES, SolutionView};
use super::{
    Clock, HisshiOutcome, HisshiRequest, Outcome, Reading, Solver, TsumeEvent, composed_position,
};
use crate::view::{self, Frame};
use crate::{Monitor, Record};

/// Lines that leave the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BranchView {
    /// How many moves of its parent's line come before it.
    pub after: usize,
    /// What it shows.
    pub name: Text,
    /// Its moves. A finding about the position itself has none.
    pub line: Vec<Frame>,
    /// The lines that leave this one.
    pub branches: Vec<BranchView>,
}

/// What a composer's check has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CheckView {
    /// Whether the problem is sound, unless that is open.
    pub sound: Option<bool>,
    /// The verdict in words.
    pub sentences: Vec<Text>,
    /// The faults, the blemishes, what is harmless, and what was left open.
    pub findings: Vec<BranchView>,
    /// Whether the search goes on.
    pub searching: bool,
}

/// The answer's tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TreeView {
    /// The other defences (変化).
    pub defences: Vec<BranchView>,
    /// The other checks (紛れ).
    pub tries: Vec<BranchView>,
    /// What was left out.
    pub note: Option<Text>,
    /// All of it as a KIF, with comments in each language.
    pub kif: Text,
}

impl BranchView {
    fn all(problem: &Problem, line: &[Move], branches: &[Named]) -> Vec<Self> {
        let one = |branch: &Named| {
            let start = problem.after(&line[..branch.after]);
            Self {
                after: branch.after,
                name: branch.name.clone().into(),
                line: view::line(start.position(), &branch.moves),
                branches: Self::all(&start, &branch.moves, &branch.branches),
            }
        };
        branches.iter().map(one).collect()
    }
}

impl Solver {
    /// Checks a record's problem, with its own solution if it has one. It sends the line, what has been
    /// found so far, and the tree; a later event of a kind replaces an earlier one. There are at most
    /// [`Solver::MOST_EVENTS`]. Solving and checking get up to a minute each.
    pub fn stream_check(
        &mut self,
        record: &Record,
        monitor: Monitor<'_>,
        mut send: impl FnMut(TsumeEvent),
    ) -> Result<(), Error> {
        let (position, authors) = composed_position(&record.game, None)?;
        let problem =
            &Reading { allow_impossible: true, ..Reading::default() }.problem(&position)?;
        let mut send = |event| monitor.check().map(|()| send(event));
        let clock = Clock::start(None, None, monitor);
        let limits = Limits { refining_nodes: Some(tsume::REFINING_NODES), ..clock.rest(0) };
        let outcome = &self.dfpn.solve(problem, Length::Composer, &limits).outcome;
        let clock = Clock::start(None, None, monitor);
        let mut checked = Checked::new(&mut self.dfpn, problem, outcome, &authors, &clock.rest(0));
        for nodes in [Some(FIRST_LOOK_NODES), None] {
            checked.judge(&mut self.dfpn, problem, outcome, || Limits { nodes, ..clock.rest(0) });
            let searching = nodes.is_some()
                && !checked.judgement.unsettled.is_empty()
                && *outcome != tsume::Outcome::Unknown;
            let mut findings = checked.named(problem);
            if searching {
                findings.truncate(checked.judgement.findings.len());
            }
            // Where the record's line fails, the real mate is the news.
            if let (tsume::Outcome::Mate(mate), false) = (outcome, checked.is_solution()) {
                let name = message!("tsume_check.real_mate");
                findings.push(Named {
                    after: 0,
                    name,
                    moves: mate.moves.clone(),
                    branches: Vec::new(),
                });
            }
            send(TsumeEvent::Solution(SolutionView::checked(problem, outcome, &checked)))?;
            let (sound, sentences) = (checked.judgement.is_sound(), checked.sentences());
            send(TsumeEvent::Check(CheckView {
                sound,
                sentences: Text::all(
                    sentences
                        .iter()
                        .take(if searching {
                            usize::from(sound == Some(false))
                        } else {
                            usize::MAX
                        })
                        .cloned(),
                ),
                findings: BranchView::all(problem, &checked.line, &findings),
                searching,
            }))?;
            let grown = checked
                .is_solution()
                .then(|| self.dfpn.tree(problem, &checked.line, &clock.afresh()));
            let tree = grown.unwrap_or(tsume::Tree { branches: Vec::new(), is_complete: true });
            let (tries, defences): (Vec<_>, Vec<_>) = tree.branches.iter().partition(|branch| {
                branch.kind == BranchKind::Try
                    || problem.after(&checked.line[..branch.after]).position().turn()
                        == problem.attacker()
            });
            findings.extend(Named::all(&tree.branches, 0));
            let kif = |lang| {
                view::kifu(&branches::game(
                    problem.position(),
                    &sentences,
                    &checked.line,
                    &findings,
                    lang,
                ))
            };
            send(TsumeEvent::Tree(TreeView {
                defences: BranchView::all(problem, &checked.line, &Named::all(defences, 0)),
                tries: BranchView::all(problem, &checked.line, &Named::all(tries, 0)),
                note: (!tree.is_complete).then(|| message!("tsume_tree.incomplete").into()),
                kif: Text::from_fn(kif),
            }))?;
            if !searching {
                break;
            }
        }
        Ok(())
    }

    /// Finds a record's brinkmate as [`Solver::hisshi`] does by default. It sends the line, and then the tree.
    pub fn stream_hisshi(
        &mut self,
        record: &Record,
        monitor: Monitor<'_>,
        mut send: impl FnMut(TsumeEvent),
    ) -> Result<(), Error> {
        let report = self.hisshi(
            &HisshiRequest { allow_impossible: true, ..HisshiRequest::new(record) },
            monitor,
        )?;
        let (answer, result) = (
            &*report.answer,
            match report.result {
                HisshiOutcome::Mate | HisshiOutcome::Hisshi => Outcome::Mate,
                HisshiOutcome::None => Outcome::NoMate,
                HisshiOutcome::Unknown => Outcome::Unknown,
            },
        );
        let line = view::line(answer.problem.position(), &answer.line);
        send(TsumeEvent::Solution(SolutionView {
            result,
            sentences: Text::all(answer.sentences()),
            line,
        }));
        send(TsumeEvent::Tree(TreeView {
            defences: BranchView::all(&answer.problem, &answer.line, &answer.named()),
            tries: Vec::new(),
            note: None,
            kif: Text::from_fn(|lang: Lang| view::kifu(&answer.game(lang))),
        }));
        Ok(())
    }

    /// The most events that any of the streams sends.
    pub const MOST_EVENTS: usize = 6;
}
