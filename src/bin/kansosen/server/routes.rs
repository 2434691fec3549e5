//! Carries the library's routes over HTTP, with the page and the live game.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use kansosen::Note;
use kansosen::api::{Json, ROUTES, Reply, Request, Route, Work};
use kansosen::library::Export;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::api_error::{ApiError, JSON};
use super::app::App;
use super::work_queue::blocking;
use super::{feed, guard, live};

const EXAMPLE: &[u8] = include_bytes!("../../../../examples/self-play.kif");
/// What a download's format could not hold, as a percent-encoded JSON list.
const LOSSES_HEADER: &str = "kansosen-losses";
/// What is escaped in a header.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');

pub type Shared = State<Arc<App>>;
pub type Params = Query<HashMap<String, String>>;

pub fn router(app: Arc<App>) -> Router {
    let add = |router: Router<_>, route: &'static Route| {
        let method = route.method.parse::<Method>().ok().and_then(|it| it.try_into().ok());
        let method: MethodFilter = method.expect("a route has one of HTTP's methods");
        let handle =
            move |State(app): Shared, id: Option<Path<String>>, query: Params, body: Bytes| {
                let id = id.map(|id| id.0).unwrap_or_default();
                answer(app, route, Request { id, query: query.0, body: body.into() })
            };
        router.route(route.pattern, on(method, handle))
    };
    ROUTES
        .iter()
        .fold(Router::new(), add)
        .route("/", get(|State(app): Shared| async move { start(&app, "main.js") }))
        .route("/overlay", get(|State(app): Shared| async move { start(&app, "overlay.js") }))
        .route("/assets/{name}", get(asset))
        .route("/api/live", get(live::watch))
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

async fn answer(app: Arc<App>, route: &Route, request: Request) -> Result<Response, ApiError> {
    let (shared, answer) = (app.clone(), route.answer);
    match blocking(move || answer(&shared.api, request)).await? {
        Reply::Json(json) => Ok(([(header::CONTENT_TYPE, JSON)], json.0).into_response()),
        Reply::Lines(lines) => {
            let (feed, outlet) = feed::open(lines.len() + 1);
            lines.iter().for_each(|line| feed.put(line));
            Ok(outlet.respond(async { Ok(()) }))
        }
        Reply::File(export) => Ok(download(export)),
        Reply::Work(Work { lane, events: None, run }) => {
            let shared = app.clone();
            let job = app.queue(lane).start(move |monitor| run(&shared.api, monitor, &drop))?;
            let json = job.done().await?.map(|json| json.0).unwrap_or_default();
            Ok(([(header::CONTENT_TYPE, JSON)], json).into_response())
        }
        Reply::Work(Work { lane, events: Some(events), run }) => {
            let ((feed, outlet), shared) = (feed::open(events + 1), app.clone());
            let job = app.queue(lane).start(move |monitor| {
                let last = run(&shared.api, monitor, &|event| feed.put(&event))?;
                last.iter().for_each(|event| feed.put(event));
                Ok(())
            })?;
            Ok(outlet.respond(job.done()))
        }
    }
}

fn download(export: Export) -> Response {
    let name = utf8_percent_encode(&export.file_name, ESCAPED);
    let disposition = (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}"));
    let losses = Json::of(&export.losses.iter().map(Note::both_languages).collect::<Vec<_>>());
    let losses = (LOSSES_HEADER, utf8_percent_encode(&losses.0, ESCAPED).to_string());
    ([disposition], [losses], export.bytes).into_response()
}

fn start(app: &App, entry: &str) -> Html<String> {
    let mut boot = app.api.boot();
    boot.lang_chosen = app.lang_chosen;
    boot.following = app.live.is_some();
    boot.token.clone_from(&app.token);
    Html(page::served(entry, &boot))
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (kind, bytes) = match page::asset(&name) {
        Some((kind, text)) => (kind, text.as_bytes()),
        None if name == "example.kif" => ("text/plain; charset=shift_jis", EXAMPLE),
        None => return Err(StatusCode::NOT_FOUND),
    };
    Ok(([(header::CONTENT_TYPE, kind)], bytes).into_response())
}
