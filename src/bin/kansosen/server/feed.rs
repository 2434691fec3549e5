//! An answer that arrives a line of JSON at a time.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use kansosen::api::Json;
use tokio::sync::mpsc;

use super::api_error::ApiError;
use super::work_queue::Job;

#[derive(Clone)]
pub struct Feed(mpsc::Sender<String>);

pub struct Outlet {
    feed: Feed,
    lines: mpsc::Receiver<String>,
}

struct Lines {
    lines: mpsc::Receiver<String>,
    _source: Job<()>,
}

/// `room` is how many events may wait for a slow reader.
pub fn open(room: usize) -> (Feed, Outlet) {
    let (sender, lines) = mpsc::channel(room);
    (Feed(sender.clone()), Outlet { feed: Feed(sender), lines })
}

// An event that cannot be sent has no reader, and its source is about to be called off.
impl Feed {
    pub async fn send(&self, event: &Json) {
        let _ = self.0.send(event.line()).await;
    }

    /// For a queue's work, which must never wait for a reader: its feed has room for all it says.
    pub fn put(&self, event: &Json) {
        let _ = self.0.try_send(event.line());
    }

    /// Makes a failure the last event.
    pub async fn report(
        self,
        work: impl Future<Output = Result<(), ApiError>>,
    ) -> Result<(), ApiError> {
        if let Err(error) = work.await {
            self.send(&Json::of(&error)).await;
        }
        Ok(())
    }
}

impl Outlet {
    /// Runs `source` until it ends or the reader leaves.
    pub fn respond(
        self,
        source: impl Future<Output = Result<(), ApiError>> + Send + 'static,
    ) -> Response {
        let lines = Lines { lines: self.lines, _source: Job::spawn(self.feed.report(source)) };
        ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }
}

impl futures_core::Stream for Lines {
    type Item = Result<String, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.lines.poll_recv(context).map(|line| line.map(Ok))
    }
}
