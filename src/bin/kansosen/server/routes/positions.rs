//! Questions about one position, which a record's moves lead to.

use axum::body::Bytes;
use axum::extract::{Query, State};
use kansosen::trial::{Baseline, TrialRequest};
use kansosen::view::BoardView;

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::work_queue::blocking;

pub async fn describe(Query(params): Params, body: Bytes) -> Result<Json, ApiError> {
    blocking(move || {
        let record = request::legal_record(&body)?;
        Ok(Json::of(&match params.text("move") {
            Some(usi) => BoardView::after(&record, usi)?,
            None => BoardView::new(&record),
        }))
    })
    .await
}

pub async fn judge(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Json, ApiError> {
    let (level, shared) = (params.level(&app)?, app.clone());
    let line = params.text("line").unwrap_or_default().split_whitespace().map(String::from);
    let baseline = params
        .text("win_rate")
        .map(|rate| Baseline::new(rate.parse().unwrap_or(f64::NAN), line.collect()));
    let answer = app.positions.answer(move |reviewer, monitor| {
        let record = request::legal_record(&body)?;
        let mut request = TrialRequest::last_move(&record)?;
        (request.level, request.baseline) = (Some(level), baseline);
        Ok(Json::of(&shared.library.try_move(&request, reviewer, monitor)?))
    });
    answer.await
}
