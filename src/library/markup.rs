//! The plain text of a reference's file: Markdown and HTML, besides the kinds that a case takes.

use std::time::Duration;

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use crate::documents::{self, MAX_FILE_BYTES, MAX_TEXT_BYTES};
use crate::sandbox::{self, Limits};
use crate::{Error, Result, text};

/// An HTML parser takes quadratic time on deep nesting.
const HTML_LIMITS: Limits = Limits {
    time: Duration::from_secs(15),
    memory_bytes: 512 << 20,
    output_bytes: 4 * MAX_TEXT_BYTES,
};

pub(super) fn plain_text(name: &str, bytes: &[u8]) -> Result<String> {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let plain = match extension.as_str() {
        _ if bytes.len() > MAX_FILE_BYTES => {
            return Err(Error::TooLarge(format!(
                "The file is larger than {} MB.",
                MAX_FILE_BYTES >> 20
            )));
        }
        "md" | "markdown" => of_markdown(&text::decode(bytes)),
        "html" | "htm" => {
            String::from_utf8_lossy(&sandbox::run("html", bytes, HTML_LIMITS)?).into_owned()
        }
        _ => documents::read_file(name, bytes)?
            .into_iter()
            .map(|block| block.text + "\n\n")
            .collect(),
    };
    if plain.len() > MAX_TEXT_BYTES {
        return Err(Error::TooLarge(format!(
            "A reference may hold {} MB of text. Submit it in parts.",
            MAX_TEXT_BYTES >> 20
        )));
    }
    Ok(plain)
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
            Event::End(_) | Event::HardBreak | Event::Start(pulldown_cmark::Tag::Item) => {
                plain += "\n\n"
            }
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
