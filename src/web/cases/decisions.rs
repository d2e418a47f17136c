//! A counselor's decisions.

use axum::response::Response;

use super::{control, return_to};
use crate::Result;
use crate::cases::{self, Decision};
use crate::onet_code::OnetCode;
use crate::web::visit::{Visit, redirect};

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
