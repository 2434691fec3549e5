//! What the server is told at its start, and what its routes share.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use messages::{Lang, Message};
use policy::Level;
use review::Reviewer;
use shogi::Game;
use tokio::sync::Semaphore;

use crate::lane::Lane;
use crate::library::Library;
use crate::play;
use crate::routes::live::Live;

/// The most requests that may be in hand, reviews that may wait, and so on. Past one, it is "busy".
const REQUESTS: usize = 64;
const REVIEWS: usize = 8;
const POSITIONS: usize = 32;
const PROBLEMS: usize = 4;
const ACTIONS: usize = 8;

pub type Formations = Box<dyn Fn(&Game) -> formations::Report + Send + Sync>;

/// Every file and program that the server uses is named here, and none by a request.
pub struct Options {
    /// An address to listen on in place of loopback. Every request then needs the token.
    pub lan: Option<IpAddr>,
    /// By default, the first that is free from [`crate::DEFAULT_PORT`].
    pub port: Option<u16>,
    pub library: PathBuf,
    pub follow: Option<PathBuf>,
    /// The page's language, until its reader chooses one.
    pub lang: Lang,
    pub formations: Formations,
}

pub struct App {
    pub lang: Lang,
    pub level: Level,
    pub nodes: u64,
    pub token: Option<String>,
    pub formations: Formations,
    pub library: Library,
    pub requests: Semaphore,
    pub reviews: Lane<Reviewer>,
    /// Has engines of its own, so that a move tried never waits for a whole review.
    pub positions: Lane<Reviewer>,
    pub problems: Lane<()>,
    pub shogi: Lane<()>,
    pub ayo: Lane<play::ayo::Engines>,
    pub live: Option<Arc<Live>>,
}

impl App {
    pub fn new(
        options: Options,
        token: Option<String>,
        reviewer: impl Fn() -> Result<Reviewer, Message>,
    ) -> Result<Self, Message> {
        let first = reviewer()?;
        let follow = |path| Live::new(path, reviewer()?).map(Arc::new);
        Ok(Self {
            lang: options.lang,
            level: first.level,
            nodes: first.nodes,
            token,
            formations: options.formations,
            live: options.follow.map(follow).transpose()?,
            library: Library::open(options.library)?,
            requests: Semaphore::new(REQUESTS),
            reviews: Lane::new(first, REVIEWS),
            positions: Lane::new(reviewer()?, POSITIONS),
            problems: Lane::new((), PROBLEMS),
            shogi: Lane::new((), ACTIONS),
            ayo: Lane::new(play::ayo::Engines::default(), ACTIONS),
        })
    }
}
