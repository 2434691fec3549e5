//! Ayo's reviews, positions, drills and lesson.

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use kansosen::Progress;
use kansosen::ayo::{self, Game, InspectRequest, Rules};
use kansosen::library::MAX_MOVES;
use messages::error;
use serde::Deserialize;
use serde_json::json;

use super::Shared;
use super::drills::read_try;
use super::request::{self, Params};
use crate::server::api_error::{ApiError, Json};
use crate::server::feed;
use crate::server::work_queue::blocking;

/// Progress is told in hundredths, for the tables and then for the review.
const STEPS: u64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    rules: Option<Rules>,
    start: Option<String>,
    #[serde(default)]
    moves: String,
    /// The id of a game whose review stands as far as the moves are its own.
    game: Option<String>,
}

pub async fn show(State(app): Shared, Path(id): Path<String>) -> Result<Json, ApiError> {
    blocking(move || Ok(Json::of(&app.library.ayo_game(&id)?.view()))).await
}

pub async fn review(
    State(app): Shared,
    Path(id): Path<String>,
    Query(params): Params,
) -> Result<Response, ApiError> {
    let (again, shared, known) = (params.flag("again")?.unwrap_or(false), app.clone(), id.clone());
    // An unknown game is refused before the stream begins.
    blocking(move || shared.library.ayo_game(&known)).await?;
    let ((feed, outlet), shared) = (feed::open(2 * STEPS as usize + 4), app.clone());
    let job = app.ayo_reviews.start(move |analyser, monitor| {
        let told = std::sync::Mutex::new(None);
        let tell = |Progress { done, total, preparing, .. }: &Progress| {
            let percent = done * STEPS / total.max(&1);
            if told.lock().is_ok_and(|mut last| last.replace(percent) != Some(percent)) {
                feed.put(&Json::field(
                    "progress",
                    &json!({ "percent": percent, "preparing": preparing }),
                ));
            }
        };
        let review = shared.library.review_ayo(&id, again, analyser, monitor.on_progress(&tell))?;
        feed.put(&Json::field("review", &review));
        Ok(())
    })?;
    Ok(outlet.respond(job.done()))
}

pub async fn inspect(State(app): Shared, body: Bytes) -> Result<Json, ApiError> {
    let (question, shared) = (request::json::<Question>(&body)?, app.clone());
    let answer = app.ayo_positions.answer(move |analyser, monitor| {
        if question.moves.len() > MAX_MOVES {
            return Err(error!(TooLarge, "move.too_long", limit = MAX_MOVES));
        }
        let start = question.start.as_deref().unwrap_or("startpos");
        let mut game = Game::parse(start, question.rules.unwrap_or(Rules::Ayo))?;
        question.moves.chars().try_for_each(|pit| game.play(pit).map(drop))?;
        let request = InspectRequest::new(&game);
        Ok(Json::of(&match &question.game {
            Some(id) => shared.library.inspect_ayo(id, &request, analyser, monitor)?,
            None => analyser.inspect(&request, monitor)?,
        }))
    });
    answer.await
}

pub async fn try_drill(
    State(app): Shared,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Json, ApiError> {
    let (request, shared) = (read_try(&id, &body)?, app.clone());
    let answer = app.ayo_positions.answer(move |analyser, monitor| {
        Ok(Json::of(&shared.library.try_ayo_drill(&request, analyser, monitor)?))
    });
    answer.await
}

pub async fn lesson() -> Json {
    Json::field("steps", &ayo::lesson())
}
