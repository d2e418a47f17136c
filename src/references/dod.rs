//! The DoD Occupational Database reports: each service's descriptions of its codes.

use std::collections::{BTreeSet, HashMap};

use regex::regex;
use rusqlite::Connection;

use crate::Result;
use crate::base::database::Database;
use crate::base::importer::{Importer, Report};
use crate::base::onet_code::OnetCode;
use crate::base::sql::Sql;
use crate::base::table::{Sheet, Table};
use crate::base::text;
use crate::crosswalk::{PersonnelCategory, Service};

const HEADERS: [&str; 5] = [
    "Service",
    "Personnel Category",
    "Service Occupation Code",
    "Service Title",
    "Service Code Description",
];

pub const IMPORTER: Importer = Importer {
    id: "dod",
    name: "DoD Occupational Database",
    schema: include_str!("dod.sql"),
    recognises: |sheet| sheet.table(&HEADERS).is_some(),
    import,
};

/// What a service said of one of its codes.
#[derive(Debug, Clone)]
pub struct DutyDescription {
    pub service: Service,
    pub personnel_category: PersonnelCategory,
    pub military_code: String,
    pub military_title: String,
    /// As the report names it: MOS, AFSC, NEC, RATING...
    pub code_type: Option<String>,
    /// Whether the code was in use on the report's date.
    pub active: bool,
    /// The occupations that the report links it to, in the codes of 2010.
    pub onet_2010_codes: Vec<OnetCode>,
    pub text: String,
}

const SELECT: &str = "SELECT service, personnel_category, military_code, military_title, code_type,
        active, onet_2010_1, onet_2010_2, text
    FROM duty_descriptions JOIN duty_texts USING (text_id)";
const ORDER: &str =
    "ORDER BY active DESC, service, military_code, personnel_category, military_title";

/// Every code that has a description, those in use first.
pub fn all(db: &Database) -> Result<Vec<DutyDescription>> {
    db.rows(&format!("{SELECT} {ORDER}"), [], read_description)
}

/// The descriptions of every job that has had this code.
pub fn of_code(db: &Database, military_code: &str) -> Result<Vec<DutyDescription>> {
    db.rows(&format!("{SELECT} WHERE military_code = ? {ORDER}"), [military_code], read_description)
}

fn read_description(row: &rusqlite::Row) -> rusqlite::Result<DutyDescription> {
    let links: [Option<OnetCode>; 2] = [row.get(6)?, row.get(7)?];
    Ok(DutyDescription {
        service: row.get(0)?,
        personnel_category: row.get(1)?,
        military_code: row.get(2)?,
        military_title: row.get(3)?,
        code_type: row.get(4)?,
        active: row.get(5)?,
        onet_2010_codes: links.into_iter().flatten().collect(),
        text: row.get(8)?,
    })
}

/// Each service has a report of its own, so an import replaces only the services that it holds.
fn import(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    let stored = db.rows("SELECT text, text_id FROM duty_texts", [], |row| row.try_into())?;
    let mut text_ids: HashMap<String, i64> = HashMap::from_iter(stored);
    let mut replaced = BTreeSet::new();
    report.read_each(sheets, &HEADERS, "DoD duty descriptions", |table| {
        let [service, category, code, title, description] = table.columns(HEADERS)?;
        let [code_type, status, first_link, second_link] =
            ["Service Code Type", "Code Status", "O*Net1", "O*Net2"]
                .map(|name| table.optional(name));
        let as_of = report_month(table);
        table.insert_rows(
            db,
            "INSERT INTO duty_descriptions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            |row| {
                let service: Service = row.parse(service)?;
                if replaced.insert(service) {
                    db.execute("DELETE FROM duty_descriptions WHERE service = ?", [service])?;
                }
                let text = row.value(description).filter(|text| !is_placeholder(text));
                Ok((
                    service,
                    row.parse::<PersonnelCategory>(category)?,
                    row.required(code)?,
                    row.value(title).unwrap_or_default(),
                    row.value(code_type),
                    !row.value(status)
                        .is_some_and(|status| status.eq_ignore_ascii_case("obsolete")),
                    row.parse_optional::<OnetCode>(first_link)?,
                    row.parse_optional::<OnetCode>(second_link)?,
                    as_of.as_str(),
                    text.map(|text| text_id(db, &mut text_ids, &text)).transpose()?,
                ))
            },
        )
    })?;
    let delete_unused = "DELETE FROM duty_texts
        WHERE text_id NOT IN (SELECT text_id FROM duty_descriptions WHERE text_id NOT NULL)";
    db.execute(delete_unused, [])?;
    let months = "SELECT group_concat(as_of, ', ')
        FROM (SELECT DISTINCT as_of FROM duty_descriptions ORDER BY 1)";
    Ok(db.query_row(months, [], |row| row.get(0))?)
}

fn text_id(db: &Connection, known: &mut HashMap<String, i64>, text: &str) -> Result<i64> {
    if let Some(&id) = known.get(text) {
        return Ok(id);
    }
    let id = db.prepare_cached("INSERT INTO duty_texts (text) VALUES (?)")?.insert([text])?;
    known.insert(text.into(), id);
    Ok(id)
}

/// "No description available", in any of its spellings.
fn is_placeholder(text: &str) -> bool {
    let squashed = if text.len() < 60 { text::squash(text) } else { String::new() };
    squashed.starts_with("no") && squashed.ends_with("available")
}

/// The month of the line "Data as of", written as ISO or as in the United States.
fn report_month(table: &Table) -> String {
    let date = regex!(r"(\d{4})[-/](\d\d?)|\b(1[0-2]|0?[1-9])/\d\d?/(\d{4})");
    let line = table
        .preamble()
        .iter()
        .map(|line| line.cells.as_slice())
        .find(|line| text::squash(line).starts_with("dataasof"));
    let month = line.and_then(|line| date.captures(line)).and_then(|date| {
        let (year, month) = (date.get(1).or(date.get(4))?, date.get(2).or(date.get(3))?);
        Some(format!("{}-{:0>2}", year.as_str(), month.as_str()))
    });
    month.unwrap_or_else(|| "undated".into())
}
