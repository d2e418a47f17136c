//! Importing an O*NET release, in any of its editions and layouts.

mod tables;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use rusqlite::Connection;

use self::tables::{LAYOUTS, Layout};
use crate::importer::{Importer, Report};
use crate::table::Sheet;
use crate::{Error, Result};

pub const IMPORTER: Importer = Importer {
    id: "onet",
    name: "O*NET Database",
    schema: include_str!("schema.sql"),
    recognises: |sheet| {
        stated_version(sheet).is_some() || LAYOUTS.iter().any(|layout| layout.fits(sheet))
    },
    import,
};

fn import(db: &Connection, sheets: &[Sheet], report: &mut Report) -> Result<String> {
    let version = version(sheets)?;
    let layout_of = |sheet: &Sheet| {
        LAYOUTS.iter().find(|layout| layout.fits(sheet)).map(|layout| layout.content)
    };
    let contents: Vec<_> = sheets.iter().map(layout_of).collect();
    for layout in LAYOUTS {
        db.execute(&format!("DELETE FROM {}", layout.table), [])?;
    }
    for layout in LAYOUTS {
        let mut found = sheets
            .iter()
            .zip(&contents)
            .filter(|(_, content)| **content == Some(layout.content))
            .peekable();
        if layout.required && found.peek().is_none() {
            return Err(Error::invalid(format!(
                "{} is part of an O*NET release, but the table of {} is not among the files. Import the release's whole folder or zip.",
                sheets[0].file, layout.content
            )));
        }
        found.try_for_each(|(sheet, _)| load(db, layout, sheet, report))?;
    }
    Ok(version)
}

fn load(db: &Connection, layout: &Layout, sheet: &Sheet, report: &mut Report) -> Result<()> {
    let table = sheet.table(layout.headers).expect("the layout fits the sheet");
    let rows = (layout.load)(db, &table)?;
    if rows == 0 && layout.required {
        return Err(sheet.error(table.header(), format!("no {} follow the header", layout.content)));
    }
    report.read(sheet, &format!("O*NET {}", layout.content), rows);
    Ok(())
}

/// The version in the release's `Read Me`, else in the publisher's folder name.
fn version(sheets: &[Sheet]) -> Result<String> {
    static FOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)db_(\d+)_(\d+)").expect("valid"));
    let folders: BTreeSet<&Path> =
        sheets.iter().filter_map(|sheet| Path::new(&sheet.file).parent()).collect();
    let occupations: Vec<&str> = sheets
        .iter()
        .filter(|sheet| LAYOUTS[0].fits(sheet))
        .map(|sheet| sheet.file.as_str())
        .collect();
    let named = folders.iter().filter_map(|folder| {
        FOLDER
            .captures_iter(folder.to_str()?)
            .last()
            .map(|found| format!("{}.{}", &found[1], &found[2]))
    });
    let stated: BTreeSet<String> = sheets.iter().filter_map(stated_version).collect();
    let versions = if stated.is_empty() { named.collect() } else { stated };
    if occupations.len() > 1 || versions.len() > 1 {
        let places: Vec<String> = if occupations.len() > 1 {
            occupations.into_iter().map(String::from).collect()
        } else {
            versions.into_iter().collect()
        };
        return Err(Error::invalid(format!(
            "the files hold more than one O*NET release ({}). Import one of them.",
            places.join(", ")
        )));
    }
    Ok(versions.into_iter().next().unwrap_or_else(|| "unknown version".into()))
}

fn stated_version(sheet: &Sheet) -> Option<String> {
    let heading = sheet.lines.first()?.cells.get(0)?.trim();
    let version = heading.strip_prefix("O*NET ")?.strip_suffix(" Database")?;
    let is_table = LAYOUTS.iter().any(|layout| layout.fits(sheet));
    (!is_table).then(|| version.into())
}
