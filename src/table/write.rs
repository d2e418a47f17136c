//! Writing a table that a spreadsheet will open.

use crate::Result;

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
