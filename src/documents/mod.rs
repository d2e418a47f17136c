//! Reading, masking and splitting the documents that people hand in.

mod docx;
mod file;
mod mask;
pub(crate) mod patterns;
mod pdf;
mod pdf_form;
mod pdf_text;
mod split;
mod wrapping;
mod xml;

use std::ops::Range;

pub use file::{Block, MAX_FILE_BYTES, PARSER_LIMITS, check_file_size, read_file, run_job};
pub use mask::{MASK, MaskCounts, Private, mask};
pub use split::split;

use crate::named::named_enum;
use crate::{Error, Result, text};

/// About 200 printed pages.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
pub const MAX_PASSAGES: usize = 10_000;

const PAGE_BREAK: char = '\x0c';

named_enum! {
    /// Whose word a document is.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Basis {
        SelfReported = "self_reported",
        RaterAttested = "rater_attested",
        ServiceRecord = "service_record",
        StandardDescription = "standard_description",
    }
}

impl Basis {
    pub fn label(self) -> &'static str {
        match self {
            Self::SelfReported => "Self-reported",
            Self::RaterAttested => "Attested by a rater",
            Self::ServiceRecord => "Service record",
            Self::StandardDescription => "Standard description of a code",
        }
    }

    /// VMET and JST print what a code's holders do, not what this person did.
    pub fn describes_the_person(self) -> bool {
        self != Self::StandardDescription
    }
}

/// A masked document. Nothing here holds what was masked.
#[derive(Debug, Clone, Default)]
pub struct Document {
    pub text: String,
    pub passages: Vec<Passage>,
    pub masked: MaskCounts,
    /// What was left unread, for the counselor.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Passage {
    /// From 1.
    pub page: u32,
    /// Bytes of the document's text.
    pub range: Range<usize>,
}

/// Pasted text, in which a form feed starts a page.
pub fn from_text(text: &str) -> Result<Document> {
    Document::of(&file::pages_of(text)?)
}

/// A TXT, PDF or DOCX file. It blocks on a child process.
pub fn from_file(name: &str, bytes: &[u8]) -> Result<Document> {
    Document::of(&read_file(name, bytes)?)
}

impl Document {
    fn of(blocks: &[Block]) -> Result<Self> {
        if blocks.iter().map(|block| block.text.len()).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(too_much_text());
        }
        let mut document = Self::default();
        blocks.iter().for_each(|block| document.append(block));
        if document.passages.is_empty() {
            return Err(Error::invalid("The document holds no text. Paste its text instead."));
        }
        if document.passages.len() > MAX_PASSAGES {
            return Err(too_long(format!("{} passages", text::thousands(MAX_PASSAGES))));
        }
        document.notes = notes_on_unread(blocks);
        Ok(document)
    }

    fn append(&mut self, block: &Block) {
        let plain = plain(&block.text);
        if plain.trim().is_empty() {
            return;
        }
        if !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
        let masked = mask::counting(block.field.as_deref(), &plain, &mut self.masked);
        let (start, page) = (self.text.len(), block.page);
        let place =
            |range: Range<usize>| Passage { page, range: start + range.start..start + range.end };
        self.passages.extend(split(&masked).into_iter().map(place));
        self.text.push_str(&masked);
    }
}

fn too_much_text() -> Error {
    too_long(format!("{} MB of text", MAX_TEXT_BYTES >> 20))
}

fn too_long(limit: String) -> Error {
    Error::TooLarge(format!("The document holds more than {limit}. Paste the part that matters."))
}

fn notes_on_unread(blocks: &[Block]) -> Vec<String> {
    if blocks.iter().any(|block| block.field.is_some()) {
        return vec!["This is a form, so only what was typed into its fields was read.".into()];
    }
    let empty = blocks.iter().filter(|block| block.text.trim().is_empty());
    let pages: Vec<String> = empty.map(|block| block.page.to_string()).collect();
    if pages.is_empty() {
        return Vec::new();
    }
    let pages = text::shorten(&pages.join(", "), 80).into_owned();
    vec![format!("No text was found on page {pages}. If that is a scan, paste what it says.")]
}

/// One kind of line end, and none of the invisible characters that could hide a number from the masker.
fn plain(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' | '\r' | '\x0b' | PAGE_BREAK | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => (c == '\t' || !c.is_control()).then_some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(visible).collect()
}
