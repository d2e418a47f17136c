//! `records.db`, and who may do what with it: accounts, credentials, access to cases and the audit log.
//!
//! `cases` and `library` keep their own tables in the same file, through `Records::read` and `Records::write`.

mod accounts;
pub mod audit;
mod backup;
mod caller;
mod case_access;
mod credential;
mod first_account;
mod notices;
mod passwords;
mod restore;
mod secret;
mod sessions;
mod snapshot;
mod store;
mod throttle;
mod time;
mod tokens;
mod wal;
mod withdrawals;

use std::num::NonZeroU16;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use accounts::{AccountChange, NewAccount, Role, User};
pub use backup::Backup;
pub use caller::{Access, Actor, Caller, Login};
pub use case_access::{CaseControl, CaseScope, Member};
pub use notices::{NOTICE_DAYS, Notice};
pub use passwords::{MIN_PASSWORD_CHARS, random_password};
pub use restore::Restored;
use rusqlite::Connection;
pub use secret::new_id;
use serde::Deserialize;
pub use sessions::Session;
pub use time::Time;
pub use tokens::{IssuedToken, MAX_TOKEN_DAYS, Token};

use self::store::Store;
use self::throttle::Throttle;
use crate::Result;

/// The `[accounts]` section of the configuration.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AccountSettings {
    pub token_days: NonZeroU16,
    pub case_token_days: NonZeroU16,
    pub session_hours: NonZeroU16,
    pub max_failed_logins: NonZeroU16,
    pub lockout_minutes: NonZeroU16,
}

/// `records.db`, which is opened on first use and created on first write.
pub struct Records {
    store: Arc<Store>,
    settings: AccountSettings,
    backlog: Arc<audit::Backlog>,
    throttle: Throttle,
    /// Kept in memory, so that a server that offers the link writes nothing.
    first_account_secret: LazyLock<String>,
}

impl Records {
    /// Touches no file.
    pub fn at(home: &Path, settings: &AccountSettings) -> Self {
        let store = Arc::new(Store::at(home));
        Self {
            backlog: Arc::new(audit::Backlog::new(store.clone())),
            throttle: Throttle::new(settings),
            settings: settings.clone(),
            first_account_secret: LazyLock::new(secret::new_secret),
            store,
        }
    }

    /// Reads one snapshot, and waits for no writer. With no file yet, every table is empty.
    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.read(work)
    }

    /// One transaction, which is on the disk when this returns. It blocks, so keep it off async threads.
    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.write(work)
    }

    /// A write that is refused if the caller's credential has ended since it was checked.
    pub fn write_as<T>(
        &self,
        caller: &Caller,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.write(|db| {
            caller.identity().map(|identity| identity.confirm(db)).transpose()?;
            work(db)
        })
    }

    /// A write of what can be worked out again, so that a failure only goes to the log.
    pub fn cache(&self, work: impl FnOnce(&Connection) -> Result<()>) {
        if let Err(fault) = self.store.write(work) {
            tracing::warn!(fault = fault.to_string(), "could not store what was computed");
        }
    }

    /// A write that also empties the write-ahead log, so that no file holds what it deleted or replaced.
    pub fn erase<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let done = self.store.write(work)?;
        self.store.clear_deleted()?;
        Ok(done)
    }

    /// Lets writes gather in the write-ahead log, which is quicker, for a process that ends with `settle`.
    /// In any other, each write is moved into the file at once, so that a signal can end it at any time.
    pub fn defer_checkpoints(&self) {
        self.store.log.defer_checkpoints();
    }

    /// Leaves all that this process wrote in `records.db` itself, unless another program is in the way.
    pub fn settle(&self) -> Result<()> {
        self.flush_audit();
        self.store.settle()
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        self.flush_audit();
    }
}
