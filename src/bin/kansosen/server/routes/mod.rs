//! The HTTP routes, which docs/serve.md describes and other programs may rely on.

mod ayo;
mod drills;
mod games;
pub mod live;
mod play;
mod positions;
mod request;
mod reviews;
mod tsume;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use kansosen::internal::Boot;

use super::app::App;
use super::guard;

pub const MAX_BODY_MEGABYTES: usize = 2;
const EXAMPLE: &[u8] = include_bytes!("../../../../../examples/self-play.kif");

type Shared = State<Arc<App>>;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(|State(app): Shared| async move { start(&app, "main.js") }))
        .route("/overlay", get(|State(app): Shared| async move { start(&app, "overlay.js") }))
        .route("/assets/{name}", get(asset))
        .route("/api/games", get(games::list).post(games::add))
        .route("/api/games/{id}", get(games::show).delete(games::remove))
        .route("/api/games/{id}/review", get(reviews::download).post(reviews::analyse))
        .route("/api/player", get(games::player))
        .route("/api/position", post(positions::describe))
        .route("/api/verdict", post(positions::judge))
        .route("/api/drills", get(drills::list))
        .route("/api/drills/{id}", post(drills::answer))
        .route("/api/stock", get(drills::stock))
        .route("/api/tsume", post(tsume::answer))
        .route("/api/live", get(live::watch))
        .route("/api/play/shogi", get(play::shogi_lobby).post(play::shogi_action))
        .route("/api/play/ayo", get(play::ayo_lobby).post(play::ayo_action))
        .route("/api/ayo/games/{id}", get(ayo::show))
        .route("/api/ayo/games/{id}/review", post(ayo::review))
        .route("/api/ayo/position", post(ayo::inspect))
        .route("/api/ayo/drills/{id}", post(ayo::try_drill))
        .route("/api/ayo/lesson", get(ayo::lesson))
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

fn start(app: &App, entry: &str) -> Html<String> {
    let mut boot = Boot::new(app.lang, app.reviewer.options().chosen_levels());
    boot.lang_chosen = app.lang_chosen;
    boot.following = app.live.is_some();
    boot.token.clone_from(&app.token);
    boot.megabytes = Some(MAX_BODY_MEGABYTES);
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
