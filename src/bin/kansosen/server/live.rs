//! The followed game. Each viewer's connection reads the file and asks for figures, so nothing is
//! searched while nobody watches; what one viewer has paid for, the others find ready.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Query, State};
use axum::response::Response;
use kansosen::api::{Json, Lane, Request};
use kansosen::library::MAX_MOVES;
use kansosen::live::{Follower, LiveGame, LiveKey, LiveRequest};
use kansosen::{Error, Levels, Monitor, Record, Reviewer, Text};
use messages::error;
use serde::Serialize;
use tokio::sync::Semaphore;

use super::api_error::ApiError;
use super::app::App;
use super::feed::{self, Feed};
use super::routes::{Params, Shared};
use super::tail::Tail;
use super::work_queue::{Job, WorkQueue, blocking};

const POLL: Duration = Duration::from_millis(80);
const VIEWERS: usize = 12;
const EVENTS_WAITING: usize = 8;
const FIGURES_KEPT: usize = 2 * MAX_MOVES;

pub struct Live {
    path: PathBuf,
    viewers: Arc<Semaphore>,
    /// Engines kept for first figures, which then never wait behind a long search.
    reviewer: Reviewer,
    first_looks: WorkQueue,
    known: Mutex<HashMap<LiveKey, Arc<Json>>>,
    /// Shared, so that a viewer who comes later is shown the same line.
    follower: Mutex<Follower>,
}

/// A change in the file. Its `notice` clears any complaint about the last one.
#[derive(Serialize)]
struct Change {
    #[serde(flatten)]
    game: LiveGame,
    notice: Option<Text>,
}

#[derive(Clone)]
struct Viewer {
    app: Arc<App>,
    live: Arc<Live>,
    feed: Feed,
    level: Levels,
    wants_past: bool,
}

impl Live {
    /// The file need not exist yet, but its folder must.
    pub fn new(path: PathBuf, reviewer: Reviewer) -> Result<Self, Error> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.exists() && !path.is_file() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(error!(InvalidArgument, "web.cannot_follow", path = path.as_path()));
        }
        let (viewers, first_looks) =
            (Arc::new(Semaphore::new(VIEWERS)), WorkQueue::new(2 * VIEWERS));
        let (known, follower) = Default::default();
        Ok(Self { path, viewers, reviewer, first_looks, known, follower })
    }

    fn follow(&self, record: &Record) -> Result<Record, Error> {
        self.follower
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .follow(record)
            .at_most(MAX_MOVES)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<LiveKey, Arc<Json>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Another viewer may have found them while this request waited.
    fn figures(
        &self,
        request: &LiveRequest,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<Arc<Json>, Error> {
        let key = request.key();
        if let Some(event) = self.known().get(&key) {
            return Ok(event.clone());
        }
        let event = Arc::new(Json::of(&reviewer.live_figures(request, monitor)?));
        let mut known = self.known();
        if known.len() >= FIGURES_KEPT {
            known.clear();
        }
        known.insert(key, event.clone());
        Ok(event)
    }
}

pub async fn watch(State(app): Shared, Query(query): Params) -> Result<Response, ApiError> {
    let live = app.live.clone().ok_or_else(|| error!(NotFound, "web.not_following"))?;
    let seat = live.viewers.clone().try_acquire_owned().map_err(|_| ApiError::busy())?;
    let request = Request { query, ..Request::default() };
    let (level, wants_past) = (request.level(&app.api)?, request.flag("past")?.unwrap_or(true));
    let (feed, outlet) = feed::open(EVENTS_WAITING);
    Ok(outlet.respond(async move {
        let _seat = seat;
        Viewer { app, live, feed, level, wants_past }.follow().await
    }))
}

impl Viewer {
    async fn follow(self) -> Result<(), ApiError> {
        let mut tail = Tail::new(self.live.path.clone());
        let (mut shown, mut analysis) = (None::<Record>, None);
        loop {
            let news;
            (news, tail) = blocking(move || Ok((tail.poll(Instant::now()), tail))).await?;
            match news.map(|record| self.live.follow(&record?)) {
                Some(Ok(record)) => {
                    // Cancelled first, so that no figure of the old game follows the new one.
                    drop(analysis.take());
                    let game = LiveGame::new(&record, shown.as_ref(), &self.app.api.formations);
                    let kept = self.wants_past.then_some(game.kept);
                    self.feed.send(&Json::of(&Change { game, notice: None })).await;
                    shown = Some(record.clone());
                    analysis = Some(Job::spawn(
                        self.feed.clone().report(self.clone().analyse(record, kept)),
                    ));
                }
                Some(Err(cause)) => {
                    self.feed.send(&Json::field("notice", &Text::from(&cause))).await
                }
                None => tokio::time::sleep(POLL).await,
            }
        }
    }

    async fn analyse(self, record: Record, kept: Option<usize>) -> Result<(), ApiError> {
        let nodes = self.app.api.options.nodes;
        for request in LiveRequest::plan(&record, self.level, nodes, kept) {
            let (queue, reviewer) = match request.is_first_look() {
                true => (&self.live.first_looks, self.live.reviewer.clone()),
                false => (self.app.queue(Lane::Positions), self.app.api.reviewer(Lane::Positions)?),
            };
            let (live, ready) = (self.live.clone(), self.live.known().get(&request.key()).cloned());
            let event = match ready {
                Some(event) => event,
                None => {
                    queue
                        .start(move |monitor| live.figures(&request, &reviewer, monitor))?
                        .done()
                        .await?
                }
            };
            self.feed.send(&event).await;
        }
        Ok(())
    }
}
