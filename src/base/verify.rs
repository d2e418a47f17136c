//! Telling whether a downloaded file is the one that was meant.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use sha2::{Digest, Sha256};

use crate::base::checksum;

/// What a file has to be.
pub enum Expected<'a> {
    /// One of these SHA-256 hashes, which an error calls by the name `of`.
    Pinned { hashes: Vec<&'a str>, of: &'a str },
    /// Whatever passes this look at its contents.
    Readable(&'a dyn Fn(&Path) -> anyhow::Result<()>),
}

/// The hash and the name on each line of a file under `data/pins/`.
pub fn pins(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace);
    lines.filter_map(|mut words| Some((words.next()?, words.next().unwrap_or_default())))
}

impl Expected<'_> {
    /// Reads the whole file, and returns its SHA-256 if it is as expected.
    pub fn check(&self, file: &Path) -> anyhow::Result<String> {
        if let Self::Readable(read) = self {
            read(file)?;
        }
        self.compare(checksum::sha256(file)?)
    }

    /// As `check`, but it notes in the cache that a file passed, and reads it again only once it has changed.
    pub fn check_once(&self, file: &Path, cache: &Path) -> anyhow::Result<String> {
        let key = Sha256::digest(std::path::absolute(file)?.as_os_str().as_encoded_bytes());
        let (folder, version) = (cache.join("verified"), version_of(file)?);
        let note = folder.join(hex::encode(&key[..16]));
        let noted = fs::read_to_string(&note).unwrap_or_default();
        if let Some(sha256) = noted.strip_suffix(&version) {
            return self.compare(sha256.into());
        }
        let sha256 = self.check(file)?;
        // With a read-only cache, the file is read at each start.
        fs::create_dir_all(folder).and_then(|()| fs::write(note, sha256.clone() + &version)).ok();
        Ok(sha256)
    }

    fn compare(&self, sha256: String) -> anyhow::Result<String> {
        if let Self::Pinned { hashes, of } = self {
            let is_pinned = hashes.iter().any(|hash| hash.eq_ignore_ascii_case(&sha256));
            ensure!(is_pinned, "it has the SHA-256 {sha256}, not that of {of}");
        }
        Ok(sha256)
    }
}

/// Differs once the file has been written to or replaced.
fn version_of(file: &Path) -> std::io::Result<String> {
    let facts = fs::metadata(file)?;
    Ok(format!(" {} {:?} {:?}\n", facts.len(), facts.modified()?, facts.created().ok()))
}
