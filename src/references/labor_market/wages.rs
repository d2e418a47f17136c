//! What an occupation pays, nationally.

use regex::regex;
use rusqlite::Connection;
use rusqlite::types::{Value, ValueRef};
use schemars::JsonSchema;
use serde::Serialize;

use super::{OWN_OR_BROAD_GROUP, number, only_one};
use crate::Result;
use crate::base::database::Database;
use crate::base::importer::{Importer, Report};
use crate::base::onet_code::OnetCode;
use crate::base::reply::Source;
use crate::base::table::{Column, Row, Sheet, Table};

const HEADERS: [&str; 5] = ["OCC_CODE", "OCC_TITLE", "A_PCT10", "A_MEDIAN", "A_PCT90"];
/// The columns that tell BLS's files apart, with their values in the national one.
const NATIONAL: [(&str, f64); 2] = [("AREA", 99.0), ("NAICS", 0.0)];

pub const WAGES: Importer = Importer {
    id: "bls_wages",
    name: "BLS Occupational Employment and Wage Statistics",
    schema: include_str!("wages.sql"),
    recognises: |sheet| sheet.table(&HEADERS).is_some(),
    import,
};

/// A yearly wage, or why BLS gives no number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wage {
    Suppressed,
    /// Above the highest wage that BLS reports.
    TopCoded,
    #[serde(untagged)]
    Dollars(i64),
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Wages {
    pub source: Source,
    /// The group that the figures cover, which may be wider than the occupation.
    pub soc_code: String,
    pub soc_title: String,
    pub percentile_10: Wage,
    pub median: Wage,
    pub percentile_90: Wage,
}

pub fn wages(db: &Database, code: &OnetCode) -> Result<Option<Wages>> {
    let Some(source) = db.source(&WAGES) else { return Ok(None) };
    db.row(&format!("SELECT * FROM wages {OWN_OR_BROAD_GROUP}"), [code.soc()], |row| {
        let [percentile_10, median, percentile_90] =
            [2, 3, 4].map(|column| match row.get_ref_unwrap(column) {
                ValueRef::Integer(dollars) => Wage::Dollars(dollars),
                ValueRef::Text(b"top_coded") => Wage::TopCoded,
                _ => Wage::Suppressed,
            });
        Ok(Wages {
            source: source.clone(),
            soc_code: row.get(0)?,
            soc_title: row.get(1)?,
            percentile_10,
            median,
            percentile_90,
        })
    })
}

fn import(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    let survey = regex!(r"(?i)(?:_M|oesm)(?:20)?(\d\d)");
    db.execute("DELETE FROM wages", [])?;
    report.read_each(only_one(sheets)?, &HEADERS, "BLS national wages", |table| load(db, table))?;
    Ok(survey
        .captures(&sheets[0].origin())
        .map_or_else(|| "undated".into(), |year| format!("May 20{}", &year[1])))
}

fn load(db: &Connection, table: &Table) -> Result<usize> {
    let [code, title, low, median, high] = table.columns(HEADERS)?;
    let scopes = NATIONAL.map(|(name, national)| (table.optional(name), national));
    table.insert_rows(db, "INSERT OR REPLACE INTO wages VALUES (?, ?, ?, ?, ?)", |row| {
        for (column, national) in scopes {
            if let Some(column) = column
                && !number(row, column).is_ok_and(|value| value == Some(national))
            {
                let cause = "only the national file, across all industries, can be imported";
                return Err(row.bad_cell(column, cause));
            }
        }
        let (code, title) = (row.required(code)?, row.required(title)?);
        Ok((code, title, wage(row, low)?, wage(row, median)?, wage(row, high)?))
    })
}

fn wage(row: &Row, column: Column) -> Result<Value> {
    if row.value(column).is_some_and(|cell| cell.starts_with(['#', '>', '≥'])) {
        return Ok(Value::Text("top_coded".into()));
    }
    Ok(number(row, column)?.map_or_else(
        || Value::Text("suppressed".into()),
        |dollars| Value::Integer(dollars.round() as i64),
    ))
}
