//! What a public source provides so that it can be imported.

use rusqlite::Connection;
use serde::Serialize;

use crate::Result;
use crate::base::table::{Sheet, Table};

pub struct Importer {
    /// Names the source in the manifest and in the `source` filter.
    pub id: &'static str,
    /// Names the source in results.
    pub name: &'static str,
    /// Creates the source's tables where they don't exist.
    pub schema: &'static str,
    pub recognises: fn(&Sheet) -> bool,
    /// Replaces the source's rows with those of all the sheets that it recognised, and returns their version.
    pub import: fn(&Connection, &[Sheet], &mut Report) -> Result<String>,
}

/// What an import read and what it left.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub read: Vec<Read>,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct Read {
    pub file: String,
    pub content: String,
    pub rows: usize,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

impl Report {
    pub fn read(&mut self, sheet: &Sheet, content: &str, rows: usize) {
        self.read.push(Read { file: sheet.origin(), content: content.into(), rows });
    }

    /// Loads the table under `headers` in each sheet that has one. A table with no rows is an error.
    pub fn read_each(
        &mut self,
        sheets: &[Sheet],
        headers: &[&str],
        content: &str,
        mut load: impl FnMut(&Table) -> Result<usize>,
    ) -> Result<()> {
        for table in sheets.iter().filter_map(|sheet| sheet.table(headers)) {
            match load(&table)? {
                0 => return Err(table.sheet().error(table.header(), "no rows follow the header")),
                rows => self.read(table.sheet(), content, rows),
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, file: impl Into<String>, reason: impl Into<String>) {
        self.skipped.push(Skipped { file: file.into(), reason: reason.into() });
    }
}
