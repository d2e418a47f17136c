//! Someone's table of codes, written out again with each row's mappings beside it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::{CodeFilter, CrosswalkRow, Lookup};
use crate::base::progress::Progress;
use crate::base::table::{Column, Line, Sheet, Table};
use crate::base::text;
use crate::{Error, Result};

const CODE_HEADERS: &str = "military_code|military occupation code|mos|pmos|primary mos|mos code|\
    mos/afsc|mos/afsc/rating|moc|afsc|rating|nec|code|primary specialty|specialty";
const ADDED_HEADERS: [&str; 7] = [
    "outcome",
    "read_as",
    "military_jobs",
    "onet_codes",
    "civilian_titles",
    "layer_and_source",
    "lookup_notes",
];
const MAX_CODE_CHARS: usize = 2_000;

pub struct Mapper<'a> {
    /// The header of the codes, where it is none of the usual ones.
    pub column: Option<&'a str>,
    /// For rows that give no service, category or date of their own.
    pub defaults: CodeFilter,
    pub look_up: &'a dyn Fn(&str, &CodeFilter) -> Result<Lookup>,
    pub progress: &'a dyn Progress,
}

impl Mapper<'_> {
    /// Adds the columns to each sheet that has codes, and returns how many rows had each outcome.
    pub fn add_mappings(&self, sheets: &mut [Sheet]) -> Result<BTreeMap<String, usize>> {
        let (mut outcomes, headers) = (BTreeMap::new(), self.column.unwrap_or(CODE_HEADERS));
        self.progress
            .begin("Looking up codes", sheets.iter().map(|sheet| sheet.lines.len() as u64).sum());
        for sheet in sheets.iter_mut() {
            self.head_bare_list(sheet)?;
            let Some(table) = sheet.table(&[headers]) else { continue };
            let (code, header) = (table.column(headers)?, table.header());
            let width = sheet.lines.iter().map(|line| line.cells.len()).max().unwrap_or_default();
            let mut added = BTreeMap::from([(header.number, ADDED_HEADERS.map(String::from))]);
            for row in table.rows() {
                let row = row?;
                let cells = match row.value(code) {
                    None => unanswered("no_code", String::new()),
                    Some(typed) => match self.answer(&typed, &table, row.line) {
                        Ok(lookup) => cells_of(&lookup),
                        Err(Error::Invalid(cause)) => unanswered("invalid", cause),
                        Err(fault) => return Err(fault),
                    },
                };
                *outcomes.entry(cells[0].clone()).or_default() += 1;
                added.insert(row.line.number, cells);
                self.progress.advance(1);
            }
            for line in &mut sheet.lines {
                if let Some(cells) = added.remove(&line.number) {
                    line.cells.extend(vec![""; width - line.cells.len()]);
                    line.cells.extend(cells);
                }
            }
        }
        if outcomes.is_empty() {
            let wanted = self.column.unwrap_or("military_code, MOS, AFSC, rating or code");
            return Err(Error::invalid(format!(
                "no codes were found under a header {wanted}. Name their column with --column."
            )));
        }
        Ok(outcomes)
    }

    /// Gives a header to a lone column of codes that has none.
    fn head_bare_list(&self, sheet: &mut Sheet) -> Result<()> {
        let Some(first) = sheet.lines.first() else { return Ok(()) };
        let is_bare = self.column.is_none()
            && sheet.lines.iter().all(|line| line.cells.len() == 1)
            && sheet.table(&[CODE_HEADERS]).is_none();
        let typed = text::shorten(&first.cells[0], 100);
        if is_bare && !(self.look_up)(&typed, &CodeFilter::default())?.rows.is_empty() {
            sheet.lines.iter_mut().for_each(|line| line.number += 1);
            sheet.lines.insert(0, Line { number: 1, cells: vec!["military_code"].into() });
        }
        Ok(())
    }

    fn answer(&self, typed: &str, table: &Table, line: &Line) -> Result<Lookup> {
        if typed.chars().count() > MAX_CODE_CHARS {
            return Err(Error::invalid(format!(
                "A code may hold at most {MAX_CODE_CHARS} characters."
            )));
        }
        let filter = CodeFilter {
            service: cell(table, line, "service|branch|branch of service|service branch")?
                .or(self.defaults.service),
            personnel_category: cell(table, line, "personnel_category|category")?
                .or(self.defaults.personnel_category),
            code_system: cell(table, line, "code_system")?.or(self.defaults.code_system),
            as_of: cell(table, line, "as_of|as of date|year|service year")?.or(self.defaults.as_of),
        };
        (self.look_up)(typed, &filter)
    }
}

/// The message names no file or row, since it is written into that very row.
fn cell<T: FromStr<Err: Display>>(table: &Table, line: &Line, headers: &str) -> Result<Option<T>> {
    let Some(Column(place)) = table.optional(headers) else { return Ok(None) };
    let value = line
        .cells
        .get(place)
        .map(|value| value.trim().trim_end_matches(".0"))
        .filter(|value| !matches!(text::squash(value).as_str(), "" | "na" | "unknown"));
    let refusal =
        |cause| Error::invalid(format!("{}: {cause}.", table.header().cells[place].trim()));
    value.map(|value| value.parse().map_err(refusal)).transpose()
}

/// Where a code may be either of two jobs, no occupation is filled in: a wrong one is worse than none.
fn cells_of(lookup: &Lookup) -> [String; 7] {
    let rows = lookup.deciding_rows();
    let settled_rows = if lookup.is_settled() { rows } else { &[] };
    let linked = || settled_rows.iter().flat_map(|row| &row.occupations);
    [
        lookup.outcome().to_string(),
        distinct(rows.iter().map(|row| row.read_as.clone())),
        distinct(rows.iter().map(CrosswalkRow::describe)),
        distinct(linked().map(|linked| linked.onet_code.to_string())),
        distinct(linked().map(|linked| linked.civilian_title.clone())),
        distinct(
            rows.iter().map(|row| format!("crosswalk: {} {}", row.source.name, row.source.version)),
        ),
        lookup.notes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
    ]
}

fn unanswered(outcome: &str, note: String) -> [String; 7] {
    let mut cells: [String; 7] = Default::default();
    (cells[0], cells[6]) = (outcome.into(), note);
    cells
}

fn distinct(values: impl Iterator<Item = String>) -> String {
    let mut kept = Vec::new();
    for value in values {
        if !kept.contains(&value) {
            kept.push(value);
        }
    }
    kept.join("; ")
}
