//! The table from O*NET's 2010 codes to today's.

use rusqlite::Connection;

use crate::Result;
use crate::base::database::Database;
use crate::base::importer::{Importer, Report};
use crate::base::onet_code::OnetCode;
use crate::base::table::Sheet;

const HEADERS: [&str; 2] = ["O*NET-SOC 2010 Code", "O*NET-SOC 2019 Code"];

pub const IMPORTER: Importer = Importer {
    id: "onet_2010_codes",
    name: "O*NET-SOC 2010 to 2019 crosswalk",
    schema: include_str!("renumbering.sql"),
    recognises: |sheet| sheet.table(&HEADERS).is_some(),
    import,
};

fn import(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    db.execute("DELETE FROM renumbered_occupations", [])?;
    report.read_each(sheets, &HEADERS, "old and new O*NET codes", |table| {
        let ([old, new], title) = (table.columns(HEADERS)?, table.optional("O*NET-SOC 2010 Title"));
        table.insert_rows(
            db,
            "INSERT OR IGNORE INTO renumbered_occupations VALUES (?, ?, ?)",
            |row| Ok((row.parse::<OnetCode>(old)?, row.value(title), row.parse::<OnetCode>(new)?)),
        )
    })?;
    Ok("2019".into())
}

/// Today's codes for one of 2010.
pub fn current_codes(db: &Database, old: &OnetCode) -> Result<Vec<OnetCode>> {
    db.rows("SELECT onet_code FROM renumbered_occupations WHERE old_code = ?", [old], |row| {
        row.get(0)
    })
}
