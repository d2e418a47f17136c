//! Keeping slow work off the async threads, and refusing it quickly past capacity.

use std::sync::Arc;

use tokio::sync::Semaphore;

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

struct Lane {
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Workers {
    pub fn new(cores: usize, max_queued: usize) -> Self {
        let lane = |running: usize| {
            let admitted = running.saturating_add(max_queued).min(Semaphore::MAX_PERMITS);
            Lane {
                admitted: Arc::new(Semaphore::new(admitted)),
                running: Arc::new(Semaphore::new(running)),
            }
        };
        Self { computing: lane(cores), waiting: lane(MAX_WAITING_WORK) }
    }

    pub fn is_full(&self) -> bool {
        self.computing.admitted.available_permits() == 0
    }

    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let lane = match cost {
            Cost::Instant => return work(),
            Cost::Computing => &self.computing,
            Cost::Waiting => &self.waiting,
        };
        let busy =
            |_| Error::Unavailable("The server is at capacity. Try again in a moment.".into());
        let admitted = lane.admitted.clone().try_acquire_owned().map_err(busy)?;
        let running = lane.running.clone().acquire_owned().await.expect("never closed");
        // The permits go with the work, which goes on even if its caller hangs up.
        let work = move || {
            let _permits = (admitted, running);
            work()
        };
        tokio::task::spawn_blocking(work).await?
    }
}
