//! A case's documents.

use axum::Json;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::Context;
use crate::casework::cases::{self, Case, Content, Document, Draft, Marks, Offer, ReadingProgress};
use crate::documents::Basis;
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, delete, get, patch, post};
use crate::interfaces::http::auth::OnCase;
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::responses::{Created, Done, Reply, created, done};
use crate::interfaces::http::upload::Upload;
use crate::records::CaseControl;
use crate::{Error, Result};

const DOCUMENT: &str = "/v1/cases/{id}/documents/{document_id}";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewDocument {
    /// The file's name, unless given.
    name: Option<String>,
    /// In place of a file.
    text: Option<String>,
    basis: Basis,
    /// The passages to leave out, numbered as in the preview.
    drop: Option<Numbers>,
    /// Makes the whole document private to the case's counselors.
    private: Option<Switch>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`private`: it should be true or false")]
enum Switch {
    Value(bool),
    /// As a form sends it: `true`.
    Text(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Masking {
    /// A name to mask throughout the case, now and later. It is not kept.
    name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`drop`: it should be a list of passage numbers")]
enum Numbers {
    List(Vec<u32>),
    /// As a form sends them: `2,5`.
    Text(String),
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
    api.route(
        create("/v1/cases/{id}/documents", "add_document", "Masks, splits and stores a document.")
            .takes_upload::<NewDocument>()
            .returns::<Document>(),
        add,
    )
    .route(
        post("/v1/cases/{id}/preview", "preview_document", "What adding a document would store.")
            .takes_upload::<NewDocument>()
            .returns::<Draft>(),
        preview,
    )
    .route(get(DOCUMENT, "read_document", "One document.").returns::<Document>(), read)
    .route(
        patch(DOCUMENT, "set_basis", "Corrects a document's basis.")
            .takes::<BasisChange>()
            .returns::<Document>(),
        set_basis,
    )
    .route(
        post(&format!("{DOCUMENT}/drop"), "drop_passages", "Cuts passages out for good.")
            .takes::<Dropped>()
            .returns::<Document>(),
        drop_passages,
    )
    .route(
        post(
            &format!("{DOCUMENT}/marks"),
            "mark_passages",
            "Makes passages private, or shares them.",
        )
        .takes::<Marks>()
        .returns::<Document>(),
        mark_passages,
    )
    .route(
        get(
            &format!("{DOCUMENT}/service-history"),
            "read_offer",
            "What a DD-214 offers for the service history.",
        )
        .returns::<Offer>(),
        read_offer,
    )
    .route(
        post(
            &format!("{DOCUMENT}/service-history"),
            "accept_offer",
            "Adds that to the service history.",
        )
        .returns::<Case>(),
        accept_offer,
    )
    .route(
        post(
            "/v1/cases/{id}/mask",
            "mask_case",
            "Masks the stored documents again, and a name if one is given.",
        )
        .takes::<Masking>()
        .returns::<Case>(),
        mask_again,
    )
    .route(
        get("/v1/cases/{id}/reading", "read_progress", "How far the reading of a scan has come.")
            .returns::<ReadingProgress>(),
        progress,
    )
    .route(delete(DOCUMENT, "delete_document", "Deletes a document for good."), remove)
}

async fn add(on: OnCase, upload: Upload<NewDocument>) -> Created<Document> {
    on.run(move |c, case| cases::add_document(c, case, &draft(c, case, upload)?)).await.map(created)
}

async fn preview(on: OnCase, upload: Upload<NewDocument>) -> Reply<Draft> {
    on.run(move |c, case| draft(c, case, upload)).await.map(Json)
}

async fn read(on: OnCase, Named(id): Named) -> Reply<Document> {
    on.run(move |c, case| cases::read_document(c, case, &id)).await.map(Json)
}

async fn set_basis(
    on: OnCase,
    Named(id): Named,
    Body(BasisChange { basis }): Body<BasisChange>,
) -> Reply<Document> {
    on.run(move |c, case| cases::set_basis(c, case, &id, basis)).await.map(Json)
}

async fn drop_passages(
    on: OnCase,
    Named(id): Named,
    Body(Dropped { passages }): Body<Dropped>,
) -> Reply<Document> {
    on.run(move |c, case| cases::drop_passages(c, case, &id, &passages)).await.map(Json)
}

async fn remove(on: OnCase, Named(id): Named) -> Done {
    on.run(move |c, case| cases::delete_document(c, case, &id)).await.map(done)
}

async fn mark_passages(on: OnCase, Named(id): Named, Body(marks): Body<Marks>) -> Reply<Document> {
    on.run(move |c, case| cases::mark_passages(c, case, &id, &marks)).await.map(Json)
}

async fn read_offer(on: OnCase, Named(id): Named) -> Reply<Offer> {
    on.run(move |c, case| cases::offer(c, &cases::read(c, case)?, &id)).await.map(Json)
}

async fn accept_offer(on: OnCase, Named(id): Named) -> Reply<Case> {
    on.run(move |c, case| cases::accept_offer(c, case, &id)).await.map(Json)
}

async fn mask_again(on: OnCase, Body(Masking { name }): Body<Masking>) -> Reply<Case> {
    on.run(move |c, case| cases::mask_again(c, case, name.as_deref())).await.map(Json)
}

async fn progress(on: OnCase) -> Reply<ReadingProgress> {
    on.run(|_, case| Ok(ReadingProgress::of(case))).await.map(Json)
}

fn draft(
    context: &Context,
    case: &CaseControl,
    Upload { fields, file }: Upload<NewDocument>,
) -> Result<Draft> {
    let content = match (&file, &fields.text) {
        (Some(file), None) => Content::File { name: &file.name, bytes: &file.bytes },
        (None, Some(text)) => Content::Pasted(text),
        _ => return Err(Error::invalid("Send either `text` or a file.")),
    };
    let dropped = fields.drop.map(Numbers::into_list).transpose()?.unwrap_or_default();
    let name = fields.name.as_deref().unwrap_or(content.name());
    let is_private = match fields.private {
        None => false,
        Some(Switch::Value(is_on)) => is_on,
        Some(Switch::Text(text)) => {
            text.parse().map_err(|_| Error::invalid("`private`: it should be true or false."))?
        }
    };
    Draft::read(context, case, name, fields.basis, content)?
        .private_if(is_private)
        .without(&dropped)
}

impl Numbers {
    fn into_list(self) -> Result<Vec<u32>> {
        match self {
            Self::List(numbers) => Ok(numbers),
            Self::Text(text) => text
                .replace(',', " ")
                .split_whitespace()
                .map(str::parse)
                .collect::<Result<_, _>>()
                .map_err(|_| Error::invalid("`drop`: it should be passage numbers, as in 2,5.")),
        }
    }
}
