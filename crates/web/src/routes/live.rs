//! The followed game. Each viewer's connection reads the file and asks for figures, so nothing is
//! searched while nobody watches; what one viewer has paid for, the others find ready.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Query, State};
use axum::response::Response;
use messages::{Message, message};
use policy::Level;
use review::Reviewer;
use serde_json::{Value, json};
use shogi::Game;
use tokio::sync::Semaphore;

use super::Shared;
use super::request::{self, Asked};
use crate::app::App;
use crate::feed::{self, Feed};
use crate::headline::headline;
use crate::lane::{Job, Lane, Until, chore};
use crate::refusal::Refusal;
use crate::tail::Tail;
use crate::view;
use crate::words::Words;

const POLL: Duration = Duration::from_millis(80);
const VIEWERS: usize = 12;
const EVENTS_WAITING: usize = 8;
/// For each of the dozen searches behind a first figure, which may share a core with a full search.
const GLANCE_NODES: u64 = 4_000;
/// For moves that were played before anyone watched.
const PAST_NODES: u64 = 15_000;
const FIGURES_KEPT: usize = 2 * request::MAX_MOVES;

pub struct Live {
    path: PathBuf,
    viewers: Arc<Semaphore>,
    /// Kept for first figures, which then never wait for a long search to notice that it is too late.
    glances: Lane<Reviewer>,
    known: Mutex<HashMap<(String, Level, Subject), Arc<Value>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    /// The last position, with this many nodes. A game that has a winner is told differently.
    Standing { nodes: u64, ending: Option<&'static str> },
    /// The last move.
    Move,
}

#[derive(Clone)]
struct Viewer {
    app: Arc<App>,
    live: Arc<Live>,
    feed: Feed,
    level: Level,
    wants_past: bool,
}

impl Live {
    /// The file need not exist yet, but its folder must.
    pub fn new(path: PathBuf, reviewer: Reviewer) -> Result<Self, Message> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.exists() && !path.is_file() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(message!("web.cannot_follow", path = path.as_path()));
        }
        let (viewers, glances) =
            (Arc::new(Semaphore::new(VIEWERS)), Lane::new(reviewer, 2 * VIEWERS));
        Ok(Self { path, viewers, glances, known: Mutex::default() })
    }

    fn known(&self) -> MutexGuard<'_, HashMap<(String, Level, Subject), Arc<Value>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn watch(State(app): Shared, Query(asked): Asked) -> Result<Response, Refusal> {
    let live = app.live.clone().ok_or_else(|| Refusal::not_found(message!("web.not_following")))?;
    let seat = live.viewers.clone().try_acquire_owned().map_err(|_| Refusal::busy())?;
    let (level, wants_past) = (asked.level(&app)?, asked.flag("past")?.unwrap_or(true));
    let (feed, outlet) = feed::open(EVENTS_WAITING);
    Ok(outlet.respond(async move {
        let _seat = seat;
        Viewer { app, live, feed, level, wants_past }.follow().await
    }))
}

impl Viewer {
    async fn follow(self) -> Result<(), Refusal> {
        let mut tail = Tail::new(self.live.path.clone());
        let (mut shown, mut analysis) = (None::<Arc<Game>>, None);
        loop {
            let news;
            (news, tail) = chore(move || Ok((tail.poll(Instant::now()), tail))).await?;
            match news.map(|game| game.and_then(request::not_too_long)) {
                Some(Ok(game)) => {
                    // Called off first, so that no figure of the old game follows the new one.
                    drop(analysis.take());
                    self.feed.send(&self.announce(shown.as_deref(), &game)).await;
                    let game = Arc::clone(shown.insert(Arc::new(game)));
                    analysis =
                        Some(Job::spawn(self.feed.clone().report(self.clone().analyse(game))));
                }
                Some(Err(cause)) => self.feed.send(&json!({ "notice": Words::from(cause) })).await,
                None => tokio::time::sleep(POLL).await,
            }
        }
    }

    fn announce(&self, old: Option<&Game>, game: &Game) -> Value {
        let kept = old.filter(|old| old.start().sfen() == game.start().sfen()).map_or(0, |old| {
            1 + old.moves().zip(game.moves()).take_while(|(old, new)| old == new).count()
        });
        let shown = view::game(game, &(self.app.formations)(game));
        json!({ "game": shown, "kept": kept, "record": view::kifu(game), "notice": null })
    }

    /// A quick figure, a full one, and then the moves before, from the latest back.
    async fn analyse(self, game: Arc<Game>) -> Result<(), Refusal> {
        let (full, moves) = (self.app.nodes, game.moves().count());
        let (quick, ending) = (full.min(GLANCE_NODES), game.ending().map(|it| it.name().key()));
        self.send(
            &self.live.glances,
            &game,
            moves,
            Subject::Standing { nodes: quick, ending },
            quick,
        )
        .await?;
        if full > quick {
            self.send(
                &self.app.positions,
                &game,
                moves,
                Subject::Standing { nodes: full, ending },
                full,
            )
            .await?;
        }
        for ply in (1..=moves).rev().filter(|_| self.wants_past) {
            let nodes = if ply == moves { full } else { full.min(PAST_NODES) };
            self.send(&self.app.positions, &game, ply, Subject::Move, nodes).await?;
        }
        Ok(())
    }

    /// Sends the figures for the game's first `moves` moves.
    async fn send(
        &self,
        lane: &Lane<Reviewer>,
        game: &Arc<Game>,
        moves: usize,
        subject: Subject,
        nodes: u64,
    ) -> Result<(), Refusal> {
        let (live, game, level) = (self.live.clone(), game.clone(), self.level);
        let key = (game.history(moves).usi(), level, subject);
        let ready = live.known().get(&key).cloned();
        let work = move |reviewer: &mut Reviewer, stop: &AtomicBool| {
            if let Some(event) = live.known().get(&key) {
                return Ok(event.clone());
            }
            let reviewer = Reviewer { level, nodes, ..reviewer.clone() };
            let event =
                Arc::new(figures(&reviewer, &game, moves, subject, stop).map_err(Refusal::failed)?);
            let mut known = live.known();
            if known.len() >= FIGURES_KEPT {
                known.clear();
            }
            known.insert(key, event.clone());
            Ok(event)
        };
        let event = match ready {
            Some(event) => event,
            None => lane.start(work)?.done().await?,
        };
        self.feed.send(&event).await;
        Ok(())
    }
}

fn figures(
    reviewer: &Reviewer,
    game: &Game,
    moves: usize,
    subject: Subject,
    stop: &AtomicBool,
) -> Result<Value, Message> {
    let mut history = game.history(moves);
    if let Some(last) = (subject == Subject::Move).then(|| history.undo()).flatten() {
        let entry = reviewer.try_move(&history, last, &Until(stop))?.before;
        return Ok(json!({ "entry": view::entry(&entry, history.position(), reviewer.level) }));
    }
    let explanation = reviewer.explain(&history, None, &Until(stop))?;
    let entry = view::entry(&explanation.entry, history.position(), reviewer.level);
    Ok(json!({ "entry": entry, "headline": Words::from(headline(game, &explanation)) }))
}
