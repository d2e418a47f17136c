//! A case's worksheet for one occupation, and its exports.

use askama::Template;
use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::casework::cases::{self, Document, Finding, Folder, Quote};
use crate::casework::worksheet::{self, CAUTION, Row, RowStatus, Worksheet};
use crate::interfaces::http::responses::download;
use crate::interfaces::web::occupations::Profile;
use crate::interfaces::web::visit::{Visit, render};
use crate::interfaces::web::wording;

#[derive(Template)]
#[template(path = "cases/worksheet.html")]
struct WorksheetPage<'a> {
    visit: &'a Visit,
    sheet: Worksheet,
    documents: Vec<Document>,
}

/// Finds the occupation that was typed.
pub fn choose(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let code = Profile::find(visit, visit.input.text("typed"))?.occupation.onet_code;
    return_to(&case, &format!("/worksheets/{code}"))
}

pub fn show(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let documents = Folder::read(&visit.context, &case)?.documents;
    let sheet = Worksheet::new(&visit.context, &case, &visit.input.required("occupation")?)?;
    render(&WorksheetPage { visit, sheet, documents })
}

pub fn export(visit: &Visit) -> Result<Response> {
    let (case, input) = (control(visit)?, &visit.input);
    let (code, format) = (input.required("occupation")?, input.required("format")?);
    let file = worksheet::export(&visit.context, &case, &code, format)?;
    Ok(download(&file.name, format.media_type(), file.bytes))
}

/// What was typed into this row, where the page is shown again because that was refused.
fn refused_answer<'a>(visit: &'a Visit, row: &Row) -> &'a str {
    let is_here = visit.input.holds("task", row.requirement.task.task_id);
    if visit.refusal.is_some() && is_here { visit.input.text("answer") } else { "" }
}

fn undone_answers(row: &Row) -> impl Iterator<Item = &Finding> {
    let undone =
        row.findings.iter().filter(|finding| finding.status == cases::FindingStatus::Withdrawn);
    undone.filter(|finding| finding.quote.is_some() && !finding.quotes_a_passage())
}

/// The decision that confirmed a quote.
fn finding_on<'a>(row: &'a Row, quote: &Quote) -> Option<&'a Finding> {
    let rests_on_it = |finding: &&Finding| finding.quote.as_ref().is_some_and(|own| own.is(quote));
    row.findings
        .iter()
        .filter(|finding| finding.status == cases::FindingStatus::Confirmed)
        .find(rests_on_it)
}
