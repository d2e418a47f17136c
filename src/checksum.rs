//! Telling whether a file that the program wrote has changed since.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    crc32: u32,
}

impl Checksum {
    pub fn of(path: &Path) -> std::io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), 0);
        while let block @ [_, ..] = file.fill_buf()? {
            hasher.update(block);
            let count = block.len();
            file.consume(count);
            bytes += count as u64;
        }
        Ok(Self { bytes, crc32: hasher.finalize() })
    }
}
