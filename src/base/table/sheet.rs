//! The lines of a workbook's sheet or a delimited text file, cell by cell.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Reader, Sheets, XlsxError};
use csv::StringRecord;

use crate::base::text;
use crate::{Error, Result};

/// In rising order of preference, where two fit equally well.
const SEPARATORS: [u8; 4] = [b'|', b';', b',', b'\t'];
const SAMPLED_LINES: usize = 100;

pub struct Sheet {
    /// The file, as the user would name it.
    pub file: String,
    /// The sheet's name, in a workbook that has several.
    pub tab: Option<String>,
    /// `None` in a workbook.
    pub separator: Option<u8>,
    /// The lines that hold anything.
    pub lines: Vec<Line>,
    pub(super) ends_with_break: bool,
}

pub struct Line {
    /// Counted from 1, as an editor or spreadsheet shows it.
    pub number: usize,
    pub cells: StringRecord,
}

/// Whether the bytes begin as an Excel or OpenDocument workbook does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

impl Sheet {
    /// Every sheet of a file. A text file is one sheet.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        if is_workbook(bytes) {
            return read_workbook(file, bytes).map_err(|cause| {
                Error::invalid(format!("{file}: it is not a readable workbook ({cause})"))
            });
        }
        Ok(vec![read_text(file, &text::decode(bytes))])
    }

    /// The file, and the sheet where there are several.
    pub fn origin(&self) -> String {
        self.tab.as_ref().map_or_else(|| self.file.clone(), |tab| format!("{} [{tab}]", self.file))
    }

    pub fn error(&self, line: &Line, cause: impl Display) -> Error {
        Error::invalid(format!("{}, row {}: {cause}", self.origin(), line.number))
    }
}

impl Line {
    fn holds_anything(&self) -> bool {
        !self.cells.as_slice().trim().is_empty()
    }
}

fn read_workbook(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let tabs = workbook.sheet_names();
    let read = |tab: &String| {
        let lines = lines_of(filled_cells(&mut workbook, tab)?);
        let tab = (tabs.len() > 1).then(|| tab.clone());
        Ok(Sheet { file: file.into(), tab, separator: None, ends_with_break: true, lines })
    };
    tabs.iter().map(read).collect()
}

/// A row, a column and what stands there.
type Cell = (usize, usize, String);

fn filled_cells(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    tab: &str,
) -> Result<Vec<Cell>, calamine::Error> {
    let Sheets::Xlsx(workbook) = workbook else {
        let range = workbook.worksheet_range(tab)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        let cells = range.used_cells();
        return Ok(cells.map(|(row, column, cell)| (top + row, column, cell_text(cell))).collect());
    };
    // A range holds the empty cells too, which are millions where one stray cell stands at the foot of a sheet.
    let mut reader = match workbook.worksheet_cells_reader(tab) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader?,
    };
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell()? {
        let ((row, column), text) =
            (cell.get_position(), cell_text(&cell.get_value().clone().into()));
        if !text.is_empty() {
            cells.push((row as usize, column as usize, text));
        }
    }
    Ok(cells)
}

/// Each line runs from the sheet's first filled column to its own last.
fn lines_of(mut cells: Vec<Cell>) -> Vec<Line> {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let left = cells.iter().map(|&(_, column, _)| column).min().unwrap_or(0);
    let line = |filled: &[Cell]| {
        let mut cells = StringRecord::new();
        for (_, column, text) in filled {
            cells.extend((cells.len()..column - left).map(|_| ""));
            cells.push_field(text);
        }
        Line { number: filled[0].0 + 1, cells }
    };
    cells.chunk_by(|a, b| a.0 == b.0).map(line).filter(Line::holds_anything).collect()
}

fn cell_text(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

fn read_text(file: &str, text: &str) -> Sheet {
    // The reader counts lines by their line feeds, which Excel for the Mac once left out.
    let text =
        &*if text.contains('\n') { Cow::from(text) } else { text.replace('\r', "\n").into() };
    let scores = SEPARATORS.map(|separator| (evenness(text, separator), separator));
    let best = scores.into_iter().filter(|(score, _)| *score > 0).max_by_key(|(score, _)| *score);
    let separator = best.map_or(b',', |(_, separator)| separator);
    Sheet {
        file: file.into(),
        tab: None,
        separator: Some(separator),
        ends_with_break: text.ends_with('\n'),
        lines: split(text, separator).collect(),
    }
}

/// How many of the first lines the separator cuts into the same number of cells.
fn evenness(text: &str, separator: u8) -> usize {
    let widths: Vec<usize> = split(text, separator)
        .take(SAMPLED_LINES)
        .map(|line| line.cells.len())
        .filter(|&width| width > 1)
        .collect();
    widths
        .iter()
        .map(|width| widths.iter().filter(|other| *other == width).count())
        .max()
        .unwrap_or(0)
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Valid text read from memory, with any number of cells allowed, can't fail to parse.
    let lines = reader.into_records().flatten().map(|cells| {
        let start = cells.position().expect("records that were read have one");
        // The reader places a record before the line breaks that lead up to it.
        let breaks = text.as_bytes()[start.byte() as usize..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        Line {
            number: start.line() as usize + breaks.filter(|&&byte| byte == b'\n').count(),
            cells,
        }
    });
    lines.filter(Line::holds_anything)
}
