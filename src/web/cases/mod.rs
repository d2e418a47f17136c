//! A counselor's cases. Every handler starts from `control`, which only a counselor on the case gets past.

pub mod decisions;
pub mod documents;
pub mod overview;
pub mod settings;
pub mod worksheet;

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use super::visit::{Visit, redirect};
use crate::Result;
use crate::app::Context;
use crate::records::CaseControl;

pub fn control(visit: &Visit) -> Result<CaseControl> {
    visit.records().control_case(visit.caller(), visit.input.text("case"))
}

/// The visitor's context bound to the case that they chose, as the case tools need it.
pub fn chosen_context(visit: &Visit) -> Result<Option<Context>> {
    let is_chosen = !visit.input.text("case").is_empty();
    is_chosen
        .then(|| Ok(Context { caller: control(visit)?.caller(), ..visit.context.clone() }))
        .transpose()
}

/// To a page of the case. `rest` follows the case's own path.
fn return_to(case: &CaseControl, rest: &str) -> Result<Response> {
    redirect(format!("/cases/{}{rest}", case.id()))
}

/// The name holds no label, since browsers list their downloads.
fn download(name: &str, media_type: &str, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}
