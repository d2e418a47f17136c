//! Copying `records.db` out and back in, beside a running server.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::backup::StepResult;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::Serialize;

use super::audit::{self, Event};
use super::{Caller, Records, Time, store};
use crate::{Error, Result};

#[derive(Debug, Serialize)]
pub struct Backup {
    pub file: PathBuf,
    pub bytes: u64,
}

#[derive(Debug, Serialize)]
pub struct Restored {
    pub from: PathBuf,
    /// A copy of the records that the backup replaced.
    pub replaced: Option<PathBuf>,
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
        self.read(|db| save(file, |draft| copy_to_file(db, draft)))?;
        Ok(Backup { file: file.into(), bytes: file.metadata()?.len() })
    }

    /// Replaces the records with a backup, in one transaction. What they held is first saved beside the backup.
    pub fn restore(&self, file: &Path) -> Result<Restored> {
        let backup = self.open_backup(file)?;
        let replaced = self.store.path.exists().then(|| self.set_aside(file)).transpose()?;
        self.replace_with(&backup).map_err(|fault| match &replaced {
            Some(aside) => Error::Unavailable(format!(
                "{fault} The earlier records were first copied to {}.",
                aside.display()
            )),
            None => fault,
        })?;
        Ok(Restored { from: file.into(), replaced })
    }

    fn replace_with(&self, backup: &Connection) -> Result<()> {
        let overwrite = || {
            let mut writer = self.store.writer.lease()?;
            copy(backup, &mut writer)?;
            store::migrate(&mut writer)
        };
        overwrite().map_err(store::explain)?;
        self.erase(|db| audit::record(db, &Caller::Operator, Event::new("records.restore")))
    }

    /// A file that is whole, and that this version of dutyref or an older one wrote.
    fn open_backup(&self, file: &Path) -> Result<Connection> {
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

    /// Copies the records to a new file beside `backup`. Damaged ones are copied as they are, and removed.
    fn set_aside(&self, backup: &Path) -> Result<PathBuf> {
        let live = &self.store.path;
        let aside = backup.with_added_extension(format!(
            "replaced-{}-{}",
            Time::now().date(),
            &super::new_id()[..6]
        ));
        let db = Connection::open(live)?;
        let damaged = match is_sound(&db).map_err(Error::from) {
            Ok(sound) => !sound,
            Err(fault) => match store::sqlite_code(&fault) {
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => true,
                _ => return Err(store::explain(fault)),
            },
        };
        if damaged {
            drop(db);
            save(&aside, |draft| Ok(fs::copy(live, draft).map(drop)?))?;
            // SQLite discards a log that it finds beside a new, empty file.
            fs::remove_file(live)?;
        } else {
            save(&aside, |draft| copy_to_file(&db, draft))?;
        }
        Ok(aside)
    }
}

fn is_backup(db: &Connection) -> rusqlite::Result<bool> {
    let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    Ok(id == store::APPLICATION_ID && is_sound(db)?)
}

fn is_sound(db: &Connection) -> rusqlite::Result<bool> {
    db.pragma_query_value(None, "integrity_check", |row| Ok(row.get::<_, String>(0)? == "ok"))
}

/// Fills a private draft beside `file`, and then gives it that name.
fn save(file: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let file = std::path::absolute(file)?;
        let draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
        fill(draft.path())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(file).map(drop).map_err(|fault| fault.error)?)
    };
    attempt()
        .map_err(|cause| Error::Unavailable(format!("could not write {}: {cause}", file.display())))
}

fn copy_to_file(db: &Connection, file: &Path) -> Result<()> {
    let mut target = Connection::open(file)?;
    copy(db, &mut target)?;
    // Without a write-ahead log, a backup is one file, and opens on read-only media.
    Ok(target.pragma_update(None, "journal_mode", "DELETE")?)
}

/// All pages in one step, which reads one snapshot however busy the writers are.
fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    match rusqlite::backup::Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::Unavailable("records.db is locked by another program. Try again.".into())),
    }
}
