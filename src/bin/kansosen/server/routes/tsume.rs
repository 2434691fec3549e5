//! Mating problems: reading one, solving it, and judging a person's attempt.

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use kansosen::tsume::{self, AttemptRequest, Solver, StreamRequest};

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::feed;
use crate::server::work_queue::blocking;

/// The answer, a first look for second solutions, and the last.
const EVENTS: usize = 3;

#[derive(Clone, Copy)]
enum Task {
    Read,
    Solve,
    Attempt,
}

pub async fn answer(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Response, ApiError> {
    let tasks = [("read", Task::Read), ("solve", Task::Solve), ("attempt", Task::Attempt)];
    Ok(match params.one_of("task", &tasks)?.unwrap_or(Task::Solve) {
        Task::Read => {
            let read = move || Ok(Json::field("sfen", &tsume::position(&request::record(&body)?)));
            blocking(read).await?.into_response()
        }
        Task::Solve => {
            let request = blocking(move || StreamRequest::new(&request::record(&body)?)).await?;
            let (feed, outlet) = feed::open(EVENTS);
            let job = app.problems.start(move |(), monitor| {
                Solver::default().stream(&request, monitor, |event| feed.put(&Json::of(&event)))
            })?;
            outlet.respond(job.done())
        }
        Task::Attempt => {
            let answer = app.problems.answer(move |(), monitor| {
                let record = request::legal_record(&body)?;
                Ok(Json::of(&tsume::attempt(&AttemptRequest::new(&record), monitor)?))
            });
            answer.await?.into_response()
        }
    })
}
