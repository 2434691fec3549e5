//! The library's drills.

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use kansosen::library::DrillRequest;
use serde::Deserialize;

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::work_queue::blocking;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Try {
    moves: Vec<String>,
    #[serde(default)]
    hinted: bool,
}

pub fn read_try(id: &str, body: &[u8]) -> Result<DrillRequest, kansosen::Error> {
    let Try { moves, hinted } = request::json(body)?;
    let mut request = DrillRequest::new(id, moves);
    request.hinted = hinted;
    Ok(request)
}

pub async fn list(State(app): Shared) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&app.library.drills()?))).await
}

pub async fn stock(State(app): Shared, Query(params): Params) -> Result<Json, ApiError> {
    let level = params.level(&app)?;
    blocking(move || Ok(Json::of(&app.library.stock(level)?))).await
}

pub async fn answer(
    State(app): Shared,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Json, ApiError> {
    let (request, shared) = (read_try(&id, &body)?, app.clone());
    app.positions
        .answer(move |reviewer, monitor| {
            Ok(Json::of(&shared.library.try_drill(&request, reviewer, monitor)?))
        })
        .await
}
