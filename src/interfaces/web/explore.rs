//! The analysts' page: a query's rows, and a chart of them.

use askama::Template;
use axum::response::Response;
use serde_json::Value;

use super::visit::{Visit, render};
use super::wording;
use crate::Result;
use crate::tools::explore::execute_query::{self, ExecuteQuery};
use crate::tools::explore::generate_chart::{self, GenerateChart};
use crate::tools::explore::read_schema::{self, Outline, ReadSchema};
use crate::tools::queries::{ChartType, Rows};

const EXAMPLE: &str = "SELECT job_zone, count(*) AS occupations\nFROM job_zones GROUP BY job_zone";

#[derive(Template)]
#[template(path = "explore.html")]
struct ExplorePage<'a> {
    visit: &'a Visit,
    tables: Vec<Outline>,
    rows: Option<Rows>,
    /// A Vega-Lite specification, which the page's script draws.
    chart: Option<Value>,
}

pub fn show(visit: &Visit) -> Result<Response> {
    page(visit, None, None)
}

pub fn run(visit: &Visit) -> Result<Response> {
    let sql = visit.input.text("sql");
    let rows = visit
        .call::<ExecuteQuery>(execute_query::Arguments { sql: sql.into(), limit: None })?
        .extra;
    let chart = visit.input.optional::<ChartType>("chart_type")?.map(|chart_type| {
        let title = Some(visit.input.text("title").into());
        let arguments = generate_chart::Arguments { chart_type, title, data_query: sql.into() };
        visit.call::<GenerateChart>(arguments).map(|reply| reply.extra.spec)
    });
    page(visit, Some(rows), chart.transpose()?)
}

fn page(visit: &Visit, rows: Option<Rows>, chart: Option<Value>) -> Result<Response> {
    let tables =
        visit.call::<ReadSchema>(read_schema::Arguments { schema_name: None })?.extra.tables;
    render(&ExplorePage { visit, tables, rows, chart })
}
