//! The threads that work through one lane. They start as they are needed.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::Requester;
use super::lane::{Job, Lane, Started};

pub(super) struct Crew {
    pub lane: Lane,
    /// The last to rest is the first to be woken. So a light load keeps to one thread, and reuses its memory.
    resting: Vec<oneshot::Sender<Started>>,
}

pub(super) type Shared = Arc<Mutex<Crew>>;

pub(super) fn new(lane: Lane) -> Shared {
    Arc::new(Mutex::new(Crew { lane, resting: Vec::new() }))
}

/// Starts or queues the job, and returns its number.
pub(super) fn submit(shared: &Shared, requester: &Requester, job: Job) -> u64 {
    let mut crew = shared.lock();
    let number = crew.lane.push(requester, job);
    crew.start_all(shared);
    crew.lane.shed();
    number
}

impl Crew {
    fn start_all(&mut self, shared: &Shared) {
        while let Some(started) = self.lane.start_next() {
            let (party, route) = (started.party.clone(), started.route.clone());
            let is_taken = match self.resting.pop() {
                Some(thread) => thread.send(started).is_ok(),
                None => {
                    let shared = Arc::downgrade(shared);
                    std::thread::Builder::new().spawn(move || work(&shared, started)).is_ok()
                }
            };
            if !is_taken {
                self.lane.finish(&party, &route);
            }
        }
    }
}

/// Ends once the crew is dropped.
fn work(shared: &Weak<Mutex<Crew>>, mut started: Started) -> Option<()> {
    loop {
        let hand_over = (started.job)();
        let (shared, (wake, woken)) = (shared.upgrade()?, oneshot::channel());
        let mut crew = shared.lock();
        crew.lane.finish(&started.party, &started.route);
        // Being the last to rest, this thread gets the next job itself, and no other is woken.
        crew.resting.push(wake);
        crew.start_all(&shared);
        drop(crew);
        drop(shared);
        hand_over();
        started = woken.blocking_recv().ok()?;
    }
}
