//! Keeping slow work off the async threads, and refusing it quickly past capacity.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, oneshot};

use crate::{Error, Result};

/// Waiting work mostly sleeps, so more of it may run than there are cores.
const MAX_WAITING_WORK: usize = 16;

/// What a piece of work costs, which decides where it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// A few indexed reads. It runs at once, so that look-ups stay fast while searches queue.
    Instant,
    /// Keeps a core busy, as a search does.
    Computing,
    /// Waits on the disk or a child process, or takes long. It holds up no search.
    Waiting,
}

pub struct Workers {
    computing: Lane,
    waiting: Lane,
}

/// A runtime serves as a pool of threads with a queue: each takes its next job without waking another.
struct Lane {
    admitted: Arc<Semaphore>,
    threads: Option<Runtime>,
}

impl Workers {
    pub fn new(cores: usize, max_queued: usize) -> Self {
        Self {
            computing: Lane::new(cores, max_queued),
            waiting: Lane::new(MAX_WAITING_WORK, max_queued),
        }
    }

    pub fn is_full(&self) -> bool {
        self.computing.admitted.available_permits() == 0
    }

    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match cost {
            Cost::Instant => work(),
            Cost::Computing => self.computing.run(work).await,
            Cost::Waiting => self.waiting.run(work).await,
        }
    }
}

impl Lane {
    /// Its threads start as they are needed.
    fn new(threads: usize, max_queued: usize) -> Self {
        let admitted = threads.saturating_add(max_queued).min(Semaphore::MAX_PERMITS);
        let threads = Builder::new_current_thread()
            .max_blocking_threads(threads)
            .thread_keep_alive(Duration::from_secs(3600))
            .build()
            .expect("without drivers it opens nothing");
        Self { admitted: Arc::new(Semaphore::new(admitted)), threads: Some(threads) }
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| {
            Error::Unavailable("The server is at capacity. Try again in a moment.".into())
        })?;
        let (sender, receiver) = oneshot::channel();
        self.threads.as_ref().expect("held until dropped").spawn_blocking(move || {
            // Work whose caller has hung up is not begun.
            if !sender.is_closed() {
                let result = work();
                drop(admitted);
                sender.send(result).ok();
            }
        });
        receiver.await.context("the work panicked")?
    }
}

impl Drop for Lane {
    /// A plain drop would wait for the threads, which async code may not do.
    fn drop(&mut self) {
        if let Some(threads) = self.threads.take() {
            threads.shutdown_background();
        }
    }
}
