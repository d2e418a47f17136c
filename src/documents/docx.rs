//! The body of a Word file, as it would print with its tracked changes accepted.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::PAGE_BREAK;
use super::file::{Block, pages_of};
use super::xml::{self, Step};
use crate::{Error, Result, text};

const MAX_XML_BYTES: u64 = 64 << 20;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Block>> {
    let mut body = Body::default();
    xml::walk(&text::decode(&unpack(bytes)?), |step| body.take(step)).map_err(damaged)?;
    if body.text.trim().is_empty() {
        return Err(Error::invalid("The Word file holds no text, and pictures are not read."));
    }
    pages_of(&body.text)
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Word for the web names the body document2.xml.
    let is_body = |name: &str| name.starts_with("word/document") && name.ends_with(".xml");
    let name = archive.file_names().flatten().find(|name| is_body(name)).map(String::from);
    let name = name.ok_or_else(|| Error::invalid("The file is a zip, but not a Word file."))?;
    let member = archive.by_name(&name).map_err(|cause| match cause {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Error::invalid("The Word file is encrypted.")
        }
        other => damaged(other),
    })?;
    let mut xml = Vec::new();
    member.take(MAX_XML_BYTES + 1).read_to_end(&mut xml).map_err(damaged)?;
    if xml.len() as u64 > MAX_XML_BYTES {
        let limit = MAX_XML_BYTES >> 20;
        return Err(Error::Invalid(format!("The Word file unpacks to more than {limit} MB.")));
    }
    Ok(xml)
}

fn damaged(_: impl std::error::Error) -> Error {
    Error::invalid("The Word file is damaged.")
}

#[derive(Default)]
struct Body {
    text: String,
    depth: usize,
    /// The depth of the element whose content is being left out.
    skipping: Option<usize>,
    in_text: bool,
    /// A content control that nobody filled in shows its prompt.
    prompt_follows: bool,
    page_has_text: bool,
}

impl Body {
    fn take(&mut self, step: Step) {
        match step {
            Step::Open(name, tag) => {
                self.depth += 1;
                if self.skipping.is_none() {
                    self.open(name, tag.attributes_raw());
                }
            }
            Step::Close(name) => {
                self.skipping.take_if(|depth| *depth == self.depth);
                self.depth = self.depth.saturating_sub(1);
                if self.skipping.is_none() {
                    self.close(name);
                }
            }
            Step::Text(text) if self.in_text => {
                self.text.push_str(text);
                self.page_has_text = true;
            }
            Step::Text(_) => {}
        }
    }

    fn open(&mut self, name: &str, attributes: &str) {
        match name {
            "t" => self.in_text = true,
            "tab" => self.text.push('\t'),
            "noBreakHyphen" => self.text.push('-'),
            "br" if attributes.contains("page") => self.break_page(),
            "br" | "cr" => self.text.push('\n'),
            "lastRenderedPageBreak" => self.break_page(),
            "showingPlcHdr" => self.prompt_follows = true,
            "sdtContent" if std::mem::take(&mut self.prompt_follows) => {
                self.skipping = Some(self.depth);
            }
            // A text box is stored twice, and `tabs` declares tab stops.
            "Fallback" | "moveFrom" | "del" | "tabs" => self.skipping = Some(self.depth),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.in_text = false,
            "p" => self.text.push_str("\n\n"),
            "tc" => self.end_with('\t'),
            "tr" => self.end_with('\n'),
            _ => {}
        }
    }

    /// A row stays one line, so that the masker finds a value beside or under its label.
    fn end_with(&mut self, separator: char) {
        self.text.truncate(self.text.trim_end_matches(['\n', '\t']).len());
        self.text.push(separator);
    }

    /// Word marks a typed page break twice.
    fn break_page(&mut self) {
        if std::mem::take(&mut self.page_has_text) {
            self.text.push(PAGE_BREAK);
        }
    }
}
