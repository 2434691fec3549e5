//! What the server is told at its start, and what its routes share.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;
use kansosen::api::{Api, Lane};
use kansosen::library::Library;
use kansosen::{Error, Lang, Reviewer};
use messages::error;
use tokio::sync::Semaphore;

use super::live::Live;
use super::work_queue::WorkQueue;

/// The most requests that may be in hand, and the most jobs in each lane. Past one, it is "busy".
const REQUESTS: usize = 64;
const LANES: [(Lane, usize); 7] = [
    (Lane::Reviews, 8),
    (Lane::Positions, 32),
    (Lane::Problems, 4),
    (Lane::ShogiPlay, 8),
    (Lane::AyoPlay, 8),
    (Lane::AyoReviews, 8),
    (Lane::AyoPositions, 32),
];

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
    pub api: Api,
    pub lang_chosen: bool,
    pub token: Option<String>,
    pub requests: Semaphore,
    queues: [(Lane, WorkQueue); LANES.len()],
    pub live: Option<Arc<Live>>,
}

/// This user's folder for the data of programs, such as `~/.local/share/kansosen`.
pub fn default_library() -> Result<PathBuf, Error> {
    let system = etcetera::base_strategy::choose_native_strategy();
    Ok(system.map_err(|_| error!(Io, "web.no_home"))?.data_dir().join("kansosen"))
}

impl App {
    pub fn new(options: Options) -> Result<Self, Error> {
        let reviews = Reviewer::new(&options.review)?;
        let follow = |path| Live::new(path, reviews.with_new_engines()?).map(Arc::new);
        let (live, positions) =
            (options.follow.map(follow).transpose()?, reviews.with_new_engines()?);
        let api = Api::new(
            (Library::open(&options.library)?, reviews.formations().clone()),
            (options.review, &options.ayo),
            options.lang,
            move |lane| Ok(if lane == Lane::Reviews { &reviews } else { &positions }.clone()),
        );
        Ok(Self {
            api,
            lang_chosen: options.lang_chosen,
            token: options.lan.map(|_| super::token::of_library(&options.library)).transpose()?,
            requests: Semaphore::new(REQUESTS),
            queues: LANES.map(|(lane, places)| (lane, WorkQueue::new(places))),
            live,
        })
    }

    pub fn queue(&self, lane: Lane) -> &WorkQueue {
        &self.queues.iter().find(|queue| queue.0 == lane).expect("every lane has a queue").1
    }
}
