//! Adding a document to a case, and reading, cutting and deleting one.

use askama::Template;
use axum::response::Response;

use super::{control, return_to};
use crate::cases::{self, Content, Document, Draft, Summary};
use crate::documents::Basis;
use crate::web::visit::{Visit, render};
use crate::web::wording;
use crate::{Error, Result};

/// Each file is parsed by a process of its own.
const MAX_FILES: usize = 10;

#[derive(Template)]
#[template(path = "cases/preview.html")]
struct Preview {
    /// What would be stored, or why nothing would.
    drafts: Result<Vec<Draft>, String>,
}

#[derive(Template)]
#[template(path = "cases/document.html")]
struct DocumentPage<'a> {
    visit: &'a Visit,
    summary: Summary,
    document: Document,
}

/// Part of the upload form, whose files stay in the browser until it is sent.
pub fn preview(visit: &Visit) -> Result<Response> {
    control(visit)?;
    render(&Preview { drafts: drafts(visit).map_err(|error| wording::refusal(&error)) })
}

/// Stores nothing unless all of it can be read.
pub fn add(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let cut = |(place, draft): (usize, Draft)| {
        draft.without(&visit.input.each(&format!("drop-{place}"))?)
    };
    for draft in drafts(visit)?.into_iter().enumerate().map(cut).collect::<Result<Vec<_>>>()? {
        cases::add_document(&visit.context, &case, &draft)?;
    }
    return_to(&case, "?done=document-added")
}

pub fn show(visit: &Visit) -> Result<Response> {
    let (context, case) = (&visit.context, control(visit)?);
    let document = cases::read_document(context, &case, visit.input.text("document"))?;
    render(&DocumentPage { visit, summary: Summary::read(context, &case)?, document })
}

pub fn set_basis(visit: &Visit) -> Result<Response> {
    let (case, input) = (control(visit)?, &visit.input);
    let document =
        cases::set_basis(&visit.context, &case, input.text("document"), input.required("basis")?)?;
    return_to(&case, &format!("/documents/{}?done=saved", document.id))
}

pub fn drop_passages(visit: &Visit) -> Result<Response> {
    let (case, numbers) = (control(visit)?, visit.input.each("passage")?);
    if numbers.is_empty() {
        return Err(Error::invalid("Tick the passages to drop."));
    }
    let document =
        cases::drop_passages(&visit.context, &case, visit.input.text("document"), &numbers)?;
    return_to(&case, &format!("/documents/{}?done=saved", document.id))
}

pub fn delete(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.input.require_certainty()?;
    cases::delete_document(&visit.context, &case, visit.input.text("document"))?;
    return_to(&case, "?done=document-deleted")
}

fn drafts(visit: &Visit) -> Result<Vec<Draft>> {
    let input = &visit.input;
    let files =
        input.files.iter().map(|file| Content::File { name: &file.name, bytes: &file.bytes });
    let pasted = Some(input.text("text")).filter(|text| !text.is_empty()).map(Content::Pasted);
    let contents: Vec<Content> = files.chain(pasted).collect();
    if !(1..=MAX_FILES).contains(&contents.len()) {
        return Err(Error::invalid(format!("Choose up to {MAX_FILES} files, or paste some text.")));
    }
    let basis = input
        .optional("basis")?
        .ok_or_else(|| Error::invalid("Choose whose word the document is."))?;
    let given_name = Some(input.text("name")).filter(|name| !name.is_empty());
    let read = |content: Content| {
        let name = given_name.filter(|_| matches!(content, Content::Pasted(_)));
        Draft::read(name.unwrap_or(content.name()), basis, content)
    };
    contents.into_iter().map(read).collect()
}
