//! Making a game's review, and handing it out as a file.

use messages::Error;

use super::{Api, Json, Lane, Reply, Request};
use crate::library::{ExportFormat, ExportRequest, MAX_MOVES, StoredReviewRequest};
use crate::monitor::noting;
use crate::view::EntryView;

/// The nodes of a draft. There is none if the review itself has under eight times as many.
const DRAFT_NODES: u64 = 1_000;

pub fn analyse(api: &Api, request: Request) -> Result<Reply, Error> {
    let wanted = StoredReviewRequest::new(&request.id, request.level(api)?);
    let is_draft = request.flag("draft")?.unwrap_or(false) && api.options.nodes >= 8 * DRAFT_NODES;
    let (saved, notes) = match request.flag("again")?.unwrap_or(false) {
        // An unknown game is refused before the stream begins.
        true => (api.library.game(&request.id).map(|_| None)?, Vec::new()),
        false => noting(|monitor| api.library.saved_review(&wanted, monitor))?,
    };
    if let Some(review) = saved {
        return Ok(Reply::Lines(vec![Json::field("review", &review)]));
    }
    Reply::stream(Lane::Reviews, MAX_MOVES + 2, move |api, monitor, say| {
        notes.iter().for_each(|note| say(Json::field("notice", note)));
        let preview = |entry: &EntryView| say(Json::field("entry", entry));
        let (reviewer, monitor) = (api.reviewer(Lane::Reviews)?, monitor.on_position(&preview));
        Ok(Some(if is_draft {
            let report = api.library.report(&wanted, Some(DRAFT_NODES), &reviewer, monitor)?;
            Json::field("draft", &report.view())
        } else {
            Json::field("review", &api.library.review(&wanted, &reviewer, monitor)?)
        }))
    })
}

pub fn download(api: &Api, request: Request) -> Result<Reply, Error> {
    let formats: Vec<_> = ExportFormat::ALL.iter().map(|&format| (format.id(), format)).collect();
    let format = request.one_of("format", &formats)?.unwrap_or(ExportFormat::Kif);
    let review = StoredReviewRequest::new(&request.id, request.level(api)?);
    let wanted = ExportRequest { lang: request.lang(api)?, ..ExportRequest::new(review, format) };
    api.library.export(&wanted, &api.formations).map(Reply::File)
}
