//! The routes of the organisation's library.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::{Method, StatusCode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::auth::Person;
use super::body::{Body, File, Upload};
use super::{Api, Operation};
use crate::app::Context;
use crate::library::{self, CrosswalkRow, Decision, Item, Reference, Status, Term};
use crate::named::named_enum;
use crate::onet_code::OnetCode;
use crate::{Error, Result};

type Created = Result<(StatusCode, Json<Item>)>;

named_enum! {
    #[derive(Debug, Clone, Copy)]
    enum Markup {
        Text = "txt" | "text",
        Markdown = "md" | "markdown",
        Html = "html",
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewReference {
    /// The name that results give as their source.
    title: String,
    /// Its edition or date. The day of its approval, unless given.
    version: Option<String>,
    /// The occupation that it is about, if it is about one.
    onet_code: Option<OnetCode>,
    /// In place of a file.
    text: Option<String>,
    /// Of `text`. A file's is told by its name.
    format: Option<Markup>,
}

#[derive(Deserialize)]
struct Filter {
    status: Option<Status>,
}

#[derive(Serialize, JsonSchema)]
struct ItemWithText {
    #[serde(flatten)]
    item: Item,
    /// A reference's text, as it will be quoted.
    passages: Vec<String>,
}

pub(super) fn routes(api: Api) -> Api {
    let submit = |kind: &str, id, description| {
        Operation::new(Method::POST, format!("/v1/library/{kind}"), id, description)
            .status(StatusCode::CREATED)
            .returns::<Item>()
    };
    let list = Operation::new(
        Method::GET,
        "/v1/library/items",
        "list_library_items",
        "The items that the caller may see, newest first.",
    );
    let get = Operation::new(
        Method::GET,
        "/v1/library/items/{id}",
        "get_library_item",
        "One item, with its text.",
    );
    let api = api
        .route(
            submit("references", "submit_reference", "Submits a reference for review.")
                .takes_upload::<NewReference>(),
            submit_reference,
        )
        .route(
            submit("terms", "submit_term", "Submits a glossary term for review.").takes::<Term>(),
            submit_term,
        )
        .route(
            submit(
                "crosswalk-rows",
                "submit_crosswalk_row",
                "Submits a local crosswalk row for review.",
            )
            .takes::<CrosswalkRow>(),
            submit_row,
        )
        .route(
            list.query("status", json!({"type": "string", "enum": Status::ALL}))
                .returns::<Vec<Item>>(),
            list_items,
        )
        .route(get.returns::<ItemWithText>(), get_item);
    Decision::ALL.iter().fold(api, |api, &decision| {
        let (path, id) =
            (format!("/v1/library/items/{{id}}/{decision}"), format!("{decision}_library_item"));
        let operation = Operation::new(
            Method::POST,
            path,
            &id,
            &format!("A reviewer's decision to {decision} an item."),
        );
        api.route(operation.returns::<Item>(), move |context: Context, Path(id): Path<String>| {
            decide(context, id, decision)
        })
    })
}

async fn submit_reference(Person(context): Person, upload: Upload<NewReference>) -> Created {
    let NewReference { title, version, onet_code, text, format } = upload.fields;
    let File { name, bytes } = match (upload.file, text) {
        (Some(file), None) => file,
        (None, Some(text)) => {
            File { name: format!("pasted.{}", format.unwrap_or(Markup::Text)), bytes: text.into() }
        }
        _ => return Err(Error::invalid("Send either `text` or a file.")),
    };
    let reference = Reference { title, version, onet_code };
    created(
        context
            .wait_for(move |c| {
                library::submit_reference(
                    &c.app.records,
                    &c.release.db,
                    &c.caller,
                    reference,
                    &name,
                    &bytes,
                )
            })
            .await?,
    )
}

async fn submit_term(Person(context): Person, Body(term): Body<Term>) -> Created {
    created(
        context.wait_for(move |c| library::submit_term(&c.app.records, &c.caller, &term)).await?,
    )
}

async fn submit_row(Person(context): Person, Body(row): Body<CrosswalkRow>) -> Created {
    created(
        context
            .wait_for(move |c| library::submit_row(&c.app.records, &c.release.db, &c.caller, row))
            .await?,
    )
}

fn created(item: Item) -> Created {
    Ok((StatusCode::CREATED, Json(item)))
}

async fn list_items(
    Person(context): Person,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Result<Json<Vec<Item>>> {
    let status = filter.map_err(|cause| Error::invalid(cause.body_text()))?.status;
    context.wait_for(move |c| library::list(&c.app.records, &c.caller, status)).await.map(Json)
}

async fn get_item(context: Context, Path(id): Path<String>) -> Result<Json<ItemWithText>> {
    let read = move |Context { app, caller, .. }: &Context| {
        Ok(ItemWithText {
            item: library::get(&app.records, caller, &id)?,
            passages: library::passages(&app.records, caller, &id)?,
        })
    };
    context.wait_for(read).await.map(Json)
}

async fn decide(context: Context, id: String, decision: Decision) -> Result<Json<Item>> {
    context
        .wait_for(move |c| {
            library::decide(&c.app.records, &c.caller, &id, decision, c.embedder().ok())
        })
        .await
        .map(Json)
}
