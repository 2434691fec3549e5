//! Questions about one position, which a record's moves lead to.

use axum::body::Bytes;
use axum::extract::{Query, State};
use kansosen::trial::TrialRequest;
use kansosen::view::BoardView;

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::work_queue::blocking;

pub async fn describe(body: Bytes) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&BoardView::new(&request::legal_record(&body)?)))).await
}

pub async fn judge(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Json, ApiError> {
    let level = params.level(&app)?;
    let answer = app.positions.answer(move |reviewer, monitor| {
        let record = request::legal_record(&body)?;
        let mut request = TrialRequest::last_move(&record)?;
        request.level = Some(level);
        Ok(Json::of(&reviewer.try_move(&request, monitor)?))
    });
    answer.await
}
