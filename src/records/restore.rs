//! Putting a backup in the place of the records, beside a running server.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, ErrorCode, params_from_iter};
use serde::Serialize;

use super::audit::{self, Event};
use super::backup::is_sound;
use super::withdrawals::Since;
use super::{Caller, Records, Time, snapshot, store};
use crate::base::sql::Sql;
use crate::{Error, Result};

#[derive(Debug, Serialize)]
pub struct Restored {
    pub from: PathBuf,
    /// A copy of the records that the backup replaced.
    pub replaced: Option<PathBuf>,
    /// How many audit entries came since the backup. Access that they took away stays so.
    /// It is null where there was no log to read, so that the backup's credentials all work again.
    pub entries_kept: Option<usize>,
}

impl Records {
    /// Replaces the records with a backup, in one transaction. What they held is first saved beside the backup.
    pub fn restore(&self, file: &Path) -> Result<Restored> {
        let backup = in_current_format(self.open_backup(file)?)?;
        let live = &self.store.path;
        let replaced = live.exists().then(|| {
            let mark = format!("replaced-{}-{}", Time::now().date(), &super::new_id()[..6]);
            file.with_added_extension(mark)
        });
        let salvaged = match &replaced {
            Some(aside) => set_aside(live, aside, &backup)?,
            None => None,
        };
        let has_log = salvaged.is_some() || live.exists();
        let kept = self.replace_with(&backup, salvaged).map_err(|fault| match &replaced {
            Some(aside) => Error::Unavailable(format!(
                "{fault} The earlier records were first copied to {}.",
                aside.display()
            )),
            None => fault,
        })?;
        Ok(Restored { from: file.into(), replaced, entries_kept: has_log.then_some(kept) })
    }

    /// What came since is read in the same transaction, so that no revocation falls between the two.
    fn replace_with(&self, backup: &Connection, salvaged: Option<Since>) -> Result<usize> {
        let kept = self.write(|db| {
            let since = salvaged.map_or_else(|| Since::read(db, backup), Ok)?;
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
            let copied = copy_rows(backup, db);
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, true)?;
            copied?;
            let kept = since.apply(db)?;
            audit::record(db, &Caller::Operator, Event::new("records.restore"))?;
            Ok(kept)
        })?;
        self.erased(kept)
    }
}

/// An older backup is migrated in memory, and its file stays as it is.
fn in_current_format(backup: Connection) -> Result<Connection> {
    if store::is_current(store::format_of(&backup, "The backup")?) {
        return Ok(backup);
    }
    let mut migrated = Connection::open_in_memory()?;
    snapshot::copy(&backup, &mut migrated)?;
    migrated.pragma_update(None, "temp_store", "MEMORY")?;
    store::migrate(&mut migrated).map(|()| migrated)
}

/// Copies the records to `aside`. Damaged ones are copied as they are and removed, and what
/// came since the backup is returned, if it can still be read.
fn set_aside(live: &Path, aside: &Path, backup: &Connection) -> Result<Option<Since>> {
    let db = Connection::open(live)?;
    if !is_damaged(&db)? {
        return snapshot::of_database(&db, aside).map(|()| None);
    }
    let salvaged = Since::read(&db, backup).ok();
    drop(db);
    snapshot::of_bytes(live, aside)?;
    // SQLite discards a log that it finds beside a new, empty file.
    fs::remove_file(live)?;
    Ok(salvaged)
}

fn is_damaged(db: &Connection) -> Result<bool> {
    match is_sound(db).map_err(Error::from) {
        Ok(sound) => Ok(!sound),
        Err(fault) => match store::sqlite_code(&fault) {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Ok(true),
            _ => Err(store::explain(fault)),
        },
    }
}

/// Replaces the rows of every table, in their order. Both databases have the current format.
fn copy_rows(from: &Connection, to: &Connection) -> Result<()> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    let tables: Vec<String> = to.rows(sql, [], |row| row.get(0))?;
    to.pragma_update(None, "defer_foreign_keys", true)?;
    for table in &tables {
        to.execute(&format!("DELETE FROM \"{table}\""), [])?;
    }
    for table in &tables {
        let mut select = from.prepare(&format!("SELECT * FROM \"{table}\" NOT INDEXED"))?;
        let columns = select.column_count();
        let marks = vec!["?"; columns].join(", ");
        let mut insert = to.prepare(&format!("INSERT INTO \"{table}\" VALUES ({marks})"))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values =
                (0..columns).map(|column| ToSqlOutput::Borrowed(row.get_ref_unwrap(column)));
            insert.execute(params_from_iter(values))?;
        }
    }
    Ok(())
}
