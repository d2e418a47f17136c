//! The plain text of a reference's file: Markdown, besides the kinds that a case takes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::base::text;
use crate::documents::{self, MAX_TEXT_BYTES, Reader};
use crate::{Error, Result};

pub(super) fn plain_text(reader: &Reader, name: &str, bytes: &[u8]) -> Result<String> {
    documents::check_file_size(bytes)?;
    match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        // The parser builds a tree that is many times the size of the file.
        "md" | "markdown" if bytes.len() > MAX_TEXT_BYTES => Err(too_long()),
        "md" | "markdown" => Ok(of_markdown(&text::decode(bytes))),
        _ => reader.paragraphs(name, bytes),
    }
}

fn too_long() -> Error {
    let limit = MAX_TEXT_BYTES >> 20;
    Error::TooLarge(format!("A reference may hold {limit} MB of text. Submit it in parts."))
}

fn of_markdown(markdown: &str) -> String {
    let mut plain = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(words) | Event::Code(words) => plain += &words,
            Event::SoftBreak | Event::End(TagEnd::TableCell) => plain.push(' '),
            Event::End(
                TagEnd::Emphasis
                | TagEnd::Strong
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Image,
            ) => {}
            Event::End(_) | Event::HardBreak | Event::Start(Tag::Item) => plain += "\n\n",
            _ => {}
        }
    }
    plain
}
