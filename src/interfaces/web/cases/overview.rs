//! The list of cases, and one case's history, documents, suggestions and findings.

use askama::Template;
use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::casework::cases::{self, Case, Finding, FindingStatus, Offer, Summary};
use crate::casework::worksheet::{Suggestions, suggest_occupations};
use crate::documents::Basis;
use crate::interfaces::web::visit::{Visit, redirect, render};
use crate::interfaces::web::wording;

const MAX_SUGGESTED: usize = 5;

#[derive(Template)]
#[template(path = "cases/index.html")]
struct CasesPage<'a> {
    visit: &'a Visit,
    cases: Vec<Summary>,
}

#[derive(Template)]
#[template(path = "cases/overview.html")]
struct OverviewPage<'a> {
    visit: &'a Visit,
    summary: &'a Summary,
    case: &'a Case,
    suggested: Suggestions,
    offers: Vec<Offer>,
    postings: Vec<cases::Posting>,
    waiting: Vec<&'a Finding>,
    decided: Vec<&'a Finding>,
    undone: Vec<&'a Finding>,
}

pub fn index(visit: &Visit) -> Result<Response> {
    render(&CasesPage { visit, cases: cases::list(&visit.context)? })
}

pub fn create(visit: &Visit) -> Result<Response> {
    redirect(format!("/cases/{}", cases::create(&visit.context, visit.input.text("label"))?.id))
}

pub fn show(visit: &Visit) -> Result<Response> {
    let control = control(visit)?;
    let case = &cases::read(&visit.context, &control)?;
    let suggested = suggest_occupations(&visit.context, &control, MAX_SUGGESTED)?;
    let newest_first = case.findings.iter().rev();
    let (undone, standing): (_, Vec<_>) =
        newest_first.partition(|f| f.status == FindingStatus::Withdrawn);
    let (waiting, decided) =
        standing.into_iter().partition(|f| f.status == FindingStatus::InReview);
    let offers =
        case.documents.iter().map(|document| cases::offer(&visit.context, case, &document.id));
    let mut offers = offers.collect::<Result<Vec<_>>>()?;
    offers.retain(|offer| !offer.is_empty());
    let (summary, postings) = (&case.summary, cases::list_postings(&visit.context, &control)?);
    render(&OverviewPage {
        visit,
        summary,
        case,
        suggested,
        offers,
        postings,
        waiting,
        decided,
        undone,
    })
}

pub fn add_code(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    let assignment = visit.input.form(&[("from", "start_date"), ("to", "end_date")])?;
    cases::add_assignment(&visit.context, &case, &assignment)?;
    return_to(&case, "#history")
}

pub fn delete_code(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    cases::delete_assignment(&visit.context, &case, visit.input.text("entry"))?;
    return_to(&case, "#history")
}
