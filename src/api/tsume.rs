//! Mating problems: reading one, solving it, and judging a person's attempt.

use messages::Error;
use serde_json::json;

use super::{Api, Json, Lane, Reply, Request};
use crate::tsume::{self, AttemptRequest, Goal, Solver, StreamRequest};

#[derive(Clone, Copy)]
enum Task {
    Read,
    Solve,
    Check,
    Hisshi,
    Attempt,
}

/// Each problem gets a new solver, whose table is then given back.
pub fn answer(_: &Api, request: Request) -> Result<Reply, Error> {
    let tasks = [
        ("read", Task::Read),
        ("solve", Task::Solve),
        ("check", Task::Check),
        ("hisshi", Task::Hisshi),
        ("attempt", Task::Attempt),
    ];
    match request.one_of("task", &tasks)?.unwrap_or(Task::Solve) {
        Task::Read => {
            let record = request.record()?;
            let moves = tsume::solution(&record);
            let sfen = if moves.is_empty() { tsume::position(&record) } else { record.sfen(0) };
            Reply::json(&json!({ "sfen": sfen, "moves": moves }))
        }
        Task::Solve => {
            let problem = StreamRequest::new(&request.record()?)?;
            Reply::stream(Lane::Problems, Solver::MOST_EVENTS, move |_, monitor, say| {
                let send = |event| say(Json::of(&event));
                Solver::default().stream(&problem, monitor, send).map(|()| None)
            })
        }
        task @ (Task::Check | Task::Hisshi) => {
            let record = request.record()?;
            Reply::stream(Lane::Problems, Solver::MOST_EVENTS, move |_, monitor, say| {
                let send = |event| say(Json::of(&event));
                match task {
                    Task::Check => Solver::default().stream_check(&record, monitor, send)?,
                    _ => Solver::default().stream_hisshi(&record, monitor, send)?,
                }
                Ok(None)
            })
        }
        Task::Attempt => {
            let goal = request.text("goal").map_or(Ok(Goal::Mate), str::parse)?;
            Reply::later(Lane::Problems, move |_, monitor| {
                let record = request.legal_record()?;
                tsume::attempt(&AttemptRequest { goal, ..AttemptRequest::new(&record) }, monitor)
            })
        }
    }
}
