//! Keeping slow work off the async threads, sharing the threads fairly, and refusing work quickly past capacity.

mod company;
mod crew;
mod lane;
mod rates;
mod requester;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use parking_lot::Mutex;
pub use requester::{Party, Requester};
use tokio::sync::oneshot;

use self::company::Company;
use self::lane::{Job, Lane, Width};
use self::rates::Rates;
use crate::base::{memory, parallel};
use crate::{Error, Result};

/// Work that took this long has probably freed enough memory to be worth handing back.
const LONG_WORK: Duration = Duration::from_millis(200);
/// A request may use every core until it is this old, its wait in the queue included.
const HEAD_START: Duration = Duration::from_secs(1);

/// What a piece of work costs, which decides where it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// A few indexed reads. It runs at once, so that look-ups stay fast while searches queue.
    Instant,
    /// Keeps a core busy, as a search does.
    Computing,
    /// Waits on the disk or a child process, or takes long. It holds up no search.
    Waiting,
    /// Checks a password, which anyone can ask for. It holds up nothing else.
    Hashing,
}

pub struct Workers {
    computing: crew::Shared,
    waiting: crew::Shared,
    /// A scan can take minutes, so uploads have threads of their own.
    uploading: crew::Shared,
    hashing: crew::Shared,
    rates: Mutex<Rates>,
    company: Arc<Company>,
}

/// Takes a job out of its queue when its caller hangs up, and so frees what the job holds.
struct Withdrawal<'a> {
    crew: &'a crew::Shared,
    requester: &'a Requester,
    number: Option<u64>,
}

impl Workers {
    /// `sessions` is how many texts can be embedded at once. A `max_per_second` of 0 is no limit.
    pub fn new(sessions: usize, max_queued: usize, max_per_second: u32) -> Self {
        let company = Arc::<Company>::default();
        let lane = |threads, share, per_party| {
            let width = Width { threads, share, per_party };
            crew::new(Lane::new(width, max_queued, company.clone()))
        };
        let share = parallel::cores().clamp(2, 4);
        Self {
            computing: lane(sessions.saturating_add(4), sessions, sessions.saturating_add(2)),
            waiting: lane(16, share, share + 2),
            uploading: lane(8, 2, 2),
            hashing: lane(2, 1, 1),
            rates: Mutex::new(Rates::new(max_per_second)),
            company,
        }
    }

    pub fn is_full(&self) -> bool {
        self.computing.lock().lane.is_full()
    }

    pub async fn run<T: Send + 'static>(
        &self,
        requester: &Requester,
        cost: Cost,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let crew = match cost {
            Cost::Instant => return work(),
            Cost::Computing => &self.computing,
            Cost::Waiting if requester.is_upload => &self.uploading,
            Cost::Waiting => &self.waiting,
            Cost::Hashing => &self.hashing,
        };
        self.rates.lock().admit(&requester.party)?;
        self.company.note(&requester.party);
        let (sender, receiver) = oneshot::channel();
        let (company, party, asked) =
            (self.company.clone(), requester.party.clone(), Instant::now());
        let is_in_the_way = move || asked.elapsed() > HEAD_START && company.has_others_than(&party);
        let job: Job = Box::new(move || {
            let result = parallel::sparing_a_core(Arc::new(is_in_the_way), || perform(work));
            Box::new(move || drop(sender.send(result)))
        });
        let number = crew::submit(crew, requester, job);
        let mut withdrawal = Withdrawal { crew, requester, number: Some(number) };
        let outcome = receiver.await;
        withdrawal.number = None;
        // A job that finds no place in the queue is dropped, and its sender with it.
        outcome.map_err(|_| {
            Error::Unavailable("The server is at capacity. Try again in a moment.".into())
        })?
    }
}

fn perform<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    let result = catch_unwind(AssertUnwindSafe(work));
    if started.elapsed() > LONG_WORK {
        memory::trim();
    }
    result.unwrap_or_else(|_| Err(anyhow!("the work panicked").into()))
}

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        if let Some(number) = self.number {
            self.crew.lock().lane.withdraw(self.requester, number);
        }
    }
}
