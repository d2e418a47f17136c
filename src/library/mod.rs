//! The organisation's reviewed library, laid over the release.

use crate::jargon::LocalTerm;

/// What reviewers have approved.
#[derive(Default)]
pub struct Overlay {
    /// `None` until anything has been approved.
    pub revision: Option<u64>,
    pub terms: Vec<LocalTerm>,
}
