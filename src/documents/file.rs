//! Telling what kind of file was handed in, and reading it where it can do no harm.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MAX_TEXT_BYTES, PAGE_BREAK, docx, pdf, too_long, too_much_text};
use crate::sandbox::{self, Limits};
use crate::{Error, Result, text};

pub const MAX_FILE_BYTES: usize = 20 << 20;

/// Above `MAX_TEXT_BYTES` in any encoding.
const MAX_TEXT_FILE_BYTES: usize = 4 * MAX_TEXT_BYTES;
const MAX_TEXT_PAGES: usize = 10_000;

pub const PARSER_LIMITS: Limits = Limits {
    time: Duration::from_secs(15),
    memory_bytes: 512 << 20,
    output_bytes: 4 * MAX_TEXT_BYTES,
};

const ZIP: &[u8] = b"PK\x03\x04";
/// Holds both Word's old format and a DOCX file with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const IMAGES: [&[u8]; 5] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"];

/// A page, or the value of a form's field. It is not masked yet.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Block {
    pub page: u32,
    /// The field's name, which tells the masker what the value is.
    pub field: Option<String>,
    pub text: String,
}

pub fn check_file_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge(format!(
            "The file is larger than {} MB. Paste its text instead.",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(())
}

/// The unmasked text of a file, whose kind is told by its bytes.
pub fn read_file(name: &str, bytes: &[u8]) -> Result<Vec<Block>> {
    check_file_size(bytes)?;
    read(name, bytes).map_err(|error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("{cause} Paste the file's text instead.")),
        other => other,
    })
}

fn read(name: &str, bytes: &[u8]) -> Result<Vec<Block>> {
    if is_pdf(bytes) || bytes.starts_with(ZIP) {
        return Ok(serde_json::from_slice(&sandbox::run("document", bytes, PARSER_LIMITS)?)?);
    }
    let name = name.to_lowercase();
    let cause = if bytes.is_empty() {
        "The file is empty."
    } else if bytes.starts_with(COMPOUND_FILE) {
        "The file is encrypted, or in Word's old DOC format. It can be read if saved as DOCX with no password."
    } else if IMAGES.iter().any(|start| bytes.starts_with(start)) {
        "The file is a picture, and text in pictures is not read."
    } else if name.ends_with(".pdf") || name.ends_with(".docx") {
        "The file is damaged, or is not what its name says."
    } else {
        return read_text(bytes);
    };
    Err(Error::invalid(cause))
}

fn read_text(bytes: &[u8]) -> Result<Vec<Block>> {
    let text = text::decode(&bytes[..bytes.len().min(MAX_TEXT_FILE_BYTES)]);
    if text.starts_with("{\\rtf") || text.trim_end_matches('\0').contains('\0') {
        return Err(Error::invalid("The file is not TXT, PDF or DOCX."));
    }
    if bytes.len() > MAX_TEXT_FILE_BYTES {
        return Err(too_much_text());
    }
    pages_of(&text)
}

/// The sandboxed job: a PDF or DOCX file in, its blocks out.
pub fn run_job(bytes: &[u8]) -> Result<Vec<u8>> {
    let blocks = if bytes.starts_with(ZIP) { docx::read(bytes)? } else { pdf::read(bytes)? };
    Ok(serde_json::to_vec(&blocks)?)
}

pub(super) fn pages_of(text: &str) -> Result<Vec<Block>> {
    let pages = text.trim_end().split(PAGE_BREAK);
    if pages.clone().count() > MAX_TEXT_PAGES {
        return Err(too_long(format!("{} pages", text::thousands(MAX_TEXT_PAGES))));
    }
    Ok((1..)
        .zip(pages)
        .map(|(page, text)| Block { page, field: None, text: text.into() })
        .collect())
}

/// Readers accept the header anywhere in the first kilobyte.
fn is_pdf(bytes: &[u8]) -> bool {
    bytes.windows(5).take(1024).any(|window| window == b"%PDF-")
}
