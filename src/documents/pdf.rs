//! The text of a PDF's pages, or the values of its fields if it is a form.

use pdf_extract::Document;

use super::file::Block;
use super::{pdf_form, pdf_text, wrapping};
use crate::{Error, Result};

const MAX_PAGES: usize = 500;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Block>> {
    let mut pdf = open(bytes)?;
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
    pdf_text::spell_out_widths(&mut pdf);
    let pages: Vec<Option<String>> =
        (1..=page_count as u32).map(|n| pdf_text::of_page(&pdf, n)).collect();
    if pages.iter().all(Option::is_none) {
        return Err(damaged());
    }
    if !pages.iter().flatten().any(|text| text.contains(char::is_alphabetic)) {
        return Err(Error::invalid("The PDF has no text: it seems to be a scan."));
    }
    let block = |(page, text): (u32, Option<String>)| Block {
        page,
        field: None,
        text: wrapping::rejoin(&text.unwrap_or_default()),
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
