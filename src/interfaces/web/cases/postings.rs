//! Adding, correcting and deleting a case's job postings.

use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::casework::cases::{self, LineMarks, NewPosting};
use crate::interfaces::web::visit::Visit;

pub fn add(visit: &Visit) -> Result<Response> {
    let (case, input) = (control(visit)?, &visit.input);
    let new = NewPosting { title: input.optional("title")?, text: input.exact("posting").into() };
    let posting = cases::add_posting(&visit.context, &case, &new)?;
    return_to(&case, &format!("/worksheets/{}", posting.id))
}

pub fn mark_lines(visit: &Visit) -> Result<Response> {
    let (case, input) = (control(visit)?, &visit.input);
    let marks = LineMarks { lines: input.each("line")?, kind: input.required("kind")? };
    let posting = cases::mark_lines(&visit.context, &case, input.text("worksheet"), &marks)?;
    return_to(&case, &format!("/worksheets/{}?done=saved", posting.id))
}

pub fn delete(visit: &Visit) -> Result<Response> {
    let case = control(visit)?;
    visit.input.require_certainty()?;
    cases::delete_posting(&visit.context, &case, visit.input.text("worksheet"))?;
    return_to(&case, "?done=posting-deleted")
}
