//! What a route gives: an answer, or the work that will make one.

use messages::{Error, ErrorKind};
use serde::Serialize;

use super::Api;
use crate::Monitor;
use crate::library::Export;

pub enum Reply {
    Json(Json),
    /// A stream that is already whole.
    Lines(Vec<Json>),
    File(Export),
    Work(Work),
}

/// Work that may take long. Each lane does one at a time.
pub struct Work {
    pub lane: Lane,
    /// For a stream, the most events that come before the last.
    pub events: Option<usize>,
    /// Says any earlier events, and gives the last, if it has not said that too.
    pub run: Box<Run>,
}

type Say<'a> = &'a (dyn Fn(Json) + Sync);
type Run = dyn FnOnce(&Api, Monitor<'_>, Say<'_>) -> Result<Option<Json>, Error> + Send;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Reviews,
    /// Apart from reviews, so that a move tried never waits for a whole game.
    Positions,
    Problems,
    ShogiPlay,
    AyoPlay,
    AyoReviews,
    AyoPositions,
}

/// One JSON value, as text.
#[derive(Clone, Debug)]
pub struct Json(pub String);

impl Reply {
    pub(super) fn json(value: &impl Serialize) -> Result<Self, Error> {
        Ok(Self::Json(Json::of(value)))
    }

    pub(super) fn later<T: Serialize>(
        lane: Lane,
        work: impl FnOnce(&Api, Monitor<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let run: Box<Run> = Box::new(|api, monitor, _| Ok(Some(Json::of(&work(api, monitor)?))));
        Ok(Self::Work(Work { lane, events: None, run }))
    }

    pub(super) fn stream(
        lane: Lane,
        events: usize,
        work: impl FnOnce(&Api, Monitor<'_>, Say<'_>) -> Result<Option<Json>, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        Ok(Self::Work(Work { lane, events: Some(events), run: Box::new(work) }))
    }
}

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        Self(serde_json::to_string(value).expect("a report has a JSON form"))
    }

    /// `{"name": value}`.
    pub fn field(name: &str, value: &impl Serialize) -> Self {
        Self(format!("{{\"{name}\":{}}}", Self::of(value).0))
    }

    pub fn line(&self) -> String {
        format!("{}\n", self.0)
    }
}

/// The HTTP status that tells of a failure.
pub fn status(error: &Error) -> u16 {
    use ErrorKind::*;
    match error.kind() {
        NotFound => 404,
        Conflict => 409,
        Io | Damaged | NewerVersion | Engine | OutOfResources | Internal | Cancelled => 500,
        _ => 400,
    }
}
