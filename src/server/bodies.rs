//! Bounding the memory that the bodies of all requests take together.

use axum::body::HttpBody;
use axum::extract::Request;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::http::body::MAX_JSON_BYTES;
use crate::http::upload::{MAX_UPLOAD_BYTES, is_multipart};

/// Four of the largest uploads.
const MAX_HELD_BYTES: usize = 4 * MAX_UPLOAD_BYTES;
/// A body of up to this size waits for no upload, so searches and look-ups don't.
const SMALL_BYTES: u64 = 64 << 10;

pub struct Bodies(Semaphore);

impl Bodies {
    pub fn new() -> Self {
        Self(Semaphore::new(MAX_HELD_BYTES))
    }

    /// Waits until there is room for a large body, which until then is left unread.
    pub async fn reserve(&self, bytes: u64) -> Option<SemaphorePermit<'_>> {
        if bytes <= SMALL_BYTES {
            return None;
        }
        self.0.acquire_many(bytes as u32).await.ok()
    }
}

/// The most that will be read of a request's body.
pub fn size(request: &Request) -> u64 {
    let limit = if is_multipart(request) { MAX_UPLOAD_BYTES } else { MAX_JSON_BYTES } as u64;
    request.body().size_hint().upper().map_or(limit, |declared| declared.min(limit))
}
