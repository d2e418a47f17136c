//! The worksheet for a spreadsheet: a line for each quote, or one for a task that has none.

use serde::Serialize;

use super::Worksheet;
use crate::Result;
use crate::base::table::write_csv;
use crate::casework::cases::Quote;

const HEADERS: [&str; 19] = [
    "onet_code",
    "occupation",
    "task_id",
    "requirement",
    "requirement_layer",
    "requirement_source",
    "requirement_version",
    "status",
    "next_step",
    "evidence",
    "evidence_layer",
    "evidence_source",
    "evidence_version",
    "page",
    "basis",
    "notes",
    "read_by_ocr",
    "requirement_kind",
    "posting_line",
];

impl Worksheet {
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut lines = vec![HEADERS.map(String::from).to_vec()];
        for row in &self.rows {
            let notes = row.note.into_iter().chain(self.notes.iter().map(String::as_str));
            let notes = notes.collect::<Vec<_>>().join(" ");
            let required = &row.requirement;
            let task = [
                self.job.occupation().map_or("", |occupation| occupation.onet_code.as_str()),
                self.job.title(),
                &number(required.task_id),
                &required.text,
                &tag(required.layer)?,
                &required.source.name,
                &required.source.version,
                row.status.label(),
                &row.remark(),
            ]
            .map(String::from);
            let mut quotes = row.evidence.iter().map(quote_cells).collect::<Result<Vec<_>>>()?;
            if quotes.is_empty() {
                quotes.push(Default::default());
            }
            for (place, quote) in quotes.into_iter().enumerate() {
                let ocr = row.evidence.get(place).map(|quote| quote.ocr.to_string());
                let last = [
                    notes.clone(),
                    ocr.unwrap_or_default(),
                    required.kind.to_string(),
                    number(required.line),
                ];
                lines.push(task.iter().chain(&quote).chain(&last).cloned().collect());
            }
        }
        write_csv(b',', lines)
    }
}

fn quote_cells(quote: &Quote) -> Result<[String; 6]> {
    Ok([
        quote.text.clone(),
        tag(quote.layer)?,
        quote.source.name.to_string(),
        quote.source.version.to_string(),
        number(quote.page),
        quote.basis.to_string(),
    ])
}

fn number(number: Option<u32>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// A layer's name, as in JSON.
fn tag(layer: impl Serialize) -> Result<String> {
    Ok(serde_json::from_value(serde_json::to_value(layer)?)?)
}
