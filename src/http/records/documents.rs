//! A case's documents.

use axum::Json;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::cases::{self, Content, Document, Draft};
use crate::documents::Basis;
use crate::http::Api;
use crate::http::api::{create, delete, get, patch, post};
use crate::http::auth::OnCase;
use crate::http::body::Body;
use crate::http::parameters::Named;
use crate::http::responses::{Created, Done, Reply, created, done};
use crate::http::upload::Upload;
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
    .route(delete(DOCUMENT, "delete_document", "Deletes a document for good."), remove)
}

async fn add(on: OnCase, upload: Upload<NewDocument>) -> Created<Document> {
    on.run(move |c, case| cases::add_document(c, case, &draft(upload)?)).await.map(created)
}

async fn preview(on: OnCase, upload: Upload<NewDocument>) -> Reply<Draft> {
    on.run(move |_, _| draft(upload)).await.map(Json)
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

fn draft(Upload { fields, file }: Upload<NewDocument>) -> Result<Draft> {
    let content = match (&file, &fields.text) {
        (Some(file), None) => Content::File { name: &file.name, bytes: &file.bytes },
        (None, Some(text)) => Content::Pasted(text),
        _ => return Err(Error::invalid("Send either `text` or a file.")),
    };
    let dropped = fields.drop.map(Numbers::into_list).transpose()?.unwrap_or_default();
    let name = fields.name.as_deref().unwrap_or(content.name());
    Draft::read(name, fields.basis, content)?.without(&dropped)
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
