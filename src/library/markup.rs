//! The plain text of a reference's file: Markdown and HTML, besides the kinds that a case takes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::documents::{self, MAX_TEXT_BYTES, PARSER_LIMITS};
use crate::{Error, Result, sandbox, text};

pub(super) fn plain_text(name: &str, bytes: &[u8]) -> Result<String> {
    documents::check_file_size(bytes)?;
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let plain = match extension.as_str() {
        // The parser builds a tree that is many times the size of the file.
        "md" | "markdown" if bytes.len() > MAX_TEXT_BYTES => return Err(too_long()),
        "md" | "markdown" => of_markdown(&text::decode(bytes)),
        "html" | "htm" => {
            // An HTML parser takes quadratic time on deep nesting.
            String::from_utf8_lossy(&sandbox::run("html", bytes, PARSER_LIMITS)?).into_owned()
        }
        _ => {
            let blocks = documents::read_file(name, bytes)?;
            blocks.into_iter().map(|block| block.text + "\n\n").collect()
        }
    };
    if plain.len() > MAX_TEXT_BYTES {
        return Err(too_long());
    }
    Ok(plain)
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

/// The sandboxed job: HTML in, its text out, a paragraph to each block.
pub fn run_html_job(html: &[u8]) -> Result<Vec<u8>> {
    let renderer = html2text::config::with_decorator(html2text::render::TrivialDecorator::new())
        .raw_mode(true)
        .allow_width_overflow();
    let plain = renderer.string_from_read(text::decode(html).as_bytes(), MAX_TEXT_BYTES);
    let plain =
        plain.map_err(|cause| Error::invalid(format!("The HTML can't be read: {cause}.")))?;
    Ok(plain.replace('\n', "\n\n").into_bytes())
}
