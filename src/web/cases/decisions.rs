//! A counselor's decisions, and the queue of what awaits one.

use askama::Template;
use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::cases::{self, Decision, Document, Folder, Quote, Waiting};
use crate::library::{self, Item};
use crate::onet_code::OnetCode;
use crate::records::Role;
use crate::web::visit::{Visit, redirect, render};

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage<'a> {
    visit: &'a Visit,
    /// For a counselor, each with its case's documents.
    proposals: Option<Vec<(Waiting, Vec<Document>)>>,
    /// For a reviewer.
    submitted: Option<Vec<Item>>,
}

/// The passages before and after a quote.
pub struct Surroundings<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

pub fn queue(visit: &Visit) -> Result<Response> {
    let (records, caller) = (visit.records(), visit.caller());
    let with_documents = |waiting: Waiting| {
        let folder = Folder::read(&visit.context, &records.open_case(caller, &waiting.case.id)?)?;
        Ok((waiting, folder.documents))
    };
    let is_reviewer = caller.has_role(Role::Reviewer);
    let proposals = (visit.is_counselor() || !is_reviewer).then(|| {
        cases::review_queue(&visit.context)?.into_iter().map(with_documents).collect::<Result<_>>()
    });
    let submitted =
        is_reviewer.then(|| library::list(records, caller, Some(library::Status::InReview)));
    render(&ReviewPage {
        visit,
        proposals: proposals.transpose()?,
        submitted: submitted.transpose()?,
    })
}

/// On a finding by its id, or else on a duty. It returns to the page that the form stood on.
pub fn decide(visit: &Visit) -> Result<Response> {
    let (context, case, input) = (&visit.context, control(visit)?, &visit.input);
    let (verdict, worksheet) =
        (input.required("verdict")?, input.optional::<OnetCode>("occupation")?);
    let finding = match input.text("finding") {
        "" => {
            let decision = Decision {
                verdict,
                duty: input.text("duty").into(),
                task_id: input.optional("task")?,
                quote: None,
                document_id: input.optional("document")?,
                passage: input.optional("passage")?,
                answer: input.optional("answer")?,
            };
            cases::decide(context, &case, &decision)?
        }
        id => cases::decide_finding(context, &case, id, verdict)?,
    };
    match (worksheet.zip(finding.duty.task_id), input.text("from")) {
        (Some((code, task)), _) => return_to(&case, &format!("/worksheets/{code}#task-{task}")),
        (None, "review") => redirect("/review?done=decided#proposals"),
        (None, "waiting") => return_to(&case, "#findings"),
        (None, _) => return_to(&case, &format!("#finding-{}", finding.id)),
    }
}

pub fn delete_finding(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    cases::delete_finding(&visit.context, &case, visit.input.text("finding"))?;
    return_to(&case, "#findings")
}

pub fn surroundings<'a>(documents: &'a [Document], quote: &Quote) -> Option<Surroundings<'a>> {
    let content = &documents
        .iter()
        .find(|document| quote.document_id.as_ref() == Some(&document.id))?
        .content;
    let index =
        content.passages.iter().position(|passage| quote.passage == Some(passage.place.number))?;
    let place = |index: usize| content.passages[index.min(content.passages.len() - 1)].place;
    Some(Surroundings {
        before: &content.text[place(index.saturating_sub(1)).start..place(index).start],
        after: &content.text[place(index).end..place(index + 1).end],
    })
}
