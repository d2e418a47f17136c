//! The organisation's library: its items, submitting one, and a reviewer's decision.

use askama::Template;
use axum::response::Response;

use super::visit::{Visit, redirect, render};
use super::{unsent, wording};
use crate::records::Role;
use crate::references::library::{
    self, Content, CrosswalkRow, Item, ItemStatus, Reference, ReviewDecision, Term,
};
use crate::{Error, Result};

#[derive(Template)]
#[template(path = "library/index.html")]
struct LibraryPage<'a> {
    visit: &'a Visit,
    items: Vec<Item>,
}

#[derive(Template)]
#[template(path = "library/item.html")]
struct ItemPage<'a> {
    visit: &'a Visit,
    item: Item,
    passages: Vec<String>,
}

pub fn index(visit: &Visit) -> Result<Response> {
    render(&LibraryPage { visit, items: library::list(visit.records(), visit.caller(), None)? })
}

pub fn show(visit: &Visit) -> Result<Response> {
    let (records, caller, id) = (visit.records(), visit.caller(), visit.input.text("item"));
    let (item, passages) =
        (library::get(records, caller, id)?, library::passages(records, caller, id)?);
    render(&ItemPage { visit, item, passages })
}

pub fn submit_reference(visit: &Visit) -> Result<Response> {
    let input = &visit.input;
    let reference = Reference {
        title: input.text("title").into(),
        version: input.optional("version")?,
        onet_code: input.optional("onet_code")?,
    };
    let file = input.files.first().ok_or_else(|| Error::invalid("Choose a file."))?;
    let db = &visit.context.release.db;
    submitted(&library::submit_reference(
        visit.records(),
        db,
        visit.caller(),
        reference,
        &visit.context.app.reader(),
        &file.name,
        &file.bytes,
    )?)
}

pub fn submit_term(visit: &Visit) -> Result<Response> {
    let term =
        Term { term: visit.input.text("term").into(), meaning: visit.input.text("meaning").into() };
    submitted(&library::submit_term(visit.records(), visit.caller(), &term)?)
}

pub fn submit_row(visit: &Visit) -> Result<Response> {
    let input = &visit.input;
    let codes = input.text("onet_codes").split([',', ';', ' ']).filter(|code| !code.is_empty());
    let row = CrosswalkRow {
        military_code: input.text("military_code").into(),
        military_title: input.text("military_title").into(),
        service: input.required("service")?,
        personnel_category: input.required("personnel_category")?,
        since: input.optional("since")?,
        onet_codes: codes
            .map(|code| super::input::parse("onet_codes", code))
            .collect::<Result<_>>()?,
        source: input.text("source").into(),
    };
    submitted(&library::submit_row(
        visit.records(),
        &visit.context.release.db,
        visit.caller(),
        row,
    )?)
}

pub fn decide(visit: &Visit) -> Result<Response> {
    let (decision, embedder) = (visit.input.required("decision")?, visit.context.embedder().ok());
    if decision == ReviewDecision::Retire {
        visit.caller().require_role(Role::Reviewer)?;
        let item = || library::get(visit.records(), visit.caller(), visit.input.text("item"));
        let question = || item().map(|item| item.retirement_question());
        if let Some(page) = unsent::ask_first(visit, ("Retire it", &visit.path), question)? {
            return Ok(page);
        }
    }
    library::decide(visit.records(), visit.caller(), visit.input.text("item"), decision, embedder)?;
    redirect(match decision {
        ReviewDecision::Approve => "/review?done=approved",
        ReviewDecision::Reject => "/review?done=rejected",
        ReviewDecision::Retire => "/library?done=retired",
    })
}

pub fn delete(visit: &Visit) -> Result<Response> {
    visit.input.require_certainty()?;
    library::delete(visit.records(), visit.caller(), visit.input.text("item"))?;
    redirect("/library?done=item-deleted")
}

fn submitted(item: &Item) -> Result<Response> {
    redirect(format!("/library/{}?done=submitted", item.id))
}
