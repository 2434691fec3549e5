//! The games of the library.

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use kansosen::library::StoredPlayerRequest;

use super::Shared;
use super::request::Params;
use crate::server::api_error::{ApiError, Json};
use crate::server::work_queue::blocking;

pub async fn list(State(app): Shared) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&app.library.games()?))).await
}

pub async fn add(State(app): Shared, body: Bytes) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&app.library.add(&*body, app.reviewer.formations())?))).await
}

pub async fn show(State(app): Shared, Path(id): Path<String>) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&app.reviewer.formations().view(&app.library.game(&id)?)))).await
}

pub async fn player(State(app): Shared, Query(params): Params) -> Result<Json, ApiError> {
    let mut request = StoredPlayerRequest::new(params.level(&app)?);
    request.name = params.text("name").map(String::from);
    blocking(move || Ok(Json::of(&app.library.player(&request)?))).await
}

pub async fn remove(State(app): Shared, Path(id): Path<String>) -> Result<Json, ApiError> {
    blocking(move || app.library.remove(&id).map(|()| Json::of(&serde_json::Map::new()))).await
}
