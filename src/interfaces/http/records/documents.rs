//! A case's documents.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Result;
use crate::app::Context;
use crate::casework::cases::{self, Content, Draft, NewDocument, ReadingProgress};
use crate::documents::Basis;
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, delete, get, patch, post};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::upload::Upload;
use crate::records::CaseControl;

const DOCUMENT: &str = "/v1/cases/{id}/documents/{document_id}";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Masking {
    /// A name to mask throughout the case, now and later. It is not kept.
    name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BasisChange {
    basis: Basis,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Dropped {
    /// Their numbers.
    passages: Vec<u32>,
}

pub(super) fn routes(api: Api) -> Api {
    let [drop, marks, history] =
        ["drop", "marks", "service-history"].map(|part| format!("{DOCUMENT}/{part}"));
    let masks = "Masks the stored documents again, and a name if one is given.";
    api.routes([
        create("/v1/cases/{id}/documents", "add_document", "Masks, splits and stores a document.")
            .on_case(|c, case, upload| cases::add_document(c, case, &draft(c, case, upload)?)),
        post("/v1/cases/{id}/preview", "preview_document", "What adding a document would store.")
            .on_case(draft),
        get(DOCUMENT, "read_document", "One document.")
            .on_case(|c, case, Named(id)| cases::read_document(c, case, &id)),
        patch(DOCUMENT, "set_basis", "Corrects a document's basis.").on_case(
            |c, case, (Named(id), Body(BasisChange { basis }))| {
                cases::set_basis(c, case, &id, basis)
            },
        ),
        post(&drop, "drop_passages", "Cuts passages out for good.").on_case(
            |c, case, (Named(id), Body(Dropped { passages }))| {
                cases::drop_passages(c, case, &id, &passages)
            },
        ),
        post(&marks, "mark_passages", "Makes passages private, or shares them.")
            .on_case(|c, case, (Named(id), Body(set))| cases::mark_passages(c, case, &id, &set)),
        get(&history, "read_offer", "What a DD-214 offers for the service history.")
            .on_case(|c, case, Named(id)| cases::offer(c, &cases::read(c, case)?, &id)),
        post(&history, "accept_offer", "Adds that to the service history.")
            .on_case(|c, case, Named(id)| cases::accept_offer(c, case, &id)),
        post("/v1/cases/{id}/mask", "mask_case", masks)
            .on_case(|c, case, Body(Masking { name })| cases::mask_again(c, case, name.as_deref())),
        get("/v1/cases/{id}/reading", "read_progress", "How far the reading of a scan has come.")
            .on_case(|_, case, ()| Ok(ReadingProgress::of(case))),
        delete(DOCUMENT, "delete_document", "Deletes a document for good.")
            .on_case(|c, case, Named(id)| cases::delete_document(c, case, &id)),
    ])
}

fn draft(context: &Context, case: &CaseControl, upload: Upload<NewDocument>) -> Result<Draft> {
    let file =
        upload.file.as_ref().map(|file| Content::File { name: &file.name, bytes: &file.bytes });
    upload.fields.draft(context, case, file)
}
