//! The latest answers of the engines and the mate solver, kept in memory. Explaining a position,
//! trying a move and following a game each ask again much of what the last job asked.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use messages::Error;
use shogi::{Candidate, History, Move, Position, Query};
use tsume::Moment;

/// About five games' worth, and a few megabytes. Past this, it starts again empty.
const MOST_ANSWERS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Memo {
    searches: Answers<Vec<Candidate>>,
    mates: Answers<Moment>,
}

/// By the hash of the question.
#[derive(Default)]
struct Answers<T>(Mutex<HashMap<u64, T>>);

impl Memo {
    /// The known answer to `query`, or else that of `search`.
    pub fn search(
        &self,
        history: &History,
        Query { nodes, lines, only }: Query<'_>,
        search: impl FnOnce() -> Result<Vec<Candidate>, Error>,
    ) -> Result<Vec<Candidate>, Error> {
        self.searches.answer((history.start_sfen(), history.moves(), nodes, lines, only), search)
    }

    /// As [`tsume::examine`].
    pub fn examine(&self, position: &Position, played: Option<Move>, nodes: u64) -> Moment {
        let examine = || Ok(tsume::examine(position, played, nodes));
        self.mates.answer((position.sfen(), played, nodes), examine).unwrap_or_default()
    }
}

impl<T: Clone> Answers<T> {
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
        if answers.len() >= MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(hasher.finish(), found.clone());
        Ok(found)
    }
}
