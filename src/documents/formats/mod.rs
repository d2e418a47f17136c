//! One reader for each kind of file. All but `plain` run in the sandbox.

pub mod docx;
mod flow;
pub mod html;
pub mod mail;
pub mod odt;
mod package;
pub mod pdf;
mod pdf_entries;
mod pdf_paint;
mod pdf_words;
pub mod picture;
pub mod plain;
pub mod rtf;
mod xfa;

use serde::{Deserialize, Serialize};

pub use flow::{Flow, check_cell_count};
pub use package::Package;

use super::Block;

/// What a reader made of a file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    pub blocks: Vec<Block>,
    /// The pages that are pictures, for OCR to read.
    pub scans: Vec<u32>,
    /// What was left unread.
    pub notes: Vec<String>,
}
