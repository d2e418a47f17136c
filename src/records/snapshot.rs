//! Writing a copy of the records so that no signal, not even SIGKILL, leaves a stray one behind.
//!
//! The copy is filled while it has no name, and the system frees such a file when its process ends.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::store::create_private;
use crate::{Error, Result};

/// The two bytes of SQLite's header that are 2 with a write-ahead log, and 1 without.
const JOURNAL_BYTES: std::ops::Range<usize> = 18..20;

/// One consistent snapshot, as a private file that appears only once it is whole.
pub fn of_database(db: &Connection, file: &Path) -> Result<()> {
    let attempt = || -> Result<()> {
        // SQLite opens files only by name, so this one has a name while it is empty.
        let draft = Draft::beside(file)?;
        let mut pages = create_private(&draft.0)?;
        let mut target = Connection::open(&draft.0)?;
        target.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        #[cfg(unix)]
        drop(draft);
        copy(db, &mut target)?;
        drop(target);
        // Without a write-ahead log, a backup is one file, and opens on read-only media.
        let mut header = [0; JOURNAL_BYTES.end];
        pages.read_exact(&mut header)?;
        header[JOURNAL_BYTES].fill(1);
        pages.rewind()?;
        pages.write_all(&header)?;
        pages.rewind()?;
        #[cfg(not(unix))]
        drop(draft);
        Ok(publish(&mut pages, file)?)
    };
    attempt().map_err(|cause| unwritten(file, &cause))
}

/// The bytes of a file that SQLite can't read.
pub fn of_bytes(source: &Path, file: &Path) -> Result<()> {
    let copied = File::open(source).and_then(|mut source| publish(&mut source, file));
    copied.map_err(|cause| unwritten(file, &cause.into()))
}

/// All pages in one step, which reads one snapshot however busy the writers are.
pub fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::Unavailable("records.db is locked by another program. Try again.".into())),
    }
}

/// A name in plain sight beside the copy, which is removed when dropped or by the next run.
struct Draft(PathBuf);

impl Draft {
    fn beside(file: &Path) -> io::Result<Self> {
        let path = std::path::absolute(file)?.with_added_extension("dutyref-draft");
        fs::remove_file(&path).ok();
        Ok(Self(path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

fn publish(content: &mut File, file: &Path) -> io::Result<()> {
    let draft = Draft::beside(file)?;
    let mut fill = |copy: &mut File| io::copy(content, copy).and_then(|_| copy.sync_all());
    // Only Linux can give a name to a file that has none, and not on every file system.
    #[cfg(target_os = "linux")]
    if let Ok(mut copy) = unnamed::create(&draft.0) {
        fill(&mut copy)?;
        if unnamed::link(&copy, file).is_err() {
            // A link replaces no earlier backup.
            unnamed::link(&copy, &draft.0)?;
            fs::rename(&draft.0, file)?;
        }
        return copy.sync_all();
    }
    fill(&mut create_private(&draft.0)?)?;
    fs::rename(&draft.0, file)
}

fn unwritten(file: &Path, cause: &Error) -> Error {
    Error::Unavailable(format!("could not write {}: {cause}", file.display()))
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(beside: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let folder = beside.parent().unwrap_or(beside);
        Ok(rustix::fs::open(folder, flags, Mode::RUSR | Mode::WUSR)?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}
