//! Questions about one position, which a record's moves lead to.

use std::sync::atomic::AtomicBool;

use axum::body::Bytes;
use axum::extract::{Query, State};
use policy::Level;
use review::render::sentences;
use review::{Reviewer, Trial};
use serde_json::json;
use shogi::{History, Move};

use super::Shared;
use super::request::{self, Asked};
use crate::lane::{Until, chore};
use crate::refusal::{Json, Refusal};
use crate::view::{self, Frame};
use crate::words::Words;

/// A move's trial, as it is told.
pub struct Verdict {
    pub trial: Trial,
    pub sentences: Vec<Words>,
    pub reply: Vec<Frame>,
}

pub async fn describe(body: Bytes) -> Result<Json, Refusal> {
    chore(move || {
        let mut history = request::moves(&body)?;
        let last = history.undo();
        let mut position = history.position().clone();
        let frame = match last {
            Some(mv) => Frame::after(&mut position, mv),
            None => Frame::of(&position),
        };
        Ok(Json(json!({ "frame": frame, "legal": view::legal_moves(&position) })))
    })
    .await
}

pub async fn judge(State(app): Shared, Query(asked): Asked, body: Bytes) -> Result<Json, Refusal> {
    let level = asked.level(&app)?;
    let job = app.positions.start(move |reviewer, stop| {
        let (history, mv) = request::last_move(&body)?;
        let Verdict { trial, sentences, reply } = verdict(reviewer, level, &history, mv, stop)?;
        let played = trial.before.played.as_ref();
        Ok(Json(json!({
            "holds": trial.holds(),
            "loss": played.map(|played| played.loss),
            "severity": played.and_then(view::severity),
            "win_rate": 1.0 - trial.after.win_rate(),
            "probability": played.map(|played| played.probability),
            "sentences": sentences,
            "reply": reply,
        })))
    });
    job?.done().await
}

pub fn verdict(
    reviewer: &Reviewer,
    level: Level,
    history: &History,
    mv: Move,
    stop: &AtomicBool,
) -> Result<Verdict, Refusal> {
    let reviewer = Reviewer { level, ..reviewer.clone() };
    let trial = reviewer.try_move(history, mv, &Until(stop)).map_err(Refusal::failed)?;
    let sentences = Words::told(|lang| sentences::trial(&trial, history.position(), level, lang));
    let mut after = history.position().clone();
    after.play(mv);
    Ok(Verdict { reply: view::best_line(&trial.after, &after), trial, sentences })
}
