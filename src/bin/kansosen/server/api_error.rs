//! Why a request was not served, as an HTTP status and a sentence.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use kansosen::api::{Json, status};
use kansosen::{Error, Text};
use messages::{Message, message};
use serde::Serialize;

pub const JSON: &str = "application/json";
const RETRY_SECONDS: &str = "5";

/// Serialised, it is the body of a refusal, or the last line of a stream that failed.
#[derive(Debug, Serialize)]
pub struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    error: Text,
}

impl ApiError {
    pub fn new(status: StatusCode, reason: Message) -> Self {
        Self { status, error: reason.into() }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message!("web.busy"))
    }

    /// For a person who has followed a link, such as one with yesterday's token.
    pub fn page(self) -> Response {
        (self.status, format!("{}\n\n{}\n", self.error.en, self.error.ja)).into_response()
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let status = StatusCode::from_u16(status(&error)).unwrap_or_default();
        Self { status, error: Text::from(&error) }
    }
}

impl From<tokio::task::JoinError> for ApiError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            message!("web.crashed", cause = error.to_string()),
        )
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let is_busy = self.status == StatusCode::SERVICE_UNAVAILABLE;
        let retry = is_busy.then_some([(header::RETRY_AFTER, RETRY_SECONDS)]);
        (self.status, retry, [(header::CONTENT_TYPE, JSON)], Json::of(&self).0).into_response()
    }
}
