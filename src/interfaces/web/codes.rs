//! A military code's page.

use askama::Template;
use axum::response::Response;
use serde_json::{Value, json};

use super::timeline::Timeline;
use super::visit::{Visit, render, url_part};
use super::wording;
use crate::base::reply::{Reply, Source};
use crate::crosswalk::{CrosswalkRow, Inference};
use crate::references::code_descriptions::{self, CodeDescription};
use crate::references::matching::OccupationMatch;
use crate::tools::lookup_crosswalk::LookupCrosswalk;
use crate::tools::{leads, list_military_codes};
use crate::{Error, Result};

pub const FILTERS: [&str; 4] = ["service", "personnel_category", "code_system", "as_of"];
pub const LEADS: usize = 6;

pub type LinkedCodes = Reply<CrosswalkRow, list_military_codes::Extra>;

#[derive(Template)]
#[template(path = "code.html")]
struct CodePage<'a> {
    visit: &'a Visit,
    row: CrosswalkRow,
    inferred: Vec<Inference>,
    description: Option<CodeDescription>,
    leads: Vec<OccupationMatch>,
    timeline: Timeline,
}

/// The page of the very meaning that a row records.
pub fn path(row: &CrosswalkRow) -> String {
    let service = row.service.map(|service| format!("&service={service}")).unwrap_or_default();
    let period = row.end.map(|end| format!("&as_of={end}")).unwrap_or_default();
    let (code, category, system) =
        (url_part(&row.military_code), row.personnel_category, row.code_system);
    format!("/codes/{code}?code_system={system}&personnel_category={category}{service}{period}")
}

/// The arguments of a look-up, with the filters that the visit names laid over them.
pub fn filtered(visit: &Visit, mut arguments: Value) -> Value {
    for name in FILTERS.into_iter().filter(|name| !visit.input.text(name).is_empty()) {
        arguments[name] = visit.input.text(name).into();
    }
    arguments
}

pub fn show(visit: &Visit) -> Result<Response> {
    let typed = json!({"military_code": visit.input.text("code")});
    let reply = visit.call::<LookupCrosswalk>(filtered(visit, typed))?;
    // One meaning may end in the month in which the next begins.
    let ends_then = |row: &&CrosswalkRow| {
        row.end.is_some_and(|end| end.to_string() == visit.input.text("as_of"))
    };
    let row = reply.results.iter().find(ends_then).or(reply.results.first()).cloned();
    let row = row.ok_or_else(|| Error::NotFound(wording::notes(&reply.notes).join(" ")))?;
    let mut inferred = reply.extra.inferred;
    inferred.retain(|inference| inference.of.contains(&row.military_title));
    render(&CodePage {
        visit,
        inferred,
        description: code_descriptions::of_row(&visit.context.release.db, &row)?,
        leads: leads::for_row(&visit.context, &row, LEADS)?,
        timeline: Timeline::of(visit, &row)?,
        row,
    })
}

/// The source of the rows that are not the organisation's own, each of which names its own.
pub fn official_source(codes: &LinkedCodes) -> Option<&Source> {
    codes.results.iter().map(|row| &row.source).find(|source| source.approval.is_none())
}
