//! The analysts' page: a query's rows, and a chart of them.

use askama::Template;
use axum::response::Response;
use serde_json::{Value, json};

use super::visit::{Visit, render};
use super::wording;
use crate::Result;
use crate::tools::explore::execute_query::ExecuteQuery;
use crate::tools::explore::generate_chart::GenerateChart;
use crate::tools::explore::read_schema::{Outline, ReadSchema};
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
    let rows = visit.call::<ExecuteQuery>(json!({"sql": sql}))?.extra;
    let chart = visit.input.optional::<ChartType>("chart_type")?.map(|chart_type| {
        let arguments = json!({"chart_type": chart_type, "title": visit.input.text("title"), "data_query": sql});
        visit.call::<GenerateChart>(arguments).map(|reply| reply.extra.spec)
    });
    page(visit, Some(rows), chart.transpose()?)
}

fn page(visit: &Visit, rows: Option<Rows>, chart: Option<Value>) -> Result<Response> {
    let tables = visit.call::<ReadSchema>(json!({}))?.extra.tables;
    render(&ExplorePage { visit, tables, rows, chart })
}
