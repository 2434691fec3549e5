//! Mating problems: reading one, solving it, and judging a person's attempt.

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use kansosen::tsume::{self, AttemptRequest, Goal, Solver, StreamRequest};
use serde_json::json;

use super::Shared;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::feed;
use crate::server::work_queue::blocking;

#[derive(Clone, Copy)]
enum Task {
    Read,
    Solve,
    Check,
    Hisshi,
    Attempt,
}

pub async fn answer(
    State(app): Shared,
    Query(params): Params,
    body: Bytes,
) -> Result<Response, ApiError> {
    let tasks = [
        ("read", Task::Read),
        ("solve", Task::Solve),
        ("check", Task::Check),
        ("hisshi", Task::Hisshi),
        ("attempt", Task::Attempt),
    ];
    Ok(match params.one_of("task", &tasks)?.unwrap_or(Task::Solve) {
        Task::Read => {
            let read = move || {
                let record = request::record(&body)?;
                let moves = tsume::solution(&record);
                let sfen = if moves.is_empty() { tsume::position(&record) } else { record.sfen(0) };
                Ok(Json::of(&json!({ "sfen": sfen, "moves": moves })))
            };
            blocking(read).await?.into_response()
        }
        Task::Solve => {
            let request = blocking(move || StreamRequest::new(&request::record(&body)?)).await?;
            let (feed, outlet) = feed::open(Solver::MOST_EVENTS);
            let job = app.problems.start(move |(), monitor| {
                Solver::default().stream(&request, monitor, |event| feed.put(&Json::of(&event)))
            })?;
            outlet.respond(job.done())
        }
        task @ (Task::Check | Task::Hisshi) => {
            let record = blocking(move || request::record(&body)).await?;
            let (feed, outlet) = feed::open(Solver::MOST_EVENTS);
            let job = app.problems.start(move |(), monitor| {
                let send = |event| feed.put(&Json::of(&event));
                match task {
                    Task::Check => Solver::default().stream_check(&record, monitor, send),
                    _ => Solver::default().stream_hisshi(&record, monitor, send),
                }
            })?;
            outlet.respond(job.done())
        }
        Task::Attempt => {
            let goal = params.text("goal").map_or(Ok(Goal::Mate), str::parse)?;
            let answer = app.problems.answer(move |(), monitor| {
                let record = request::legal_record(&body)?;
                let mut request = AttemptRequest::new(&record);
                request.goal = goal;
                Ok(Json::of(&tsume::attempt(&request, monitor)?))
            });
            answer.await?.into_response()
        }
    })
}
