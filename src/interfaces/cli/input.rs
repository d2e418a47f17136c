//! The files and piped text that commands are given. Neither is read past its limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::text;
use crate::{Error, Result};

/// More than any argument or document's text may be, even in UTF-16.
const MAX_PIPED_BYTES: usize = 4 << 20;

pub fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>> {
    read(path.display(), File::open(path), max_bytes)
}

pub fn read_piped_text() -> Result<String> {
    let bytes = read("standard input", Ok(io::stdin()), MAX_PIPED_BYTES)?;
    Ok(text::decode(&bytes).into_owned())
}

fn read(name: impl Display, opened: io::Result<impl Read>, max_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    opened
        .and_then(|source| source.take(max_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::invalid(format!("could not read {name}: {cause}")))?;
    if bytes.len() > max_bytes {
        return Err(Error::invalid(format!("{name} is over {} MB. Split it.", max_bytes >> 20)));
    }
    Ok(bytes)
}
