//! The avoidable mistakes and missed mates of the library's games, to be played again.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use axum::body::Bytes;
use axum::extract::{Path, State};
use messages::message;
use policy::Level;
use review::{Lesson, Review, Reviewer};
use serde::Deserialize;
use serde_json::json;
use shogi::{Game, History};

use super::positions::{self, Verdict};
use super::{Shared, request};
use crate::lane::chore;
use crate::library::{Drill, Shelved};
use crate::mates::{self, Attempt, Standing};
use crate::refusal::{Json, Refusal};
use crate::view::{self, Frame};
use crate::words::Words;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Try {
    /// From the drill's position. With none, the answer is shown.
    moves: Vec<String>,
}

pub fn of(game: &Game, review: &Review) -> Vec<Drill> {
    let moments = review.key_moments.iter();
    let wanted =
        moments.filter(|it| matches!(it.kind, Lesson::AvoidableMistake | Lesson::MissedMate));
    let drill = |moment: &review::KeyMoment| {
        let (entry, mut history) = (&review.entries[moment.ply - 1], game.history(moment.ply - 1));
        let position = history.position().clone();
        let frame = match history.undo() {
            Some(last) => Frame::after(&mut history.position().clone(), last),
            None => Frame::of(&position),
        };
        let answer = match &entry.mates.mate {
            Some(mate) => view::line(&position, &mate.moves),
            None => view::best_line(entry, &position),
        };
        let played = Frame::after(&mut position.clone(), entry.played.as_ref()?.mv);
        let (kind, side) = (moment.kind.id().to_owned(), view::side_id(entry.mover).to_owned());
        // A declaration has no move to find.
        (!answer.is_empty()).then_some(Drill { ply: moment.ply, kind, side, frame, played, answer })
    };
    wanted.filter_map(drill).collect()
}

/// By ply. A mistake that is avoidable at either level is drilled once.
fn drills_in(game: &Shelved) -> BTreeMap<usize, (Level, &Drill)> {
    let digests =
        Level::ALL.into_iter().filter_map(|level| Some((level, game.reviews.get(level.name())?)));
    digests
        .flat_map(|(level, it)| it.drills.iter().map(move |drill| (drill.ply, (level, drill))))
        .collect()
}

pub async fn list(State(app): Shared) -> Result<Json, Refusal> {
    chore(move || {
        let progress = app.library.progress()?;
        let (drills, _) = app.library.list(|game| {
            let describe = |(_, drill): (Level, &Drill)| {
                let id = format!("{}-{}", game.id, drill.ply);
                let so_far = progress.get(&id).copied().unwrap_or_default();
                json!({
                    "id": id, "game": game.id, "black": game.heading.black, "white": game.heading.white,
                    "ply": drill.ply, "kind": drill.kind, "side": drill.side,
                    "frame": drill.frame, "played": drill.played.text,
                    "tries": so_far.tries, "solved": so_far.solved,
                })
            };
            drills_in(&game).into_values().map(describe).collect::<Vec<_>>()
        })?;
        Ok(Json(json!({ "drills": drills.concat() })))
    })
    .await
}

pub async fn answer(
    State(app): Shared,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Json, Refusal> {
    let (Try { moves }, shared) = (request::json(&body)?, app.clone());
    let job = app.positions.start(move |reviewer, stop| {
        let no_drill = || Refusal::not_found(message!("web.no_drill"));
        let (game, ply) = id.split_once('-').ok_or_else(no_drill)?;
        let game = shared.library.get(game)?;
        let found = drills_in(&game).into_values().find(|(_, drill)| drill.ply.to_string() == ply);
        let (level, drill) = found.ok_or_else(no_drill)?;
        let history = game.game()?.history(drill.ply - 1);
        let attempt = judge(reviewer, (level, drill), history, &moves, stop)?;
        let progress = match attempt.outcome {
            Standing::Right => shared.library.record_try(&id, true)?,
            Standing::Wrong => shared.library.record_try(&id, false)?,
            _ => shared.library.progress()?.remove(&id).unwrap_or_default(),
        };
        let mut answer = json!(attempt);
        (answer["tries"], answer["solved"]) = (progress.tries.into(), progress.solved.into());
        Ok(Json(answer))
    });
    job?.done().await
}

fn judge(
    reviewer: &Reviewer,
    (level, drill): (Level, &Drill),
    mut history: History,
    moves: &[String],
    stop: &AtomicBool,
) -> Result<Attempt, Refusal> {
    let Some(first) = moves.first() else {
        return Ok(Attempt {
            outcome: Standing::Wrong,
            sentences: Vec::new(),
            reply: drill.answer.clone(),
        });
    };
    if drill.kind == Lesson::MissedMate.id() {
        let attacker = history.position().turn();
        for usi in moves.iter().take(request::MAX_MOVES) {
            history.play(history.position().parse_move(usi)?);
        }
        return Ok(mates::judge(history.position(), attacker, stop)?);
    }
    // The review has judged these two moves, more deeply than a trial might.
    let known =
        |outcome, sentence, reply| Attempt { outcome, sentences: Words::all([sentence]), reply };
    Ok(if drill.answer[0].usi.as_ref() == Some(first) {
        known(Standing::Right, message!("web.found_best"), drill.answer[1..].to_vec())
    } else if drill.played.usi.as_ref() == Some(first) {
        known(Standing::Wrong, message!("web.same_again"), Vec::new())
    } else {
        let mv = history.position().parse_move(first)?;
        let Verdict { trial, sentences, reply } =
            positions::verdict(reviewer, level, &history, mv, stop)?;
        Attempt {
            outcome: if trial.holds() { Standing::Right } else { Standing::Wrong },
            sentences,
            reply,
        }
    })
}
