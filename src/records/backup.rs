//! Copying `records.db` out, beside a running server.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use serde::Serialize;

use super::audit::Event;
use super::{Caller, Records, snapshot, store};
use crate::{Error, Result};

#[derive(Debug, Serialize)]
pub struct Backup {
    pub file: PathBuf,
    pub bytes: u64,
}

impl Records {
    /// Writes one snapshot to `file`, which appears only once it is whole. Only an earlier backup is overwritten.
    pub fn backup(&self, file: &Path) -> Result<Backup> {
        if !self.store.path.exists() {
            return Err(Error::NotFound(format!(
                "There is nothing to back up: {} does not exist.",
                self.store.path.display()
            )));
        }
        if file.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0) {
            self.open_backup(file).map_err(|_| {
                Error::invalid(format!("{} exists, and is not an earlier backup.", file.display()))
            })?;
        }
        // A full disk, which takes no entry, must not stop a backup to another.
        self.audit_soon(&Caller::Operator, Event::new("records.backup"));
        self.flush_audit();
        self.read(|db| snapshot::of_database(db, file))?;
        Ok(Backup { file: file.into(), bytes: file.metadata()?.len() })
    }

    /// A file that is whole, and that this version of dutyref or an older one wrote.
    pub(super) fn open_backup(&self, file: &Path) -> Result<Connection> {
        let refuse = |cause: &str| Error::invalid(format!("{}: {cause}.", file.display()));
        let path = file.canonicalize().map_err(|cause| refuse(&cause.to_string()))?;
        if self.store.path.canonicalize().is_ok_and(|live| live == path) {
            return Err(refuse("it is this home's records.db, not a backup"));
        }
        let backup = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok();
        let Some(backup) = backup.filter(|db| is_backup(db).unwrap_or(false)) else {
            return Err(refuse("it is not a dutyref backup, or is damaged"));
        };
        store::format_of(&backup, "The backup")?;
        Ok(backup)
    }
}

fn is_backup(db: &Connection) -> rusqlite::Result<bool> {
    let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    Ok(id == store::APPLICATION_ID && is_sound(db)?)
}

pub(super) fn is_sound(db: &Connection) -> rusqlite::Result<bool> {
    db.pragma_query_value(None, "integrity_check", |row| Ok(row.get::<_, String>(0)? == "ok"))
}
