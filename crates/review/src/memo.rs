//! The latest answers of the engines and the mate solver, kept in memory. Explaining a position,
//! trying a move and following a game each ask again much of what the last job asked.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use fallibility::Reading;
use messages::Error;
use shogi::{Candidate, History, Move, Position, Query};
use tsume::Moment;

use crate::relay::{Path, Question, Relay};

/// About ten games' worth, and some megabytes. Past these, it starts again empty.
const MOST_ANSWERS: usize = 10_000;
const MOST_READINGS: usize = 2_500;

#[derive(Default)]
pub(crate) struct Memo {
    /// Where there is one, it is asked everything, and nothing is worked out or kept here.
    pub relay: Option<Arc<Relay>>,
    searches: Answers<Vec<Candidate>, MOST_ANSWERS>,
    mates: Answers<Moment, MOST_ANSWERS>,
    readings: Answers<Reading, MOST_READINGS>,
}

/// By the hash of the question.
struct Answers<T, const MOST: usize>(Mutex<HashMap<u64, T>>);

impl<T, const MOST: usize> Default for Answers<T, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl Memo {
    pub fn relayed(relay: Arc<Relay>) -> Self {
        Self { relay: Some(relay), ..Self::default() }
    }

    /// The known answer to `query`, or else that of `search`.
    pub fn search(
        &self,
        history: &History,
        Query { nodes, lines, only }: Query<'_>,
        search: impl FnOnce() -> Result<Vec<Candidate>, Error>,
    ) -> Result<Vec<Candidate>, Error> {
        if let Some(relay) = &self.relay {
            let (path, only) = (Path::of(history), only.to_vec());
            return relay.ask(&Question::Search { path, nodes, lines, only });
        }
        self.searches.answer((history.start_sfen(), history.moves(), nodes, lines, only), search)
    }

    /// The known reading of a position with a policy and some nodes, or else that of `read`.
    pub fn read(
        &self,
        (history, policy, nodes): (&History, &str, u64),
        read: impl FnOnce() -> Result<Reading, Error>,
    ) -> Result<Reading, Error> {
        if let Some(relay) = &self.relay {
            return relay.ask(&Question::Read { path: Path::of(history), nodes });
        }
        self.readings.answer((history.start_sfen(), history.moves(), policy, nodes), read)
    }

    /// As [`tsume::examine`].
    pub fn examine(
        &self,
        position: &Position,
        played: Option<Move>,
        nodes: u64,
    ) -> Result<Moment, Error> {
        if let Some(relay) = &self.relay {
            let path = Path(position.sfen(), Vec::from_iter(played));
            return relay.ask(&Question::Examine { path, nodes });
        }
        let examine = || Ok(tsume::examine(position, played, nodes));
        self.mates.answer((position.sfen(), played, nodes), examine)
    }
}

impl<T: Clone, const MOST: usize> Answers<T, MOST> {
    fn answer(
        &self,
        question: impl Hash,
        find: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut hasher = DefaultHasher::new();
        question.hash(&mut hasher);
        let answers = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = answers().get(&hasher.finish()) {
            return Ok(known.clone());
        }
        let (found, mut answers) = (find()?, answers());
        if answers.len() >= MOST {
            answers.clear();
        }
        answers.insert(hasher.finish(), found.clone());
        Ok(found)
    }
}
