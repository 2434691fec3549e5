//! Making a game's review, and handing it out as a file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use messages::{Lang, message};
use policy::Level;
use records::{Format, Writer};
use review::{Entry, Progress, Review, Reviewer, render};
use serde_json::{Value, json};
use shogi::Game;

use super::request::{Asked, MAX_MOVES};
use super::{Shared, drills};
use crate::app::App;
use crate::feed::{self, Feed};
use crate::lane::chore;
use crate::library::{Digest, SavedReview, read_kifu};
use crate::refusal::Refusal;
use crate::words::Words;
use crate::{page, view};

/// Sends each position's figures as they are found.
struct Reporter<'a> {
    game: &'a Game,
    level: Level,
    feed: &'a Feed,
    stop: &'a AtomicBool,
}

pub async fn analyse(
    State(app): Shared,
    Path(id): Path<String>,
    Query(asked): Asked,
) -> Result<Response, Refusal> {
    let (level, again) = (asked.level(&app)?, asked.flag("again")?.unwrap_or(false));
    let (feed, outlet) = feed::open(MAX_MOVES + 2);
    let (shared, name) = (app.clone(), id.clone());
    let saved = chore(move || {
        let game = shared.library.get(&name)?;
        if again { Ok(None) } else { shared.library.review(&game, level) }
    });
    if let Some(saved) = saved.await? {
        feed.put(&json!({ "review": saved.analysis }));
        return Ok(outlet.respond(async { Ok(()) }));
    }
    let shared = Arc::clone(&app);
    let job = app.reviews.start(move |reviewer, stop| {
        let game = shared.library.get(&id)?.game()?;
        reviewer.level = level;
        let analysis =
            make(&shared, &id, reviewer, &Reporter { game: &game, level, feed: &feed, stop })?;
        feed.put(&json!({ "review": analysis }));
        Ok(())
    })?;
    Ok(outlet.respond(job.done()))
}

/// The review is on disk before anyone hears that it is done.
fn make(app: &App, id: &str, reviewer: &Reviewer, reporter: &Reporter) -> Result<Value, Refusal> {
    let game = reporter.game;
    let review =
        reviewer.review(game, (app.formations)(game), reporter).map_err(Refusal::failed)?;
    let annotated = Words::new(|lang| {
        let mut game = game.clone();
        render::annotate(&mut game, &review, lang);
        view::kifu(&game)
    });
    let saved = SavedReview { analysis: view::analysis(game, &review), annotated };
    app.library.save_review(id, reporter.level, &saved, digest(game, &review))?;
    Ok(saved.analysis)
}

fn digest(game: &Game, review: &Review) -> Digest {
    let rounded = |entry: &Entry| (entry.black_win_rate() * 100.0).round() / 100.0;
    Digest {
        win_rates: review.entries.iter().map(rounded).collect(),
        drills: drills::of(game, review),
    }
}

impl Progress for Reporter<'_> {
    fn entry(&self, entry: &Entry) {
        let history = self.game.history(entry.ply - 1);
        self.feed.put(&json!({ "entry": view::entry(entry, history.position(), self.level) }));
    }

    fn cancelled(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

pub async fn download(
    State(app): Shared,
    Path(id): Path<String>,
    Query(asked): Asked,
) -> Result<Response, Refusal> {
    let formats = [("kif", Some(Format::Kif)), ("kifu", Some(Format::Kifu)), ("html", None)];
    let format = asked.one_of("format", &formats)?.unwrap_or(Some(Format::Kif));
    let (level, lang) = (asked.level(&app)?, asked.lang(&app)?);
    chore(move || {
        let shelved = app.library.get(&id)?;
        let (game, saved) = (shelved.game()?, app.library.review(&shelved, level)?);
        let saved = saved.ok_or_else(|| Refusal::not_found(message!("web.not_reviewed")))?;
        let bytes = match format {
            Some(format) => {
                Writer::new(format).write(&read_kifu(saved.annotated.text(lang))?).bytes
            }
            None => offline(&app, &game, saved, lang).into_bytes(),
        };
        let name = file_name(&game, format.map_or("html", Format::extension));
        let disposition = format!("attachment; filename*=UTF-8''{name}");
        Ok(([(header::CONTENT_DISPOSITION, disposition)], bytes).into_response())
    })
    .await
}

fn offline(app: &App, game: &Game, saved: SavedReview, lang: Lang) -> String {
    let game = view::game(game, &(app.formations)(game));
    page::offline(game, saved.analysis, saved.annotated.text(lang), lang)
}

/// The players' names, percent-encoded.
fn file_name(game: &Game, extension: &str) -> String {
    const LONGEST_NAME: usize = 30;
    let names = shogi::Color::iter().filter_map(|side| game.player(side));
    let plain =
        names.map(|name| name.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_NAME).collect());
    let stem = plain.chain(["review".to_owned()]).collect::<Vec<String>>().join("-");
    let encoded: String = stem.bytes().map(|byte| format!("%{byte:02X}")).collect();
    format!("{encoded}.{extension}")
}
