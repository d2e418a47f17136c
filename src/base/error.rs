//! What can go wrong, sorted by what the caller can do about it.

use std::io::ErrorKind;

use rusqlite::ffi;

use super::note::Note;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every message but that of `Internal` is written for the user, and names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad argument, file or setting.
    #[error("{0}")]
    Invalid(String),
    /// Bad input, with a next step that depends on the interface.
    #[error("{0}")]
    Mendable(Note),
    #[error("{0}")]
    LoginRequired(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    TooManyRequests(String),
    /// The request is sound, but the service lacks something that it needs.
    #[error("{0}")]
    Unavailable(String),
    /// For the operator: it may name paths, so remote callers don't see it.
    #[error("{}", describe(.0))]
    Internal(#[from] anyhow::Error),
}

impl Error {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// Whether a write failed for want of room, whichever library made it.
    pub fn is_disk_full(&self) -> bool {
        let Self::Internal(fault) = self else { return false };
        let kind = fault.chain().find_map(|cause| cause.downcast_ref().map(std::io::Error::kind));
        matches!(kind, Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
            || sqlite_has_no_room(fault)
    }

    /// The message for a remote caller. An internal fault goes to the log instead.
    pub fn public_message(&self) -> String {
        let Self::Internal(_) = self else { return self.to_string() };
        tracing::error!(fault = self.to_string(), "request failed");
        if self.is_disk_full() {
            return "The server's disk is full.".into();
        }
        "The server failed. Its log names the cause.".into()
    }
}

fn describe(fault: &anyhow::Error) -> String {
    if sqlite_has_no_room(fault) {
        return "the disk is full. Make room, and try again.".into();
    }
    format!("{fault:#}")
}

/// Where it is the write-ahead log's index that can't grow, SQLite says only "disk I/O error".
fn sqlite_has_no_room(fault: &anyhow::Error) -> bool {
    let mut faults = fault.chain().filter_map(|cause| cause.downcast_ref::<ffi::Error>());
    faults.any(|fault| matches!(fault.extended_code, ffi::SQLITE_FULL | ffi::SQLITE_IOERR_SHMSIZE))
}

macro_rules! internal_faults {
    ($($fault:ty),*) => {$(
        impl From<$fault> for Error {
            fn from(fault: $fault) -> Self {
                Self::Internal(fault.into())
            }
        }
    )*};
}

internal_faults!(
    std::io::Error,
    rusqlite::Error,
    serde_json::Error,
    tantivy::TantivyError,
    tokio::task::JoinError
);
