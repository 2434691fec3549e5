//! Ayo's reviews, positions, drills and lesson.

use messages::{Error, error};
use serde::Deserialize;
use serde_json::json;

use super::drills::read_try;
use super::{Api, Json, Lane, Reply, Request};
use crate::Progress;
use crate::ayo::{self, Game, InspectRequest, Rules};
use crate::library::MAX_MOVES;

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

pub fn show(api: &Api, request: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.ayo_game(&request.id)?.view())
}

pub fn review(api: &Api, request: Request) -> Result<Reply, Error> {
    let again = request.flag("again")?.unwrap_or(false);
    // An unknown game is refused before the stream begins.
    api.library.ayo_game(&request.id)?;
    Reply::stream(Lane::AyoReviews, 2 * STEPS as usize + 3, move |api, monitor, say| {
        let told = std::sync::Mutex::new(None);
        let tell = |Progress { done, total, preparing }: &Progress| {
            let percent = done * STEPS / total.max(&1);
            if told.lock().is_ok_and(|mut last| last.replace(percent) != Some(percent)) {
                let progress = json!({ "percent": percent, "preparing": preparing });
                say(Json::field("progress", &progress));
            }
        };
        let monitor = monitor.on_progress(&tell);
        let review = api.library.review_ayo(&request.id, again, &api.analyser, monitor)?;
        Ok(Some(Json::field("review", &review)))
    })
}

pub fn inspect(_: &Api, request: Request) -> Result<Reply, Error> {
    let question = request.json::<Question>()?;
    Reply::later(Lane::AyoPositions, move |api, monitor| {
        if question.moves.len() > MAX_MOVES {
            return Err(error!(TooLarge, "move.too_long", limit = MAX_MOVES));
        }
        let start = question.start.as_deref().unwrap_or("startpos");
        let mut game = Game::parse(start, question.rules.unwrap_or(Rules::Ayo))?;
        question.moves.chars().try_for_each(|pit| game.play(pit).map(drop))?;
        let request = InspectRequest::new(&game);
        match &question.game {
            Some(id) => api.library.inspect_ayo(id, &request, &api.analyser, monitor),
            None => api.analyser.inspect(&request, monitor),
        }
    })
}

pub fn try_drill(_: &Api, request: Request) -> Result<Reply, Error> {
    let attempt = read_try(&request)?;
    Reply::later(Lane::AyoPositions, move |api, monitor| {
        api.library.try_ayo_drill(&attempt, &api.analyser, monitor)
    })
}

pub fn lesson(_: &Api, _: Request) -> Result<Reply, Error> {
    Ok(Reply::Json(Json::field("steps", &ayo::lesson())))
}
