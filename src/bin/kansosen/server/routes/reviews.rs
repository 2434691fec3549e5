//! Making a game's review, and handing it out as a file.

use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use kansosen::library::{ExportFormat, ExportRequest, MAX_MOVES, StoredReviewRequest};
use kansosen::view::EntryView;
use kansosen::{Monitor, Note};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Shared;
use super::request::Params;
use crate::server::api_error::{ApiError, Json};
use crate::server::feed;
use crate::server::work_queue::blocking;

/// What a download's format could not hold, as a percent-encoded JSON list.
const LOSSES_HEADER: &str = "kansosen-losses";
/// What is escaped in a header.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');

pub async fn analyse(
    State(app): Shared,
    Path(id): Path<String>,
    Query(params): Params,
) -> Result<Response, ApiError> {
    let (request, again) = (
        StoredReviewRequest::new(&id, params.level(&app)?),
        params.flag("again")?.unwrap_or(false),
    );
    let (feed, outlet) = feed::open(MAX_MOVES + 3);
    let (shared, wanted, notices) = (app.clone(), request.clone(), feed.clone());
    let tell = move |note: &Note| notices.put(&Json::field("notice", &note.both_languages()));
    let saved = blocking(move || match again {
        // An unknown game is refused before the stream begins.
        true => shared.library.game(&id).map(|_| None),
        false => shared.library.saved_review(&wanted, Monitor::default().on_note(&tell)),
    });
    if let Some(review) = saved.await? {
        feed.put(&Json::field("review", &review));
        return Ok(outlet.respond(async { Ok(()) }));
    }
    let shared = app.clone();
    let job = app.reviews.start(move |reviewer, monitor| {
        let preview = |entry: &EntryView| feed.put(&Json::field("entry", entry));
        let review = shared.library.review(&request, reviewer, monitor.on_position(&preview))?;
        feed.put(&Json::field("review", &review));
        Ok(())
    })?;
    Ok(outlet.respond(job.done()))
}

pub async fn download(
    State(app): Shared,
    Path(id): Path<String>,
    Query(params): Params,
) -> Result<Response, ApiError> {
    let formats: Vec<_> = ExportFormat::ALL.iter().map(|&format| (format.id(), format)).collect();
    let format = params.one_of("format", &formats)?.unwrap_or(ExportFormat::Kif);
    let mut request =
        ExportRequest::new(StoredReviewRequest::new(&id, params.level(&app)?), format);
    request.lang = params.lang(&app)?;
    let export = blocking(move || app.library.export(&request, app.reviewer.formations())).await?;
    let disposition =
        format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&export.file_name, ESCAPED));
    let losses =
        Json::of(&export.losses.iter().map(Note::both_languages).collect::<Vec<_>>()).line();
    let losses = (LOSSES_HEADER, utf8_percent_encode(losses.trim_end(), ESCAPED).to_string());
    Ok(([(header::CONTENT_DISPOSITION, disposition)], [losses], export.bytes).into_response())
}
