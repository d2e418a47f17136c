//! National wages and employment projections from the Bureau of Labor Statistics.

use std::sync::LazyLock;

use regex::Regex;
use rusqlite::Connection;
use rusqlite::types::{Value, ValueRef};
use schemars::JsonSchema;
use serde::Serialize;

use crate::database::Database;
use crate::importer::{Importer, Report};
use crate::onet_code::OnetCode;
use crate::reply::Source;
use crate::table::{Column, Row, Sheet};
use crate::{Error, Result};

const WAGE_HEADERS: [&str; 5] = ["OCC_CODE", "OCC_TITLE", "A_PCT10", "A_MEDIAN", "A_PCT90"];
/// The projections' headers hold years, which `…` stands for. Only Table 1.2 has them all.
const OUTLOOK_HEADERS: [&str; 7] = [
    "… National Employment Matrix code",
    "… National Employment Matrix title",
    "Occupation type",
    "Employment, …",
    "Employment change, percent, …",
    "Occupational openings, … annual average",
    "Typical education needed for entry",
];

pub const WAGES: Importer = Importer {
    id: "bls_wages",
    name: "BLS Occupational Employment and Wage Statistics",
    schema: include_str!("wages.sql"),
    recognises: |sheet| sheet.table(&WAGE_HEADERS).is_some(),
    import: import_wages,
};

pub const OUTLOOK: Importer = Importer {
    id: "bls_outlook",
    name: "BLS Employment Projections",
    schema: include_str!("outlook.sql"),
    recognises: |sheet| sheet.table(&OUTLOOK_HEADERS).is_some(),
    import: import_outlook,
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

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Outlook {
    pub source: Source,
    /// The group that the figures cover, which may be wider than the occupation.
    pub soc_code: String,
    pub soc_title: String,
    pub jobs: Option<i64>,
    /// Over the years that the source's version names.
    pub growth_percent: Option<f64>,
    pub yearly_openings: Option<i64>,
    pub entry_education: Option<String>,
}

/// BLS reports some occupations only as their broad group, whose code ends in 0.
const OWN_OR_BROAD_GROUP: &str =
    "WHERE soc_code IN (?1, substr(?1, 1, 6) || '0') ORDER BY soc_code DESC";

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

pub fn outlook(db: &Database, code: &OnetCode) -> Result<Option<Outlook>> {
    let Some(source) = db.source(&OUTLOOK) else { return Ok(None) };
    db.row(&format!("SELECT * FROM outlook {OWN_OR_BROAD_GROUP}"), [code.soc()], |row| {
        let (soc_code, soc_title, jobs, growth_percent, yearly_openings, entry_education) =
            row.try_into()?;
        Ok(Outlook {
            source: source.clone(),
            soc_code,
            soc_title,
            jobs,
            growth_percent,
            yearly_openings,
            entry_education,
        })
    })
}

fn import_wages(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    static SURVEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(?:_M|oesm)(?:20)?(\d\d)").expect("valid"));
    db.execute("DELETE FROM wages", [])?;
    report.read_each(only_one(sheets)?, &WAGE_HEADERS, "BLS national wages", |table| {
        let [code, title, low, median, high] = table.columns(WAGE_HEADERS)?;
        let scopes = [("AREA", 99.0), ("NAICS", 0.0)]
            .map(|(name, national)| (table.optional(name), national));
        table.insert_rows(db, "INSERT OR REPLACE INTO wages VALUES (?, ?, ?, ?, ?)", |row| {
            for (column, national) in scopes {
                if let Some(column) =
                    column.filter(|&column| number(row, column).ok().flatten() != Some(national))
                {
                    return Err(row.bad_cell(
                        column,
                        "only the national file, across all industries, can be imported",
                    ));
                }
            }
            Ok((
                row.required(code)?,
                row.required(title)?,
                wage(row, low)?,
                wage(row, median)?,
                wage(row, high)?,
            ))
        })
    })?;
    Ok(SURVEY
        .captures(&sheets[0].origin())
        .map_or_else(|| "undated".into(), |year| format!("May 20{}", &year[1])))
}

fn import_outlook(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    db.execute("DELETE FROM outlook", [])?;
    let mut years = String::new();
    report.read_each(
        only_one(sheets)?,
        &OUTLOOK_HEADERS,
        "BLS employment projections",
        |table| {
            let [code, title, kind, jobs, growth, openings, education] =
                table.columns(OUTLOOK_HEADERS)?;
            years = table.header().cells[growth.0]
                .trim_start_matches(|c: char| !c.is_ascii_digit())
                .trim()
                .replace('–', "-");
            let mut insert =
                db.prepare("INSERT OR REPLACE INTO outlook VALUES (?, ?, ?, ?, ?, ?)")?;
            table.for_each_row(|row| {
                // The other rows are totals and footnotes.
                if row.value(kind).is_some_and(|kind| kind.eq_ignore_ascii_case("line item")) {
                    let thousands = |column| {
                        number(row, column)
                            .map(|count| count.map(|count| (count * 1000.0).round() as i64))
                    };
                    let title = row.required(title)?;
                    let title = title.split('[').next();
                    insert.execute((
                        row.required(code)?,
                        title,
                        thousands(jobs)?,
                        number(row, growth)?,
                        thousands(openings)?,
                        row.value(education),
                    ))?;
                }
                Ok(())
            })
        },
    )?;
    Ok(years)
}

fn only_one(sheets: &[Sheet]) -> Result<&[Sheet]> {
    match sheets {
        [first, second, ..] => Err(Error::invalid(format!(
            "{} and {} hold the same BLS table. Import one of them.",
            first.origin(),
            second.origin()
        ))),
        _ => Ok(sheets),
    }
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

/// A number as BLS writes it. A cell with no digit is one of its marks for a missing value.
fn number(row: &Row, column: Column) -> Result<Option<f64>> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^-?\$?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?%?$").expect("valid"));
    let Some(cell) = row.value(column).filter(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    else {
        return Ok(None);
    };
    if !NUMBER.is_match(&cell) {
        return Err(row.bad_cell(column, "it should be a number such as 1,234.5"));
    }
    Ok(cell.replace(['$', ',', '%'], "").parse().ok())
}
