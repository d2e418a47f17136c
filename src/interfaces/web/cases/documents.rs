//! Adding a document to a case, and reading, cutting and deleting one.

use askama::Template;
use axum::Json;
use axum::response::{IntoResponse, Response};

use super::{control, return_to};
use crate::casework::cases::{
    self, CasePassage, Content, Document, Draft, Marks, ReadingProgress, Summary,
};
use crate::documents::Basis;
use crate::interfaces::web::visit::{Visit, render};
use crate::interfaces::web::wording;
use crate::records::CaseControl;
use crate::{Error, Result};

/// Each file is parsed by a process of its own.
const MAX_FILES: usize = 10;
const MAX_UNFOLDED: usize = 3;

#[derive(Template)]
#[template(path = "cases/preview.html")]
struct Preview {
    /// For each file, what would be stored, or why nothing would.
    drafts: Vec<Result<Draft, String>>,
}

#[derive(Template)]
#[template(path = "cases/document.html")]
struct DocumentPage<'a> {
    visit: &'a Visit,
    summary: Summary,
    document: Document,
}

/// Passages that are shown, or folded away, together.
pub struct Run<'a> {
    pub passages: &'a [CasePassage],
    pub is_folded: bool,
}

pub fn runs(draft: &Draft) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for run in draft.passages.chunk_by(|a, b| a.place.form_wording == b.place.form_wording) {
        // The last of a run is the label of what follows.
        let folded =
            if run[0].place.form_wording && run.len() > MAX_UNFOLDED { run.len() - 1 } else { 0 };
        let parts = [(&run[..folded], true), (&run[folded..], false)].into_iter();
        runs.extend(
            parts
                .filter(|(part, _)| !part.is_empty())
                .map(|(passages, is_folded)| Run { passages, is_folded }),
        );
    }
    runs
}

/// Part of the upload form, whose files stay in the browser until it is sent.
pub fn preview(visit: &Visit) -> Result<Response> {
    let worded = |draft: Result<Draft>| draft.map_err(|error| wording::refusal(&error));
    let drafts = drafts(visit, &control(visit)?)
        .map(Iterator::collect)
        .unwrap_or_else(|error| vec![Err(error)]);
    render(&Preview { drafts: drafts.into_iter().map(worded).collect() })
}

/// Stores each file that can be read, and names any that can't.
pub fn add(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let (mut saved, mut refusals) = (Vec::new(), Vec::new());
    for (place, draft) in drafts(visit, &case)?.enumerate() {
        let dropped = visit.input.each(&format!("drop-{place}"))?;
        match draft
            .and_then(|draft| cases::add_document(&visit.context, &case, &draft.without(&dropped)?))
        {
            Ok(document) => saved.push(document),
            Err(Error::Internal(fault)) => return Err(fault.into()),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if refusals.is_empty() {
        let is_repeat = saved.iter().all(|document| document.is_repeat);
        return return_to(
            &case,
            if is_repeat { "?done=document-repeated" } else { "?done=document-added" },
        );
    }
    if let ([], [_]) = (&saved[..], &refusals[..]) {
        return Err(refusals.remove(0));
    }
    let kept = saved.iter().map(|document| format!("{} is saved.", document.content.name));
    Err(Error::Invalid(
        kept.chain(refusals.iter().map(Error::to_string)).collect::<Vec<_>>().join(" "),
    ))
}

/// What the page shows while it waits for a scan.
pub fn progress(visit: &Visit) -> Result<Response> {
    Ok(Json(ReadingProgress::of(&control(visit)?)).into_response())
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
    let case = control(visit)?;
    let document =
        cases::drop_passages(&visit.context, &case, visit.input.text("document"), &ticked(visit)?)?;
    return_to(&case, &format!("/documents/{}?done=saved", document.id))
}

pub fn mark_passages(visit: &Visit) -> Result<Response> {
    let (case, input) = (control(visit)?, &visit.input);
    let (private, form_wording) = (input.optional("private")?, input.optional("form_wording")?);
    let marks = Marks { passages: ticked(visit)?, private, form_wording };
    let document = cases::mark_passages(&visit.context, &case, input.text("document"), &marks)?;
    return_to(&case, &format!("/documents/{}?done=saved", document.id))
}

pub fn accept_offer(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    cases::accept_offer(&visit.context, &case, visit.input.text("document"))?;
    return_to(&case, "#history")
}

pub fn mask_again(visit: &Visit) -> Result<Response> {
    let (case, name) = (control(visit)?, visit.input.optional::<String>("veteran")?);
    cases::mask_again(&visit.context, &case, name.as_deref())?;
    return_to(&case, "?done=masked")
}

pub fn delete(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.input.require_certainty()?;
    cases::delete_document(&visit.context, &case, visit.input.text("document"))?;
    return_to(&case, "?done=document-deleted")
}

fn ticked(visit: &Visit) -> Result<Vec<u32>> {
    let numbers = visit.input.each("passage")?;
    if numbers.is_empty() { Err(Error::invalid("Tick the passages first.")) } else { Ok(numbers) }
}

/// Each is read as it is asked for. A refusal names its file.
fn drafts<'a>(
    visit: &'a Visit,
    case: &'a CaseControl,
) -> Result<impl Iterator<Item = Result<Draft>> + 'a> {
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
    Ok(contents.into_iter().map(move |content| {
        let name =
            given_name.filter(|_| matches!(content, Content::Pasted(_))).unwrap_or(content.name());
        match Draft::read(&visit.context, case, name, basis, content) {
            Ok(draft) => Ok(draft.private_if(input.holds("private", true))),
            Err(Error::Invalid(cause)) => {
                Err(Error::Invalid(format!("{name} is not saved. {cause}")))
            }
            Err(Error::TooLarge(cause)) => {
                Err(Error::TooLarge(format!("{name} is not saved. {cause}")))
            }
            Err(other) => Err(other),
        }
    }))
}
