//! The routes of the organisation's library.

use axum::Json;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Api;
use super::api::{create, delete, get, post};
use super::auth::Person;
use super::body::Body;
use super::parameters::{Named, Query};
use super::responses::{Created, Done, Reply, created, done};
use super::upload::{File, Upload};
use crate::Error;
use crate::app::Context;
use crate::base::named::named_enum;
use crate::base::onet_code::OnetCode;
use crate::references::library::{
    self, CrosswalkRow, Item, ItemStatus, Reference, ReviewDecision, Term,
};

const ITEM: &str = "/v1/library/items/{id}";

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
struct ItemFilter {
    status: Option<ItemStatus>,
}

#[derive(Serialize, JsonSchema)]
struct ItemWithText {
    #[serde(flatten)]
    item: Item,
    /// A reference's text, as it will be quoted.
    passages: Vec<String>,
}

pub(super) fn routes(api: Api) -> Api {
    let submit = |kind, id, what| {
        create(&format!("/v1/library/{kind}"), id, &format!("Submits {what} for review."))
            .returns::<Item>()
    };
    let reference = submit("references", "submit_reference", "a reference");
    let term = submit("terms", "submit_term", "a glossary term");
    let row = submit("crosswalk-rows", "submit_crosswalk_row", "a local crosswalk row");
    let list = get(
        "/v1/library/items",
        "list_library_items",
        "The items that the caller may see, newest first.",
    )
    .query("status", json!({"type": "string", "enum": ItemStatus::ALL}));
    let item = get(ITEM, "get_library_item", "One item, with its text.");
    let mut api = api
        .route(reference.takes_upload::<NewReference>(), submit_reference)
        .route(term.takes::<Term>(), submit_term)
        .route(row.takes::<CrosswalkRow>(), submit_row)
        .route(list.returns::<Vec<Item>>(), list_items)
        .route(item.returns::<ItemWithText>(), get_item)
        .route(delete(ITEM, "delete_library_item", "Deletes an item for good."), delete_item);
    for &decision in ReviewDecision::ALL {
        let (path, id) = (format!("{ITEM}/{decision}"), format!("{decision}_library_item"));
        let operation = post(&path, &id, &format!("A reviewer's decision to {decision} an item."));
        api = api
            .route(operation.returns::<Item>(), move |context, id| decide(context, id, decision));
    }
    api
}

async fn submit_reference(Person(context): Person, upload: Upload<NewReference>) -> Created<Item> {
    let NewReference { title, version, onet_code, text, format } = upload.fields;
    let File { name, bytes } = match (upload.file, text) {
        (Some(file), None) => file,
        (None, Some(text)) => {
            File { name: format!("pasted.{}", format.unwrap_or(Markup::Text)), bytes: text.into() }
        }
        _ => return Err(Error::invalid("Send either `text` or a file.")),
    };
    let reference = Reference { title, version, onet_code };
    let submit = move |Context { app, release, caller, .. }: &Context| {
        library::submit_reference(
            &app.records,
            &release.db,
            caller,
            reference,
            &app.reader(),
            &name,
            &bytes,
        )
    };
    context.wait_for(submit).await.map(created)
}

async fn submit_term(Person(context): Person, Body(term): Body<Term>) -> Created<Item> {
    let submit = move |c: &Context| library::submit_term(&c.app.records, &c.caller, &term);
    context.wait_for(submit).await.map(created)
}

async fn submit_row(Person(context): Person, Body(row): Body<CrosswalkRow>) -> Created<Item> {
    let submit = |c: &Context| library::submit_row(&c.app.records, &c.release.db, &c.caller, row);
    context.wait_for(submit).await.map(created)
}

async fn list_items(
    Person(context): Person,
    Query(ItemFilter { status }): Query<ItemFilter>,
) -> Reply<Vec<Item>> {
    context.wait_for(move |c| library::list(&c.app.records, &c.caller, status)).await.map(Json)
}

async fn get_item(context: Context, Named(id): Named) -> Reply<ItemWithText> {
    let read = move |Context { app, caller, .. }: &Context| {
        Ok(ItemWithText {
            item: library::get(&app.records, caller, &id)?,
            passages: library::passages(&app.records, caller, &id)?,
        })
    };
    context.wait_for(read).await.map(Json)
}

async fn decide(context: Context, Named(id): Named, decision: ReviewDecision) -> Reply<Item> {
    let decide = move |c: &Context| {
        library::decide(&c.app.records, &c.caller, &id, decision, c.embedder().ok())
    };
    context.wait_for(decide).await.map(Json)
}

async fn delete_item(Person(context): Person, Named(id): Named) -> Done {
    context.wait_for(move |c| library::delete(&c.app.records, &c.caller, &id)).await.map(done)
}
