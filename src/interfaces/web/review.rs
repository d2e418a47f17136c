//! What waits for a decision: agents' proposals, and library items.

use askama::Template;
use axum::response::Response;

use super::visit::{Visit, render};
use crate::Result;
use crate::casework::cases::{self, Document, Folder, Waiting};
use crate::records::Role;
use crate::references::library::{Item, ItemStatus};

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage<'a> {
    visit: &'a Visit,
    /// For a counselor, each with its case's documents.
    proposals: Option<Vec<(Waiting, Vec<Document>)>>,
    /// For a reviewer.
    submitted: Option<Vec<Item>>,
}

pub fn queue(visit: &Visit) -> Result<Response> {
    let is_reviewer = visit.caller().has_role(Role::Reviewer);
    // Whoever has neither role is refused when the proposals are read.
    let proposals = (visit.is_counselor() || !is_reviewer).then(|| proposals(visit)).transpose()?;
    let in_review = || visit.context.library_items().list(Some(ItemStatus::InReview));
    render(&ReviewPage { visit, proposals, submitted: is_reviewer.then(in_review).transpose()? })
}

fn proposals(visit: &Visit) -> Result<Vec<(Waiting, Vec<Document>)>> {
    let with_documents = |waiting: Waiting| {
        let case = visit.records().open_case(visit.caller(), &waiting.case.id)?;
        Ok((waiting, Folder::read(&visit.context, &case)?.documents))
    };
    cases::review_queue(&visit.context)?.into_iter().map(with_documents).collect()
}
