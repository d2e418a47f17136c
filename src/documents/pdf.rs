//! The text of a PDF's pages, or the values of its fields if it is a form.

use pdf_extract::{Document, PlainTextOutput, output_doc_page};

use super::file::Block;
use super::{pdf_form, wrapping};
use crate::{Error, Result};

const MAX_PAGES: usize = 500;
const LIGATURES: [(char, &str); 5] =
    [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl")];

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Block>> {
    let pdf = open(bytes)?;
    let page_count = pdf.page_iter().count();
    if page_count > MAX_PAGES {
        return Err(Error::Invalid(format!("The PDF has more than {MAX_PAGES} pages.")));
    }
    if let Some(values) = pdf_form::values(&pdf) {
        if values.is_empty() {
            return Err(Error::invalid(
                "The PDF is a form whose fields are blank or can't be read.",
            ));
        }
        return Ok(values);
    }
    let pages: Vec<Option<String>> = (1..=page_count as u32).map(|n| page_text(&pdf, n)).collect();
    if pages.iter().all(Option::is_none) {
        return Err(damaged());
    }
    if !pages.iter().flatten().any(|text| text.contains(char::is_alphabetic)) {
        return Err(Error::invalid("The PDF has no text: it seems to be a scan."));
    }
    let block = |(page, text): (u32, Option<String>)| Block {
        page,
        field: None,
        text: text.unwrap_or_default(),
    };
    Ok((1..).zip(pages).map(block).collect())
}

/// Loading decrypts a file that only restricts editing, and so opens without a password.
fn open(bytes: &[u8]) -> Result<Document> {
    match Document::load_mem(bytes) {
        Ok(pdf) if !pdf.is_encrypted() => Ok(pdf),
        Ok(_) | Err(pdf_extract::Error::Decryption(_) | pdf_extract::Error::InvalidPassword) => {
            Err(Error::invalid("The PDF is encrypted."))
        }
        Err(_) => Err(damaged()),
    }
}

fn damaged() -> Error {
    Error::invalid("The PDF is damaged.")
}

/// The library panics on fonts that it doesn't know, which should not cost the other pages.
fn page_text(pdf: &Document, page: u32) -> Option<String> {
    let extract = std::panic::AssertUnwindSafe(|| {
        let mut text = String::new();
        output_doc_page(pdf, &mut PlainTextOutput::new(&mut text), page).ok()?;
        Some(text)
    });
    let text = std::panic::catch_unwind(extract).ok()??;
    let text = LIGATURES.iter().fold(text, |text, &(joined, apart)| text.replace(joined, apart));
    Some(wrapping::rejoin(&text))
}
