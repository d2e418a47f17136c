//! `records.db`, and who may do what with it: accounts, credentials, access to cases and the audit log.
//!
//! Other folders get a connection only with a case's handle. The library gets `LibraryTables`.

mod accounts;
pub(crate) mod audit;
mod audit_log;
mod backup;
mod caller;
mod case_access;
mod credential;
mod first_account;
mod library;
mod notices;
mod passwords;
mod restore;
mod secret;
mod sessions;
mod settings;
mod snapshot;
mod store;
mod throttle;
mod time;
mod tokens;
mod users;
mod wal;
mod withdrawals;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use accounts::{AccountChange, NewAccount};
pub use audit_log::AuditFilter;
pub use backup::Backup;
pub use caller::{Access, Actor, Caller, CaseScope, Login};
pub use case_access::{CaseControl, Member};
pub use library::LibraryTables;
pub use notices::{NOTICE_DAYS, Notice};
pub use passwords::{MIN_PASSWORD_CHARS, random_password};
pub use restore::Restored;
use rusqlite::Connection;
pub use secret::new_id;
pub use sessions::Session;
pub use settings::AccountSettings;
pub use time::Time;
pub use tokens::{IssuedToken, MAX_TOKEN_DAYS, Token};
pub use users::{Role, User};

use self::store::Store;
use self::throttle::Throttle;
use crate::Result;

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
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.read(work)
    }

    /// One transaction, which is on the disk when this returns. It blocks, so keep it off async threads.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store.write(work)
    }

    /// A write that is refused if the caller's credential has ended since it was checked.
    fn write_as<T>(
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
    fn cache(&self, work: impl FnOnce(&Connection) -> Result<()>) {
        if let Err(fault) = self.store.write(work) {
            tracing::warn!(fault = fault.to_string(), "could not store what was computed");
        }
    }

    /// Follows a write by emptying the write-ahead log, so that no file holds what it deleted or replaced.
    fn erased<T>(&self, done: T) -> Result<T> {
        self.store.log.clear_deleted(&self.store.writer).map(|()| done)
    }

    /// Lets writes gather in the write-ahead log, which is quicker, for a process that ends with `settle`.
    /// In any other, each write is moved into the file at once, so that a signal can end it at any time.
    pub fn defer_checkpoints(&self) {
        self.store.log.defer_checkpoints();
    }

    /// Leaves all that this process wrote in `records.db` itself, unless another program is in the way.
    pub fn settle(&self) -> Result<()> {
        self.backlog.flush();
        self.store.log.settle(&self.store.writer, &self.store.path)
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        self.backlog.flush();
    }
}
