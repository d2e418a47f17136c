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

pub use flow::{Flow, check_cell_count};
pub use package::Package;
