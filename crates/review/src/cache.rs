//! A folder that keeps each game's searches, so that a killed job carries on where it was.
//!
//! An engine answers the same question in the same way, so a job that runs again over the kept
//! answers comes to the same result. It may also use another model, language or format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use messages::Error;
use serde::{Deserialize, Serialize};
use shogi::{Candidate, Game, History, Position, Query, Score};
use storage::Format;

use crate::Reviewer;

const FORMAT: Format = Format { kind: "searches", version: 1 };
/// A game's file is also written this often while the game is under way.
const SAVE_EVERY: Duration = Duration::from_secs(5);

pub struct Cache {
    folder: PathBuf,
    engine: String,
}

/// The kept searches of one game, and the file that they go in.
pub(crate) struct Searches {
    path: PathBuf,
    state: Mutex<State>,
}

struct State {
    kept: Kept,
    /// When the oldest answer that is not in the file came.
    unsaved_since: Option<Instant>,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    /// The engine and the game.
    source: String,
    answers: BTreeMap<String, Vec<Line>>,
}

/// The points, the plies to mate if there is one, and the moves in USI.
#[derive(Clone, Serialize, Deserialize)]
struct Line(i32, Option<u32>, String);

impl Cache {
    /// `engine` tells this engine, with its settings, from any that would answer differently.
    pub fn open(folder: &Path, engine: String) -> Result<Self, Error> {
        std::fs::create_dir_all(folder).map_err(|error| storage::io_error(folder, &error))?;
        Ok(Self { folder: folder.to_owned(), engine })
    }

    /// Does `work` on `game`, with a reviewer whose searches are kept if there is a cache.
    pub fn around<Done>(
        cache: Option<&Self>,
        reviewer: &Reviewer,
        game: &Game,
        work: impl FnOnce(&Reviewer) -> Result<Done, Error>,
    ) -> Result<Done, Error> {
        let Some(cache) = cache else { return work(reviewer) };
        let searches = Arc::new(cache.searches(game));
        let engines = reviewer.engines.with_cache(Arc::clone(&searches));
        let done = work(&Reviewer { engines, ..reviewer.clone() });
        searches.save_if_older(Duration::ZERO)?;
        done
    }

    /// A file that is damaged, or another game's, counts as empty: all it held can be searched again.
    fn searches(&self, game: &Game) -> Searches {
        let (version, moves) = (env!("CARGO_PKG_VERSION"), game.history(usize::MAX).usi());
        let source = format!("{version} {} {moves}", self.engine);
        // Among 100,000 games, two would probably share a single 32-bit checksum.
        let halves = source.as_bytes().split_at(source.len() / 2);
        let [front, back] = [halves.0, halves.1].map(crc32fast::hash);
        let path = self.folder.join(format!("{front:08x}{back:08x}.searches"));
        let kept = FORMAT.load(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let kept = kept.filter(|kept: &Kept| kept.source == source);
        let kept = kept.unwrap_or(Kept { source, answers: BTreeMap::new() });
        Searches { path, state: Mutex::new(State { kept, unsaved_since: None }) }
    }
}

impl Searches {
    /// The kept answer to `query`, or else that of `search`, which is then kept.
    pub(crate) fn answer(
        &self,
        history: &History,
        query: Query<'_>,
        search: impl FnOnce() -> Result<Vec<Candidate>, Error>,
    ) -> Result<Vec<Candidate>, Error> {
        let (position, Query { nodes, lines, only }) = (history.position(), query);
        let path = crc32fast::hash(history.usi().as_bytes());
        let question = format!("{} {path:08x} {nodes} {lines} {}", position.sfen(), usi(only));
        let known = self.state().kept.answers.get(&question).cloned();
        let read = |lines: Vec<Line>| lines.iter().map(|line| line.candidate(position)).collect();
        if let Some(candidates) = known.and_then(read) {
            return Ok(candidates);
        }
        let candidates = search()?;
        {
            let mut state = self.state();
            state.kept.answers.insert(question, candidates.iter().map(Line::of).collect());
            state.unsaved_since.get_or_insert_with(Instant::now);
        }
        self.save_if_older(SAVE_EVERY)?;
        Ok(candidates)
    }

    fn save_if_older(&self, age: Duration) -> Result<(), Error> {
        let mut state = self.state();
        if state.unsaved_since.take_if(|since| since.elapsed() >= age).is_none() {
            return Ok(());
        }
        let payload = serde_json::to_vec(&state.kept).expect("numbers and text can be written");
        FORMAT.save(&self.path, &payload)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Line {
    fn of(candidate: &Candidate) -> Self {
        Self(candidate.score.points(), candidate.score.mate_plies(), usi(&candidate.line))
    }

    fn candidate(&self, position: &Position) -> Option<Candidate> {
        let score = match *self {
            Self(1.., Some(plies), _) => Score::mate_in(plies),
            Self(_, Some(plies), _) => Score::mated_in(plies),
            Self(points, None, _) => Score::from_points(points),
        };
        let mut position = position.clone();
        let play = |usi| position.parse_move(usi).ok().inspect(|&mv| position.play(mv));
        Some(Candidate { score, line: self.2.split(' ').map(play).collect::<Option<_>>()? })
    }
}

fn usi(moves: &[shogi::Move]) -> String {
    moves.iter().map(|mv| mv.to_usi()).collect::<Vec<_>>().join(" ")
}
