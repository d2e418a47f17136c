//! How much a document may hold.

use crate::Error;

/// About 200 printed pages.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
pub const MAX_PASSAGES: usize = 10_000;

pub fn too_much_text() -> Error {
    too_long(format!("{} MB of text", MAX_TEXT_BYTES >> 20))
}

pub fn too_long(limit: String) -> Error {
    Error::TooLarge(format!("The document holds more than {limit}. Paste the part that matters."))
}
