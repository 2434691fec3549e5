//! Games against the computer.

use axum::body::Bytes;
use axum::extract::{Query, State};

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};

pub async fn shogi_lobby(State(app): Shared, Query(params): Params) -> Result<Json, ApiError> {
    let (lang, shared) = (params.lang(&app)?, app.clone());
    app.shogi.answer(move |play, _| Ok(Json::of(&play.lobby(&shared.library, lang)?))).await
}

pub async fn ayo_lobby(State(app): Shared, Query(params): Params) -> Result<Json, ApiError> {
    let (lang, shared) = (params.lang(&app)?, app.clone());
    app.ayo.answer(move |play, _| Ok(Json::of(&play.lobby(&shared.library, lang)?))).await
}

pub async fn shogi_action(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Json, ApiError> {
    let (lang, request, shared) = (params.lang(&app)?, request::json(&body)?, app.clone());
    app.shogi
        .answer(move |play, monitor| {
            Ok(Json::of(&play.act(&shared.library, &request, lang, monitor)?))
        })
        .await
}

pub async fn ayo_action(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Json, ApiError> {
    let (lang, request, shared) = (params.lang(&app)?, request::json(&body)?, app.clone());
    app.ayo
        .answer(move |play, monitor| {
            Ok(Json::of(&play.act(&shared.library, &request, lang, monitor)?))
        })
        .await
}
