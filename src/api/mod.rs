//! The routes behind the page, which docs/serve.md describes, with nothing of how a request travels.
//! `kansosen serve` carries them over HTTP, and the site to a Web Worker. This is not public
//! API, and may change in any release.

#![allow(clippy::exhaustive_enums, clippy::exhaustive_structs, reason = "it is not public API")]

mod ayo;
mod drills;
mod games;
mod play;
mod positions;
mod reply;
mod request;
mod reviews;
mod tsume;

use std::sync::{Arc, LazyLock, Mutex};

use messages::{Error, Lang};

pub use self::reply::{Json, Lane, Reply, Work, status};
pub use self::request::Request;
use crate::ayo::Analyser;
use crate::formations::Formations;
use crate::library::Library;
use crate::play::{AyoPlay, ShogiPlay};
use crate::view::Boot;
use crate::{Options, Reviewer};

/// The most that a request may hold: a whole library, or anything else.
const LIBRARY_MEGABYTES: usize = 256;
const MEGABYTES: usize = 2;

pub struct Route {
    pub method: &'static str,
    /// It may have one part `{id}`.
    pub pattern: &'static str,
    pub answer: fn(&Api, Request) -> Result<Reply, Error>,
}

macro_rules! routes {
    ($($method:ident $pattern:literal $answer:path,)*) => {
        &[$(Route { method: stringify!($method), pattern: $pattern, answer: $answer }),*]
    };
}

pub static ROUTES: &[Route] = routes! {
    GET "/api/games" games::list,
    POST "/api/games" games::add,
    GET "/api/games/{id}" games::show,
    DELETE "/api/games/{id}" games::remove,
    GET "/api/games/{id}/record" games::record,
    GET "/api/games/{id}/review" reviews::download,
    POST "/api/games/{id}/review" reviews::analyse,
    GET "/api/library" games::pack,
    POST "/api/library" games::unpack,
    GET "/api/player" games::player,
    POST "/api/position" positions::describe,
    POST "/api/verdict" positions::judge,
    GET "/api/drills" drills::list,
    POST "/api/drills/{id}" drills::answer,
    GET "/api/stock" drills::stock,
    POST "/api/tsume" tsume::answer,
    GET "/api/play/shogi" play::shogi_lobby,
    POST "/api/play/shogi" play::shogi_action,
    GET "/api/play/ayo" play::ayo_lobby,
    POST "/api/play/ayo" play::ayo_action,
    GET "/api/ayo/games/{id}" ayo::show,
    POST "/api/ayo/games/{id}/review" ayo::review,
    POST "/api/ayo/position" ayo::inspect,
    POST "/api/ayo/drills/{id}" ayo::try_drill,
    GET "/api/ayo/lesson" ayo::lesson,
};

type Reviewers = dyn Fn(Lane) -> Result<Reviewer, Error> + Send + Sync;

/// What the routes share.
pub struct Api {
    pub library: Library,
    pub formations: Formations,
    /// Those of the reviewers.
    pub options: Options,
    /// For a request that names none.
    pub lang: Lang,
    reviewers: Box<Reviewers>,
    analyser: Arc<Analyser>,
    shogi: LazyLock<Mutex<ShogiPlay>>,
    ayo: Mutex<AyoPlay>,
}

impl Api {
    /// `reviewers` gives the one for a lane. Only a request that searches a shogi game asks for it.
    pub fn new(
        (library, formations): (Library, Formations),
        (options, ayo): (Options, &crate::ayo::Options),
        lang: Lang,
        reviewers: impl Fn(Lane) -> Result<Reviewer, Error> + Send + Sync + 'static,
    ) -> Self {
        let analyser = Arc::new(Analyser::new(ayo));
        Self {
            library,
            formations,
            options,
            lang,
            reviewers: Box::new(reviewers),
            shogi: LazyLock::new(Mutex::default),
            ayo: Mutex::new(AyoPlay::new(Arc::clone(&analyser))),
            analyser,
        }
    }

    pub fn reviewer(&self, lane: Lane) -> Result<Reviewer, Error> {
        (self.reviewers)(lane)
    }

    /// What a page that uses these routes starts from.
    pub fn boot(&self) -> Boot {
        let boot = Boot::new(self.lang, self.options.chosen_levels());
        Boot { megabytes: Some((MEGABYTES, LIBRARY_MEGABYTES)), ..boot }
    }
}

/// The most megabytes that a request to this path may hold.
pub fn most_megabytes(path: &str) -> usize {
    if path == "/api/library" { LIBRARY_MEGABYTES } else { MEGABYTES }
}

/// The route for a request, and the part of its path that is an id.
pub fn route<'a>(method: &str, path: &'a str) -> Option<(&'static Route, &'a str)> {
    ROUTES.iter().filter(|route| route.method == method).find_map(|route| {
        let id = match route.pattern.split_once("{id}") {
            Some((before, after)) => path.strip_prefix(before)?.strip_suffix(after)?,
            None => path.strip_prefix(route.pattern).filter(|rest| rest.is_empty())?,
        };
        (!id.contains('/')).then_some((route, id))
    })
}
