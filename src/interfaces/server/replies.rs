//! Bounding the memory of the large replies that one caller has asked for and not read.

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::{Bytes, HttpBody};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;

use crate::Error;
use crate::app::workers::Party;
use crate::interfaces::http::arrival::Arrival;

/// For one account, or for all anonymous callers together.
const MAX_UNREAD_BYTES: usize = 32 << 20;
/// A reply of up to this size is soon in the system's buffers.
const SMALL_BYTES: u64 = 256 << 10;

#[derive(Default)]
pub struct Replies(Mutex<HashMap<Option<Party>, usize>>);

/// Dropped once its last byte has been written, or with its connection.
struct Unread {
    bytes: Bytes,
    replies: Arc<Replies>,
    account: Option<Party>,
}

impl Replies {
    pub async fn meter(self: &Arc<Self>, response: Response, arrival: &Arrival) -> Response {
        if response.body().size_hint().exact().is_none_or(|bytes| bytes <= SMALL_BYTES) {
            return response;
        }
        let (head, body) = response.into_parts();
        let bytes = axum::body::to_bytes(body, usize::MAX).await.expect("it is in memory");
        let (mut all, account) = (self.0.lock(), arrival.account.get().cloned());
        let unread = all.entry(account.clone()).or_default();
        if *unread > MAX_UNREAD_BYTES {
            let most = MAX_UNREAD_BYTES >> 20;
            let cause = format!("Over {most} MiB of your replies are unread. Read those first.");
            return Error::TooManyRequests(cause).into_response();
        }
        *unread += bytes.len();
        drop(all);
        let unread = Unread { bytes, replies: self.clone(), account };
        Response::from_parts(head, Bytes::from_owner(unread).into())
    }
}

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        let mut all = self.replies.0.lock();
        all.entry(self.account.take()).and_modify(|unread| *unread -= self.bytes.len());
    }
}
