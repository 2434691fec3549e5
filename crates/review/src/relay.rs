//! Sharing a job among workers that share no memory and cannot be waited for, as in a browser.
//!
//! A job runs until it lacks answers. It then ends as cancelled, and leaves the questions that it
//! could not answer. The host has [`Reviewer::answer`] work them out anywhere, hands the answers in,
//! and runs the same job again. Whatever the job finished in earlier runs is kept, so it soon gets
//! back to where it stopped. It comes to the result that one uninterrupted run would.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use messages::{Error, error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shogi::{History, Move, Position, Query, raw_moves};

use crate::Reviewer;

/// The state of one job between its runs. Questions and answers are JSON, which only this build reads.
pub struct Relay {
    /// How many questions the host can have answered at once.
    pub(crate) workers: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    answers: HashMap<String, String>,
    /// The questions of this run that have no answer.
    open: Vec<String>,
    /// For each of the job's stages, what has been made of each item.
    stages: Vec<Vec<Option<Box<dyn Any + Send>>>>,
    /// How many stages this run has begun.
    begun: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Question {
    Search {
        path: Path,
        nodes: u64,
        lines: usize,
        #[serde(with = "raw_moves")]
        only: Vec<Move>,
    },
    Read {
        path: Path,
        nodes: u64,
    },
    /// The path is the position, and any move played there.
    Examine {
        path: Path,
        nodes: u64,
    },
}

/// A position as SFEN, and the moves made from it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Path(pub String, #[serde(with = "raw_moves")] pub Vec<Move>);

impl Path {
    pub fn of(history: &History) -> Self {
        Self(history.start_sfen().to_owned(), history.moves().to_vec())
    }

    fn history(&self) -> Result<History, Error> {
        let mut history = History::new(Position::from_sfen(&self.0)?);
        self.1.iter().for_each(|&mv| history.play(mv));
        Ok(history)
    }
}

impl Relay {
    pub fn new(workers: usize) -> Self {
        Self { workers: workers.max(1), state: Mutex::default() }
    }

    /// Ends a run, and gives the questions that it waits for, those of its earliest items first.
    pub fn end_run(&self) -> Vec<String> {
        let mut state = self.state();
        state.begun = 0;
        std::mem::take(&mut state.open)
    }

    pub fn hand_in(&self, question: String, answer: String) {
        self.state().answers.insert(question, answer);
    }

    pub(crate) fn ask<T: DeserializeOwned>(&self, question: &Question) -> Result<T, Error> {
        let (question, mut state) = (to_json(question), self.state());
        if let Some(answer) = state.answers.get(&question) {
            return from_json(answer);
        }
        state.open.push(question);
        Err(Error::cancelled())
    }

    /// Does `work` for each index that no earlier run finished. An item that must wait does not
    /// hold up the others, so one run finds every question that can be asked yet.
    pub(crate) fn stage<Done: Clone + Send + 'static>(
        &self,
        count: usize,
        mut work: impl FnMut(usize) -> Result<Done, Error>,
    ) -> Result<Vec<Done>, Error> {
        let (number, mut items) = self.begin_stage(count);
        let mut outcome = Ok(());
        for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| item.is_none()) {
            match work(index) {
                Ok(done) => *item = Some(Box::new(done)),
                Err(fault) if fault.is_cancelled() => outcome = Err(fault),
                Err(fault) => return Err(fault),
            }
        }
        let copy = |item: &Option<Box<dyn Any + Send>>| item.as_ref()?.downcast_ref().cloned();
        let all = outcome.map(|()| items.iter().map(copy).collect::<Option<_>>());
        self.state().stages[number] = items;
        Ok(all?.expect("every run of a job has the same stages"))
    }

    fn begin_stage(&self, count: usize) -> (usize, Vec<Option<Box<dyn Any + Send>>>) {
        let mut state = self.state();
        let number = state.begun;
        state.begun += 1;
        if state.stages.len() == number {
            state.stages.push(Vec::new());
        }
        let mut items = std::mem::take(&mut state.stages[number]);
        items.resize_with(count, || None);
        (number, items)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reviewer {
    /// Answers a question of a [`Relay`], whose job has the same engine and models.
    pub fn answer(&self, question: &str) -> Result<String, Error> {
        let questions = [from_json::<Question>(question)?];
        let answers = self.engines.map(&questions, (&(), 0), |analyser, question| {
            Ok(match question {
                Question::Search { path, nodes, lines, only } => {
                    let query = Query { nodes: *nodes, lines: *lines, only };
                    to_json(&analyser.analyse(&path.history()?, query)?)
                }
                Question::Read { path, nodes } => {
                    to_json(&self.reading(analyser, &path.history()?, *nodes)?)
                }
                Question::Examine { path: Path(sfen, played), nodes } => {
                    let position = Position::from_sfen(sfen)?;
                    to_json(&tsume::examine(&position, played.first().copied(), *nodes))
                }
            })
        });
        Ok(answers?.remove(0))
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text)
        .map_err(|cause| error!(Internal, "record.json", detail = cause.to_string()))
}
