//! Writing a table that a spreadsheet will open.

use super::Sheet;
use crate::{Error, Result};

/// Without it, Excel takes UTF-8 for a Windows code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn write_csv<Cells: IntoIterator<Item: AsRef<str>>>(
    separator: u8,
    rows: impl IntoIterator<Item = Cells>,
) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for cells in rows {
        writer
            .write_record(cells.into_iter().map(|cell| inert(cell.as_ref())))
            .map_err(anyhow::Error::from)?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A spreadsheet would run a cell that starts like a formula.
fn inert(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

/// With the separator that the first sheet came with.
pub fn to_csv(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let separator = sheets.first().and_then(|sheet| sheet.separator).unwrap_or(b',');
    write_csv(separator, sheets.iter().flat_map(|sheet| &sheet.lines).map(|line| &line.cells))
}

/// Every cell is written as text, which keeps leading zeros and runs no formula.
pub fn to_workbook(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let write = || {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for sheet in sheets {
            let written = workbook.add_worksheet();
            if let Some(tab) = &sheet.tab {
                written.set_name(tab)?;
            }
            for line in &sheet.lines {
                written.write_row(line.number as u32 - 1, 0, &line.cells)?;
            }
            written.autofit();
        }
        workbook.save_to_buffer()
    };
    write().map_err(|cause| {
        Error::invalid(format!("the table doesn't fit a workbook ({cause}). Write it as CSV."))
    })
}
