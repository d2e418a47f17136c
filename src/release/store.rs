//! The `index/` folder: its releases, and the pointer to the one in use.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::manifest::sync;
use crate::Result;
use crate::base::progress::Progress;

const POINTER: &str = "CURRENT";
const STAGING: &str = ".building";
/// The newest releases stay, so that an import can be undone by pinning.
const KEPT: usize = 3;

#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
    pinned: Option<String>,
}

/// The sole right to build, and an empty folder to build in. What is not published is removed.
pub(super) struct Staging<'a> {
    store: &'a Store,
    pub folder: PathBuf,
    _lock: File,
}

impl Store {
    pub fn new(home: &Path, pinned: Option<String>) -> Self {
        Self { folder: home.join("index"), pinned }
    }

    pub fn folder_of(&self, id: &str) -> PathBuf {
        self.folder.join(id)
    }

    pub fn pinned(&self) -> Option<&str> {
        self.pinned.as_deref()
    }

    /// The release that the last import built.
    pub fn current(&self) -> Result<Option<String>> {
        match fs::read_to_string(self.folder.join(POINTER)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => Ok(Some(
                read.with_context(|| format!("could not read {}", self.folder.display()))?
                    .trim()
                    .into(),
            )),
        }
    }

    /// The release that should answer: the pinned one, else the current one, else the newest that was copied in.
    pub fn active(&self) -> Result<Option<String>> {
        match &self.pinned {
            Some(pinned) => Ok(Some(pinned.clone())),
            None => Ok(self.current()?.or_else(|| self.ids().pop())),
        }
    }

    /// Oldest first.
    pub fn ids(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.path().is_dir());
        let mut ids: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|id| is_release_id(id))
            .collect();
        ids.sort_unstable();
        ids
    }

    /// Waits for any other build to end. The lock goes with its process, so a killed build holds nothing up.
    pub(super) fn stage(&self, progress: &dyn Progress) -> Result<Staging<'_>> {
        let create = || {
            fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join(".lock")))
        };
        let lock =
            create().with_context(|| format!("could not write to {}", self.folder.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            progress.begin("Waiting for another import to end", 0);
        }
        lock.lock()?;
        let folder = self.folder.join(STAGING);
        fs::remove_dir_all(&folder).ok();
        fs::create_dir(&folder)?;
        Ok(Staging { store: self, folder, _lock: lock })
    }
}

/// Such as `20270102-071500-123`: when it was built, in UTC, to the millisecond.
fn is_release_id(name: &str) -> bool {
    name.split('-').map(str::len).eq([8, 6, 3])
        && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

impl Staging<'_> {
    /// Names the built folder, points to it, and removes the oldest releases.
    pub fn publish(self, built_at: jiff::Timestamp) -> Result<String> {
        let Store { folder, pinned } = self.store;
        let id = built_at.strftime("%Y%m%d-%H%M%S-%3f").to_string();
        let next_pointer = folder.join(".next");
        fs::write(&next_pointer, format!("{id}\n"))?;
        sync(&next_pointer)?;
        fs::rename(&self.folder, folder.join(&id))?;
        sync(folder)?;
        fs::rename(next_pointer, folder.join(POINTER))?;
        sync(folder)?;
        for old in self
            .store
            .ids()
            .iter()
            .rev()
            .skip(KEPT)
            .filter(|old| **old != id && Some(*old) != pinned.as_ref())
        {
            // Renamed first, so that a kill leaves no half of a release.
            fs::rename(folder.join(old), &self.folder)
                .and_then(|()| fs::remove_dir_all(&self.folder))
                .ok();
        }
        Ok(id)
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}
