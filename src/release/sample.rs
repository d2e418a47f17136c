//! The built-in sample, which answers until real data is imported and never mixes with it.

use std::collections::BTreeSet;

use include_dir::{Dir, DirEntry, File, include_dir};
use sha2::{Digest, Sha256};

use super::Inputs;
use crate::Result;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/sample");

/// The version of each of the sample's sources.
pub const VERSION: &str = "sample";
pub const NOTICE: &str = "This is dutyref's built-in sample, not the official data. Run `dutyref setup` to get the real data.";

pub fn inputs() -> Result<Inputs> {
    let mut inputs = Inputs::default();
    for file in files(&FOLDER) {
        inputs.add(file.path().display().to_string(), file.contents(), 0)?;
    }
    Ok(inputs)
}

/// The SHA-256 of each file, by which the sample is known wherever it is imported from.
pub fn hashes() -> BTreeSet<String> {
    files(&FOLDER).into_iter().map(|file| hex::encode(Sha256::digest(file.contents()))).collect()
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files_of = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files_of).collect()
}
