//! What can go wrong, sorted by what the caller can do about it.

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every message but that of `Internal` is written for the user, and names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad argument, file or setting.
    #[error("{0}")]
    Invalid(String),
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
    #[error("{0:#}")]
    Internal(#[from] anyhow::Error),
}

impl Error {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// The message for a remote caller. An internal fault goes to the log instead.
    pub fn public_message(&self) -> String {
        if let Self::Internal(fault) = self {
            tracing::error!(fault = format!("{fault:#}"), "request failed");
            return "The server failed. Its log names the cause.".into();
        }
        self.to_string()
    }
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
