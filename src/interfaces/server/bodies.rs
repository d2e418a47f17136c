//! Bounding the time that a request's body may take to arrive, and the memory that all take together.
//!
//! A body is read only when its handler asks, which is after the credential has been checked. Only
//! the bytes that have arrived are counted, so announcing a large body takes nothing from anyone.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::extract::Request;
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::watch::{Phase, Watch};
use crate::app::workers::Party;
use crate::interfaces::http::arrival::Arrival;
use crate::interfaces::http::upload::MAX_UPLOAD_BYTES;

/// Past this much, only the oldest body is read on. One always can be, so bodies never deadlock.
const SHARED_BYTES: usize = 3 * MAX_UPLOAD_BYTES;
/// The same for one account's bodies, and for those of all anonymous callers together.
const PARTY_BYTES: usize = MAX_UPLOAD_BYTES;
/// A body of up to this size waits for no upload, so searches and look-ups don't.
const SMALL_BYTES: usize = 64 << 10;
const MIN_BYTES_A_SECOND: u32 = 1 << 10;

pub struct Bodies {
    stall_limit: Duration,
    /// The large bodies of the requests under way, oldest first.
    held: Mutex<BTreeMap<u64, Held>>,
    freed: Notify,
}

struct Held {
    account: Option<Party>,
    bytes: usize,
}

/// One request's body. Its bytes count until this is dropped, with the reply.
pub struct Intake {
    bodies: Arc<Bodies>,
    arrival: Arc<Arrival>,
    /// Its key in `held`, once it is large.
    number: std::sync::OnceLock<u64>,
    has_stalled: AtomicBool,
}

struct Reader {
    intake: Arc<Intake>,
    watch: Arc<Watch>,
    chunks: BodyDataStream,
    received: usize,
    /// Waiting for the client uses it up, and bytes earn it back.
    patience: Duration,
}

impl Bodies {
    pub fn new(stall_limit: Duration) -> Self {
        Self { stall_limit, held: Mutex::default(), freed: Notify::new() }
    }

    pub fn meter(
        self: &Arc<Self>,
        request: Request,
        arrival: &Arc<Arrival>,
    ) -> (Request, Option<Arc<Intake>>) {
        if request.body().is_end_stream() {
            return (request, None);
        }
        let (head, body) = request.into_parts();
        let intake = Arc::new(Intake {
            bodies: self.clone(),
            arrival: arrival.clone(),
            number: Default::default(),
            has_stalled: AtomicBool::new(false),
        });
        let reader = Reader {
            intake: intake.clone(),
            watch: head.extensions.get::<Arc<Watch>>().expect("set for each connection").clone(),
            chunks: body.into_data_stream(),
            received: 0,
            patience: self.stall_limit,
        };
        let chunks = futures::stream::try_unfold(reader, Reader::read);
        (Request::from_parts(head, Body::from_stream(chunks.fuse())), Some(intake))
    }
}

impl Reader {
    async fn read(mut self) -> Result<Option<(Bytes, Self)>, axum::Error> {
        self.watch.enter(Phase::Body);
        let asked = Instant::now();
        let Ok(chunk) = tokio::time::timeout(self.patience, self.chunks.next()).await else {
            self.intake.has_stalled.store(true, Ordering::Relaxed);
            return Err(axum::Error::new("the body stalled"));
        };
        let (chunk, waited) = (chunk.transpose()?, asked.elapsed());
        let bytes = chunk.as_ref().map_or(0, Bytes::len);
        let earned = Duration::from_secs(bytes as u64) / MIN_BYTES_A_SECOND;
        self.patience =
            (self.patience.saturating_sub(waited) + earned).min(self.intake.bodies.stall_limit);
        self.received += bytes;
        if bytes > 0 && self.received > SMALL_BYTES {
            self.intake.grow_to(self.received).await;
        }
        self.watch.enter(Phase::Answering);
        Ok(chunk.map(|chunk| (chunk, self)))
    }
}

impl Intake {
    pub fn has_stalled(&self) -> bool {
        self.has_stalled.load(Ordering::Relaxed)
    }

    /// Waits for room, and meanwhile the rest of the body is left unread.
    async fn grow_to(&self, bytes: usize) {
        loop {
            let freed = self.bodies.freed.notified();
            if self.try_to_grow_to(bytes) {
                return;
            }
            freed.await;
        }
    }

    fn try_to_grow_to(&self, bytes: usize) -> bool {
        let (mut held, account) = (self.bodies.held.lock(), self.arrival.account.get());
        let number = *self.number.get_or_init(|| {
            let number = held.last_key_value().map_or(0, |(newest, _)| newest + 1);
            held.insert(number, Held { account: account.cloned(), bytes: 0 });
            number
        });
        let fits = |most: usize, counts: &dyn Fn(&Held) -> bool| {
            let counted = || held.iter().filter(|(_, body)| counts(body));
            counted().next().is_some_and(|(oldest, _)| *oldest == number)
                || counted().map(|(_, body)| body.bytes).sum::<usize>() < most
        };
        let has_room = fits(PARTY_BYTES, &|body| body.account.as_ref() == account)
            && fits(SHARED_BYTES, &|_| true);
        if has_room {
            held.entry(number).and_modify(|body| body.bytes = bytes);
        }
        has_room
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        if let Some(number) = self.number.get() {
            self.bodies.held.lock().remove(number);
            self.bodies.freed.notify_waiters();
        }
    }
}
