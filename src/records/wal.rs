//! Moving the write-ahead log into `records.db`, without holding up other writers.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::base::pool::Pool;
use crate::{Error, Result};

/// How long to wait for another process.
pub const BUSY_LIMIT: Duration = Duration::from_secs(30);
/// The longest that one try at emptying the log keeps other writers waiting.
const HOLD_LIMIT: Duration = Duration::from_millis(200);
const PAUSE: Duration = Duration::from_millis(20);
/// A deletion that waits takes up a worker thread, so only this many wait for long.
const MAX_PATIENT_DELETIONS: usize = 8;
const SHORT_WAIT: Duration = Duration::from_secs(1);
/// How long the end of a process waits for a reader.
const PARTING_WAIT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Log {
    defers_checkpoints: AtomicBool,
    /// Whether it may hold a write of this process that the file lacks.
    is_ahead: AtomicBool,
    waiting_deletions: AtomicUsize,
}

/// In pages.
struct Progress {
    length: i64,
    moved: i64,
}

impl Log {
    pub fn defer_checkpoints(&self) {
        self.defers_checkpoints.store(true, Relaxed);
        self.is_ahead.store(true, Relaxed);
    }

    pub fn note_commit(&self, writer: &Connection) {
        let is_moved = !self.defers_checkpoints.load(Relaxed)
            && matches!(advance(writer), Ok(Some(log)) if log.moved == log.length);
        self.is_ahead.store(!is_moved, Relaxed);
    }

    /// Empties the log, which holds the text that a write has just deleted.
    pub fn clear_deleted(&self, writer: &Pool<Connection>) -> Result<()> {
        let is_patient = self.waiting_deletions.fetch_add(1, Relaxed) < MAX_PATIENT_DELETIONS;
        let emptied = empty_log(writer, if is_patient { BUSY_LIMIT } else { SHORT_WAIT });
        self.waiting_deletions.fetch_sub(1, Relaxed);
        emptied?.map_err(|obstacle| {
            Error::Unavailable(format!(
                "It is deleted, but {obstacle}, so records.db-wal holds the text until the next deletion."
            ))
        })
    }

    pub fn settle(&self, writer: &Pool<Connection>, file: &Path) -> Result<()> {
        let log = file.with_extension("db-wal");
        if !self.is_ahead.load(Relaxed) || !log.metadata().is_ok_and(|log| log.len() > 0) {
            return Ok(());
        }
        empty_log(writer, PARTING_WAIT)?.map_err(|obstacle| {
            Error::Unavailable(format!(
                "The latest changes are safe in records.db-wal, but may not be in records.db yet, since {obstacle}."
            ))
        })
    }
}

/// Moves the log into the file and cuts it to nothing, or names the obstacle.
///
/// Cutting it keeps writers out while it waits for readers. So it is tried only once the readers
/// that stopped the last try have gone, which a passive checkpoint shows without keeping anyone out.
fn empty_log(writer: &Pool<Connection>, patience: Duration) -> Result<Result<(), &'static str>> {
    let (started, mut awaited) = (Instant::now(), None);
    let mut attempt = || -> Result<bool> {
        let writer = writer.lease()?;
        let Some(log) = advance(&writer)? else { return Ok(false) };
        if log.moved < log.length.min(*awaited.get_or_insert(log.length)) {
            return Ok(false);
        }
        awaited = None;
        truncate(&writer, HOLD_LIMIT)
    };
    loop {
        match attempt() {
            Ok(true) => return Ok(Ok(())),
            Ok(false) if started.elapsed() > patience => {
                return Ok(Err("another program is reading records.db"));
            }
            Ok(false) => std::thread::sleep(PAUSE),
            Err(fault) if fault.is_disk_full() => return Ok(Err("the disk is full")),
            Err(fault) => return Err(fault),
        }
    }
}

/// Moves what no reader needs, and waits for nobody. `None` while another process is doing so.
fn advance(db: &Connection) -> Result<Option<Progress>> {
    let (is_busy, length, moved): (bool, _, _) =
        db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.try_into())?;
    Ok((!is_busy).then_some(Progress { length, moved }))
}

/// Whether the log could be emptied within `wait`.
pub fn truncate(db: &Connection, wait: Duration) -> Result<bool> {
    db.busy_timeout(wait)?;
    let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    db.busy_timeout(BUSY_LIMIT)?;
    Ok(!is_busy?)
}
