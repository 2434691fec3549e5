//! What the server is told at its start, and what its routes share.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;
use kansosen::ayo::Analyser;
use kansosen::library::Library;
use kansosen::play::{AyoPlay, ShogiPlay};
use kansosen::{Error, Lang, Reviewer};
use messages::error;
use tokio::sync::Semaphore;

use super::routes::live::Live;
use super::work_queue::WorkQueue;

/// The most requests that may be in hand, reviews that may wait, and so on. Past one, it is "busy".
const REQUESTS: usize = 64;
const REVIEWS: usize = 8;
const POSITIONS: usize = 32;
const PROBLEMS: usize = 4;
const ACTIONS: usize = 8;

/// Every file and program that the server uses is named here, and none by a request.
pub struct Options {
    /// An address to listen on in place of loopback. Every request then needs the token.
    pub lan: Option<IpAddr>,
    /// By default, the first that is free from 7676.
    pub port: Option<u16>,
    pub library: PathBuf,
    pub follow: Option<PathBuf>,
    /// The page's language, until its reader chooses one.
    pub lang: Lang,
    /// Whether the user asked for it. If not, each browser's own language comes first.
    pub lang_chosen: bool,
    pub review: kansosen::Options,
    pub ayo: kansosen::ayo::Options,
}

pub struct App {
    pub lang: Lang,
    pub lang_chosen: bool,
    pub token: Option<String>,
    /// For its options and formations. Searches go through the queues.
    pub reviewer: Reviewer,
    pub library: Library,
    pub requests: Semaphore,
    pub reviews: WorkQueue<Reviewer>,
    /// Has engines of its own, so that a move tried never waits for a whole review.
    pub positions: WorkQueue<Reviewer>,
    /// Each problem gets a new solver, whose table is then given back.
    pub problems: WorkQueue<()>,
    pub shogi: WorkQueue<ShogiPlay>,
    pub ayo: WorkQueue<AyoPlay>,
    pub ayo_reviews: WorkQueue<Arc<Analyser>>,
    pub ayo_positions: WorkQueue<Arc<Analyser>>,
    pub live: Option<Arc<Live>>,
}

/// This user's folder for the data of programs, such as `~/.local/share/kansosen`.
pub fn default_library() -> Result<PathBuf, Error> {
    let system = etcetera::base_strategy::choose_native_strategy();
    Ok(system.map_err(|_| error!(Io, "web.no_home"))?.data_dir().join("kansosen"))
}

impl App {
    pub fn new(options: Options) -> Result<Self, Error> {
        let reviewer = Reviewer::new(&options.review)?;
        let analyser = Arc::new(Analyser::new(&options.ayo));
        let follow = |path| Live::new(path, reviewer.with_new_engines()?).map(Arc::new);
        Ok(Self {
            lang: options.lang,
            lang_chosen: options.lang_chosen,
            live: options.follow.map(follow).transpose()?,
            library: Library::open(&options.library)?,
            token: options.lan.map(|_| super::token::of_library(&options.library)).transpose()?,
            requests: Semaphore::new(REQUESTS),
            reviews: WorkQueue::new(reviewer.clone(), REVIEWS),
            positions: WorkQueue::new(reviewer.with_new_engines()?, POSITIONS),
            problems: WorkQueue::new((), PROBLEMS),
            shogi: WorkQueue::new(ShogiPlay::default(), ACTIONS),
            ayo: WorkQueue::new(AyoPlay::new(analyser.clone()), ACTIONS),
            ayo_reviews: WorkQueue::new(analyser.clone(), REVIEWS),
            ayo_positions: WorkQueue::new(analyser, POSITIONS),
            reviewer,
        })
    }
}
