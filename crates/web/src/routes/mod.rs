//! The HTTP routes, which docs/serve.md describes and other programs may rely on.

mod drills;
mod games;
pub mod live;
mod positions;
mod problems;
pub mod request;
mod reviews;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::json;

use crate::app::App;
use crate::play::ayo::Ayo;
use crate::play::shogi::Shogi;
use crate::play::{self};
use crate::words::lang_code;
use crate::{guard, page};

pub const MAX_BODY_MEGABYTES: usize = 2;

pub type Shared = State<Arc<App>>;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(|State(app): Shared| async move { start(&app, "main.js") }))
        .route("/overlay", get(|State(app): Shared| async move { start(&app, "overlay.js") }))
        .route("/assets/{name}", get(asset))
        .route("/api/games", get(games::list).post(games::add))
        .route("/api/games/{id}", get(games::show).delete(games::remove))
        .route("/api/games/{id}/review", get(reviews::download).post(reviews::analyse))
        .route("/api/position", post(positions::describe))
        .route("/api/verdict", post(positions::judge))
        .route("/api/drills", get(drills::list))
        .route("/api/drills/{id}", post(drills::answer))
        .route("/api/tsume", post(problems::answer))
        .route("/api/live", get(live::watch))
        .route("/api/play/shogi", get(play::show::<Shogi>).post(play::act::<Shogi>))
        .route("/api/play/ayo", get(play::show::<Ayo>).post(play::act::<Ayo>))
        .layer(DefaultBodyLimit::max(MAX_BODY_MEGABYTES << 20))
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

fn start(app: &App, entry: &str) -> Html<String> {
    let boot = json!({
        "lang": lang_code(app.lang),
        "level": app.level.name(),
        "following": app.live.is_some(),
        "token": app.token,
        "megabytes": MAX_BODY_MEGABYTES,
    });
    Html(page::served(entry, boot))
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (kind, bytes) = page::asset(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, kind)], bytes).into_response())
}
