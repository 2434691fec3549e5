//! The engine as its users see it: settings, and a search on one thread or several (lazy SMP).

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use messages::{Error, error};
use shogi::{Candidate, Move, Position, Score};

use crate::board::Board;
use crate::search::{Findings, Line, Search, Shared, ThreadData};
use crate::table::TranspositionTable;
use crate::{Evaluation, Limits, Signals, Technique, value};

const MEGABYTE: usize = 1 << 20;

pub struct Engine {
    evaluation: Evaluation,
    pub(crate) table: TranspositionTable,
    /// One for each thread, the main one's first.
    threads: Vec<ThreadData>,
    without: Option<Technique>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play(Move),
    DeclareWin,
    Resign,
}

/// What a search has found, so far or in the end.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub choice: Choice,
    /// Best first. Empty when there is no move to play.
    pub lines: Vec<Candidate>,
    pub depth: u32,
    /// The length of the longest principal variation tried.
    pub selective_depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hash_full: u32,
}

impl Engine {
    /// An engine with one thread and a table of one megabyte.
    pub fn new(evaluation: Evaluation) -> Self {
        let table = TranspositionTable::new(MEGABYTE).expect("a megabyte is to be had");
        Self {
            threads: vec![ThreadData::new(evaluation.evaluator())],
            evaluation,
            table,
            without: None,
        }
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.threads.iter_mut().for_each(|data| data.evaluator = evaluation.evaluator());
        self.evaluation = evaluation;
        self.clear();
    }

    /// Replaces the table with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        self.table = TranspositionTable::new(megabytes.saturating_mul(MEGABYTE))
            .map_err(|_| error!(OutOfResources, "search.no_memory", megabytes = megabytes))?;
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.threads.resize_with(threads.max(1), || ThreadData::new(self.evaluation.evaluator()));
    }

    /// Searches without one technique, to measure what it is worth.
    pub fn leave_out(&mut self, technique: Technique) {
        self.without = Some(technique);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.clear_histories();
    }

    pub(crate) fn clear_histories(&mut self) {
        self.threads.iter_mut().for_each(ThreadData::clear);
    }

    /// A search that nobody steers or watches.
    pub fn think(&mut self, position: &Position, limits: &Limits) -> Outcome {
        self.run(position, limits, &Signals::default(), None, None)
    }

    /// The best line by a rough search of about `nodes` nodes on one thread, for self-play.
    /// `None` where the game is over or a win can be declared.
    pub fn glance(&mut self, position: &Position, nodes: u64) -> Option<Candidate> {
        let (limits, signals) = (Limits::nodes(nodes.saturating_mul(4)), Signals::default());
        let shared = Shared::new(&mut self.table, position, &limits, &signals, self.without);
        let line = Search::new(&shared, &mut self.threads[0], position).glance(nodes)?;
        Some(candidate(line, self.evaluation.scale()))
    }

    /// Searches until a limit or a signal, calling `report` after each depth.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(&Outcome),
    ) -> Outcome {
        self.run(position, limits, signals, None, Some(&mut report))
    }

    pub(crate) fn run(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        cancel: Option<&AtomicBool>,
        mut report: Option<&mut dyn FnMut(&Outcome)>,
    ) -> Outcome {
        let scale = self.evaluation.scale();
        let bias = limits.bias.as_ref().map(|bias| bias.in_units(scale));
        let limits = &Limits { bias, ..limits.clone() };
        let mut shared = Shared::new(&mut self.table, position, limits, signals, self.without);
        shared.cancel = cancel;
        let shared = &shared;
        let board =
            limits.only.is_empty().then(|| Board::new(position).under(limits.entering_king));
        let declares = board.as_ref().is_some_and(|it| !it.in_check() && it.can_declare_win());
        let winning_try = board.and_then(|board| board.winning_try());
        let (main, helpers) = self.threads.split_first_mut().expect("there is a main thread");
        let findings = if declares || winning_try.is_some() {
            Findings::default()
        } else {
            thread::scope(|scope| {
                for data in helpers {
                    let help =
                        move || Search::new(shared, data, position).deepen(false, &mut |_| ());
                    // A thread that the system refuses only makes the search slower.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                let findings = Search::new(shared, main, position).deepen(true, &mut |findings| {
                    if let Some(report) = &mut report {
                        report(&outcome(shared, findings.clone(), scale));
                    }
                });
                shared.finished.store(true, Relaxed);
                findings
            })
        };
        // USI allows no answer to `go infinite` or `go ponder` until it is asked for.
        while signals.on_clock(limits).is_none() && !signals.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
        let outcome = outcome(shared, findings, scale);
        match winning_try {
            Some(mv) => {
                let lines = vec![Candidate { score: Score::mate_in(1), line: vec![mv] }];
                Outcome { choice: Choice::Play(mv), lines, ..outcome }
            }
            None if declares => Outcome { choice: Choice::DeclareWin, ..outcome },
            None => outcome,
        }
    }
}

fn candidate(line: Line, scale: f32) -> Candidate {
    Candidate { score: value::to_score(line.value, scale), line: line.moves }
}

fn outcome(shared: &Shared<'_>, findings: Findings, scale: f32) -> Outcome {
    let lines: Vec<_> = findings.lines.into_iter().map(|line| candidate(line, scale)).collect();
    Outcome {
        choice: lines.first().map_or(Choice::Resign, |best| Choice::Play(best.first_move())),
        lines,
        depth: findings.depth,
        selective_depth: findings.sel_depth.max(findings.depth),
        nodes: shared.nodes.load(Relaxed),
        elapsed: shared.signals.elapsed(),
        hash_full: shared.table.hashfull(),
    }
}
