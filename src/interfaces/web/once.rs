//! Making each form act once, however often a reload or a second click sends it.
//!
//! Every form that is shown gets a serial number. The same number, sent with the same cookie and
//! the same values, gets the first reply again, and waits for it if need be.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Weak};
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures::FutureExt;
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::recent::{Key, Recent};
use super::visit::Visit;
use crate::Result;
use crate::records::new_id;

/// The hidden field that holds the number.
pub const FIELD: &str = "serial";
/// A reply may show a password or a token, so it is not kept for long.
const REPLY_LIFETIME: Duration = Duration::from_mins(10);
const MAX_REPLY_BYTES: isize = 4 << 20;
const MAX_SPENT: usize = 50_000;

/// Tells this run's numbers from those of a run before it, whose forms are forgotten.
static RUN: LazyLock<String> = LazyLock::new(new_id);
static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);
static LEDGER: LazyLock<Mutex<Ledger>> = LazyLock::new(|| {
    Mutex::new(Ledger {
        under_way: HashMap::new(),
        replies: Recent::new(REPLY_LIFETIME, MAX_REPLY_BYTES),
        spent: HashSet::new(),
        spent_in_order: VecDeque::new(),
        remembers_from: 0,
    })
});

struct Ledger {
    under_way: HashMap<Key, Weak<tokio::sync::Mutex<()>>>,
    replies: Recent<(StatusCode, HeaderMap, Bytes)>,
    spent: HashSet<Key>,
    /// Each with the number that came next when it was sent.
    spent_in_order: VecDeque<(Key, u64)>,
    /// A form with a lower number may have acted, and been forgotten.
    remembers_from: u64,
}

pub enum Sending {
    /// A program's request, with no number. It acts each time.
    Unnumbered,
    First(Turn),
    /// It has acted. Its reply, while that is kept.
    Repeat(Option<Response>),
    /// It was shown before the server's last start, or very long ago.
    Unknown,
}

/// The right to act on a form, which its repeats wait for. Dropped unused, it passes to the next.
pub struct Turn {
    key: Key,
    _held: OwnedMutexGuard<()>,
}

pub fn new_serial() -> String {
    format!("{}-{}", *RUN, NEXT_NUMBER.fetch_add(1, Ordering::Relaxed))
}

pub async fn classify(visit: &Visit) -> Sending {
    let Some((run, number)) = visit.input.text(FIELD).split_once('-') else {
        return Sending::Unnumbered;
    };
    let key = visit.input.fingerprint(&[&RUN, &visit.cookie, &visit.path]);
    let queue = LEDGER.lock().queue_for(key);
    let held = queue.lock_owned().await;
    let mut ledger = LEDGER.lock();
    if ledger.spent.contains(&key) {
        Sending::Repeat(ledger.replies.get(&key).cloned().map(IntoResponse::into_response))
    } else if run == *RUN && number.parse().is_ok_and(|number: u64| number >= ledger.remembers_from)
    {
        Sending::First(Turn { key, _held: held })
    } else {
        Sending::Unknown
    }
}

impl Turn {
    /// Notes that the form has acted, and passes its reply on.
    pub fn spend(self, reply: Response) -> Result<Response> {
        let mut ledger = LEDGER.lock();
        ledger.spend(self.key);
        let (head, body) = reply.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).now_or_never();
        let body = body.expect("a form's reply is no stream").map_err(anyhow::Error::from)?;
        let (bytes, reply) = (body.len(), (head.status, head.headers, body));
        ledger.replies.insert(self.key, reply.clone(), bytes);
        Ok(reply.into_response())
    }
}

impl Ledger {
    fn queue_for(&mut self, key: Key) -> Arc<tokio::sync::Mutex<()>> {
        self.under_way.retain(|_, queue| queue.strong_count() > 0);
        let queue = self.under_way.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        self.under_way.insert(key, Arc::downgrade(&queue));
        queue
    }

    fn spend(&mut self, key: Key) {
        self.spent.insert(key);
        self.spent_in_order.push_back((key, NEXT_NUMBER.load(Ordering::Relaxed)));
        if self.spent.len() > MAX_SPENT
            && let Some((oldest, next_number)) = self.spent_in_order.pop_front()
        {
            self.spent.remove(&oldest);
            self.remembers_from = next_number;
        }
    }
}
