//! A military code's page.

use askama::Template;
use axum::response::Response;
use serde_json::{Value, json};

use super::visit::{Visit, render, url_part};
use super::wording;
use crate::crosswalk::{CrosswalkRow, Inference};
use crate::matching::OccupationMatch;
use crate::records::Time;
use crate::reference::code_descriptions::{self, CodeDescription};
use crate::reply::{Reply, Source};
use crate::tools::lookup_crosswalk::LookupCrosswalk;
use crate::tools::{leads, list_military_codes};
use crate::{Error, Result};

pub const FILTERS: [&str; 4] = ["service", "personnel_category", "code_system", "as_of"];
pub const LEADS: usize = 6;
/// A few codes date from the age of sail, and would squeeze all others off the timeline.
const EARLIEST_DRAWN: u32 = 1960;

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

/// Every meaning of one code, on an axis of whole decades.
struct Timeline {
    rows: Vec<CrosswalkRow>,
    first_year: u32,
    this_year: u32,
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

impl Timeline {
    fn of(visit: &Visit, row: &CrosswalkRow) -> Result<Self> {
        let code_system = Some(row.code_system).filter(|system| !system.names_occupations());
        let arguments =
            json!({"military_code": row.military_code, "code_system": code_system, "limit": 100});
        let mut rows = visit.call::<LookupCrosswalk>(arguments)?.results;
        rows.retain(|other| other.military_code == row.military_code);
        if rows.is_empty() {
            rows.push(row.clone());
        }
        rows.sort_by_key(|other| (other.service != row.service, other.service, other.start));
        let this_year = Time::now().date()[..4].parse::<u32>().map_err(anyhow::Error::from)?;
        let earliest =
            rows.iter().map(|other| other.start.map_or(0, |start| start.year())).min().unwrap_or(0);
        let first_year = earliest.clamp(EARLIEST_DRAWN, this_year - 20) / 10 * 10;
        Ok(Self { rows, first_year, this_year })
    }

    /// In percent of the axis.
    fn place(&self, year: u32) -> f64 {
        let years = year.min(self.this_year).saturating_sub(self.first_year);
        100.0 * f64::from(years) / f64::from(self.this_year - self.first_year)
    }

    /// Where a row's bar starts, and its width.
    fn span(&self, row: &CrosswalkRow) -> (f64, f64) {
        let start = self.place(row.start.map_or(0, |start| start.year()));
        let end = self.place(row.end.map_or(self.this_year, |end| end.year()));
        (start.min(99.0), (end - start).max(1.0))
    }

    fn decades(&self) -> Vec<(u32, f64)> {
        (self.first_year..self.this_year - 4)
            .step_by(10)
            .map(|year| (year, self.place(year)))
            .collect()
    }
}

/// The source of the rows that are not the organisation's own, each of which names its own.
pub fn official_source(codes: &LinkedCodes) -> Option<&Source> {
    codes.results.iter().map(|row| &row.source).find(|source| source.approval.is_none())
}
