//! A case's worksheet for one occupation, and its exports.

use askama::Template;
use axum::response::Response;

use super::{control, download, return_to};
use crate::Result;
use crate::cases::{self, Document, Finding, Folder, Quote};
use crate::records::CaseControl;
use crate::records::audit::Event;
use crate::web::occupations::Profile;
use crate::web::visit::{Visit, render};
use crate::web::wording;
use crate::worksheet::{CAUTION, Row, Status, Worksheet};

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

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
    render(&WorksheetPage { visit, sheet: make(visit, &case)?, documents })
}

pub fn export_docx(visit: &Visit) -> Result<Response> {
    export(visit, "docx", DOCX, Worksheet::to_docx)
}

pub fn export_csv(visit: &Visit) -> Result<Response> {
    export(visit, "csv", "text/csv; charset=utf-8", Worksheet::to_csv)
}

fn export(
    visit: &Visit,
    extension: &str,
    media_type: &str,
    write: fn(&Worksheet) -> Result<Vec<u8>>,
) -> Result<Response> {
    let case = control(visit)?;
    let sheet = make(visit, &case)?;
    visit
        .records()
        .audit(&case.caller(), Event::new("worksheet.export").about(&sheet.occupation.onet_code))?;
    Ok(download(&format!("{}.{extension}", sheet.file_stem()), media_type, write(&sheet)?))
}

fn make(visit: &Visit, case: &CaseControl) -> Result<Worksheet> {
    Worksheet::new(&visit.context, case, &visit.input.required("occupation")?)
}

/// The decision that confirmed a quote.
fn finding_on<'a>(row: &'a Row, quote: &Quote) -> Option<&'a Finding> {
    let rests_on_it = |finding: &&Finding| finding.quote.as_ref().is_some_and(|own| own.is(quote));
    row.findings
        .iter()
        .filter(|finding| finding.status == cases::Status::Confirmed)
        .find(rests_on_it)
}
