//! National wages and employment projections from the Bureau of Labor Statistics.

mod outlook;
mod wages;

pub use outlook::{OUTLOOK, Outlook, outlook};
use regex::regex;
pub use wages::{WAGES, Wage, Wages, wages};

use crate::base::table::{Column, Row, Sheet};
use crate::{Error, Result};

/// BLS reports some occupations only as their broad group, whose code ends in 0.
const OWN_OR_BROAD_GROUP: &str =
    "WHERE soc_code IN (?1, substr(?1, 1, 6) || '0') ORDER BY soc_code DESC";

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

/// A number as BLS writes it. A cell with no digit is one of its marks for a missing value.
fn number(row: &Row, column: Column) -> Result<Option<f64>> {
    let number = regex!(r"^-?\$?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?%?$");
    let Some(cell) = row.value(column).filter(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    else {
        return Ok(None);
    };
    if !number.is_match(&cell) {
        return Err(row.bad_cell(column, "it should be a number such as 1,234.5"));
    }
    Ok(cell.replace(['$', ',', '%'], "").parse().ok())
}
