//! The library in a Web Worker: a request in, one of its routes, a reply out. docs/site.md tells how
//! the workers share a review.

mod bench;
mod host;

use std::sync::{Arc, Mutex, OnceLock};

use kansosen::api::{self, Api, Json, Reply, Request};
use kansosen::ayo::TableStore;
use kansosen::formations::Formations;
use kansosen::internal;
use kansosen::library::{Export, Library};
use kansosen::{Error, Lang, Monitor, Note, Options, Reviewer, Text};
use messages::error;
use review::Relay;
use wasm_bindgen::prelude::*;

/// Ayo's endgame tables are built in each worker that needs them. These take 3 MB, and a moment.
const AYO_TABLE_SEEDS: u8 = 12;
/// What the page's settings store for the depth called normal.
const NORMAL_NODES: u32 = 50_000;

/// The routes, with the state of the one request in hand.
#[wasm_bindgen]
pub struct Routes {
    api: Api,
    relay: Arc<Mutex<Arc<Relay>>>,
}

/// What one run of a request came to.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Outcome {
    /// If there are any, the request must run again with their answers, and the rest means nothing.
    pub questions: Vec<String>,
    /// As HTTP has it.
    pub status: u16,
    /// Lines of JSON, or a file.
    pub body: Vec<u8>,
    pub file_name: Option<String>,
    /// What the file's format could not hold, as a JSON list.
    pub losses: Option<String>,
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
    models::SUPPLIER.get_or_init(|| host::model);
}

#[wasm_bindgen]
impl Routes {
    /// `nodes` are for each position of a review. With `NORMAL_NODES` it is the default review.
    #[wasm_bindgen(constructor)]
    pub fn new(nodes: u32) -> Self {
        let (mut options, mut ayo) = (Options::default(), kansosen::ayo::Options::default());
        if nodes != NORMAL_NODES {
            (options.nodes, options.adaptive) = (nodes.into(), false);
        }
        (ayo.tables, ayo.table_seeds) = (TableStore::Memory, Some(AYO_TABLE_SEEDS));
        let relay = Arc::new(Mutex::new(Arc::new(Relay::new(1))));
        let (current, own) = (Arc::clone(&relay), OnceLock::new());
        let chosen = options.clone();
        let reviewer = move |_| {
            let reviewer =
                own.get_or_init(|| Reviewer::new(&chosen)).as_ref().map_err(Error::clone)?;
            Ok(internal::relayed(reviewer, Arc::clone(&current.lock().expect(ONE_THREAD))))
        };
        let library = (Library::new(host::Files), Formations::default());
        Self { api: Api::new(library, (options, &ayo), Lang::English, reviewer), relay }
    }

    pub fn styles() -> String {
        page::styles()
    }

    /// The site's HTML, with `head` to load its script and styles.
    pub fn page(&self, head: &str) -> String {
        let mut boot = self.api.boot();
        (boot.lang_chosen, boot.site) = (false, true);
        page::hosted(head, &boot)
    }

    /// Forgets the last request. The next has this many workers to answer its questions.
    pub fn begin(&self, workers: usize) {
        *self.relay.lock().expect(ONE_THREAD) = Arc::new(Relay::new(workers));
    }

    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(&self, question: String, answer: String) {
        self.relay.lock().expect(ONE_THREAD).hand_in(question, answer);
    }

    /// Runs the request as far as it can go. `query` is a JSON object of texts.
    pub fn run(&self, method: &str, path: &str, query: &str, body: Vec<u8>) -> Outcome {
        let outcome = self.reply(method, path, query, body).unwrap_or_else(|fault| Outcome {
            status: api::status(&fault),
            ..Outcome::lines([Json::field("error", &Text::from(&fault))])
        });
        Outcome { questions: self.relay.lock().expect(ONE_THREAD).end_run(), ..outcome }
    }

    fn reply(
        &self,
        method: &str,
        path: &str,
        query: &str,
        body: Vec<u8>,
    ) -> Result<Outcome, Error> {
        let unknown = || error!(NotFound, "web.no_route", status = 404);
        let (route, id) = api::route(method, path).ok_or_else(unknown)?;
        let query = serde_json::from_str(query).map_err(|_| unknown())?;
        Ok(match (route.answer)(&self.api, Request { id: id.to_owned(), query, body })? {
            Reply::Json(json) => Outcome::lines([json]),
            Reply::Lines(lines) => Outcome::lines(lines),
            Reply::File(export) => Outcome::file(export),
            Reply::Work(work) => {
                Outcome::lines((work.run)(&self.api, Monitor::default(), &|it| host::say(&it.0))?)
            }
        })
    }
}

const ONE_THREAD: &str = "a worker has one thread, and a panic ends it";

/// Works out the answer to one of an [`Outcome`]'s questions.
#[wasm_bindgen]
pub fn answer(question: &str) -> Result<String, JsError> {
    static REVIEWER: OnceLock<Result<Reviewer, Error>> = OnceLock::new();
    let reviewer = REVIEWER.get_or_init(|| Reviewer::new(&Options::default())).as_ref()?;
    Ok(internal::reviewer(reviewer).0.answer(question)?)
}

impl Outcome {
    fn lines(lines: impl IntoIterator<Item = Json>) -> Self {
        let body: String = lines.into_iter().map(|json| json.line()).collect();
        Self { status: 200, body: body.into_bytes(), ..Self::default() }
    }

    fn file(Export { file_name, bytes, losses, .. }: Export) -> Self {
        let losses = Json::of(&losses.iter().map(Note::both_languages).collect::<Vec<_>>());
        let (file_name, losses) = (Some(file_name), Some(losses.0));
        Self { status: 200, body: bytes, file_name, losses, ..Self::default() }
    }
}
