//! A queue of bounded length for work that takes turns, such as at one pool of engines.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kansosen::{Error, Monitor};
use tokio::sync::{Mutex, Semaphore};
use tokio::task::{JoinHandle, spawn_blocking};

use super::api_error::ApiError;

pub struct WorkQueue {
    turn: Arc<Mutex<()>>,
    places: Arc<Semaphore>,
}

/// Work that is cancelled when this is dropped, as it is when its request's connection closes.
pub struct Job<T> {
    task: JoinHandle<Result<T, ApiError>>,
    cancel: Arc<AtomicBool>,
}

type Work<T> = Box<dyn FnOnce(Monitor<'_>) -> Result<T, Error> + Send>;

impl WorkQueue {
    /// `places` counts the job in hand and those that wait.
    pub fn new(places: usize) -> Self {
        Self { turn: Arc::default(), places: Arc::new(Semaphore::new(places)) }
    }

    /// Queues `work`, or says "busy".
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(Monitor<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Result<Job<T>, ApiError> {
        self.start_boxed(Box::new(work))
    }

    /// The box keeps tokio's task machinery from being compiled again for every route.
    fn start_boxed<T: Send + 'static>(&self, work: Work<T>) -> Result<Job<T>, ApiError> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| ApiError::busy())?;
        let (turn, cancel) = (self.turn.clone(), Arc::new(AtomicBool::new(false)));
        let flag = cancel.clone();
        let task = tokio::spawn(async move {
            let turn = turn.lock_owned().await;
            blocking(move || {
                let _held = (place, turn);
                work(Monitor::default().cancel_on(&flag))
            })
            .await
        });
        Ok(Job { task, cancel })
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl Future<Output = Result<T, ApiError>> + Send + 'static) -> Self {
        let work: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = Box::pin(work);
        Self { task: tokio::spawn(work), cancel: Arc::default() }
    }

    pub async fn done(mut self) -> Result<T, ApiError> {
        (&mut self.task).await?
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
        self.task.abort();
    }
}

/// Short work that blocks, such as reading a record or a file.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, ApiError> {
    let work: Box<dyn FnOnce() -> Result<T, Error> + Send> = Box::new(work);
    Ok(spawn_blocking(work).await??)
}
