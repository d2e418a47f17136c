//! The paragraphs and tables of a file that has no fixed layout, placed on a grid so that they are laid out as a page is.

use crate::base::text;
use crate::documents::block::Reading;
use crate::documents::fold::{PAGE_BREAK, fold};
use crate::documents::layout::{self, Area, Cell, Rules, Style};
use crate::{Error, Result};

/// The grid's measures, in points.
pub const TYPE_SIZE: f32 = 10.0;
pub const LINE_PITCH: f32 = 12.0;
pub const COLUMN_PITCH: f32 = 200.0;

/// Lines and tables' cells. Each takes far more memory than its text.
pub const MAX_CELLS: usize = 60_000;

#[derive(Default)]
pub struct Flow {
    cells: Vec<Cell>,
    rules: Vec<Area>,
    /// The paragraph so far, and those that a text box or a note interrupted.
    open: String,
    interrupted: Vec<String>,
    /// Text boxes and notes, which follow the paragraph that they are anchored in.
    asides: Vec<String>,
    row: Option<Row>,
    /// A table within a table is read as its outer cell's paragraphs.
    inner_rows: usize,
    y: f32,
    page_has_text: bool,
    pages_ended: u32,
    pub hidden_runs: usize,
    pub pictures: usize,
    pub notes: Vec<String>,
}

struct Row {
    top: f32,
    bottom: f32,
    column: usize,
}

impl Flow {
    pub fn push(&mut self, text: &str) {
        self.open.push_str(text);
        self.page_has_text |= !text.trim().is_empty();
    }

    /// Text that a reader of the printed file would not see, or would see crossed out.
    pub fn leave_out(&mut self, text: &str) {
        self.hidden_runs += usize::from(text.contains(char::is_alphanumeric));
    }

    pub fn start_item(&mut self) {
        if self.open.trim().is_empty() {
            self.open = "• ".into();
        }
    }

    /// Word marks a typed page break twice.
    pub fn break_page(&mut self) {
        if std::mem::take(&mut self.page_has_text) {
            self.open.push(PAGE_BREAK);
        }
    }

    pub fn end_paragraph(&mut self) {
        if self.open.trim_matches([' ', '\n', '\t', '•', PAGE_BREAK]).is_empty() {
            return self.open.retain(|c| c == PAGE_BREAK);
        }
        let paragraph = std::mem::take(&mut self.open);
        if !self.interrupted.is_empty() {
            return self.asides.push(paragraph);
        }
        self.place(&paragraph);
        for aside in std::mem::take(&mut self.asides) {
            self.y += 2.0 * LINE_PITCH;
            self.place(&aside);
        }
    }

    /// Ends the paragraph, unless it is a bullet that awaits its text.
    pub fn end_block(&mut self) {
        if self.open.trim() != "•" {
            self.end_paragraph();
        }
    }

    pub fn start_aside(&mut self) {
        self.interrupted.push(std::mem::take(&mut self.open));
    }

    pub fn end_aside(&mut self) {
        self.end_paragraph();
        self.open = self.interrupted.pop().unwrap_or_default();
    }

    pub fn start_row(&mut self) {
        self.end_paragraph();
        if self.row.is_some() || !self.interrupted.is_empty() {
            self.inner_rows += 1;
        } else {
            self.ensure_row();
        }
    }

    /// `span` is how many columns the cell takes.
    pub fn end_cell(&mut self, span: usize) {
        if self.inner_rows > 0 {
            self.open.truncate(self.open.trim_end().len());
            return self.open.push('\t');
        }
        self.end_paragraph();
        if let Some(row) = &mut self.row {
            (row.bottom, row.column) = (row.bottom.max(self.y), row.column + span.clamp(1, 60));
            self.y = row.top;
        }
    }

    pub fn end_row(&mut self) {
        self.end_paragraph();
        if self.inner_rows > 0 {
            self.inner_rows -= 1;
        } else if let Some(row) = self.row.take() {
            self.y = row.bottom.max(self.y);
            self.rules.push(Area {
                left: -9.0,
                top: self.y - 1.0,
                right: f32::MAX,
                bottom: self.y - 1.0,
            });
        }
    }

    /// For a format that says only afterwards that its text was in a table.
    pub fn ensure_row(&mut self) {
        self.row.get_or_insert(Row { top: self.y, bottom: self.y, column: 0 });
    }

    pub fn skip_line(&mut self) {
        self.y += LINE_PITCH;
    }

    /// Parts what follows from all that came before.
    pub fn start_section(&mut self) {
        self.end_paragraph();
        self.y += 8.0 * LINE_PITCH;
    }

    /// A table's row of one line.
    pub fn place_row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.start_row();
        self.place_line(cells);
        self.end_row();
    }

    pub fn follows_row(&self) -> bool {
        self.rules.last().is_some_and(|rule| self.y - rule.top < LINE_PITCH)
    }

    /// A line whose parts have places of their own, as those of plain text do.
    pub fn place_line(&mut self, parts: impl IntoIterator<Item = Cell>) {
        let (top, bottom) = (self.y, self.y + TYPE_SIZE);
        for mut cell in parts.into_iter().take(MAX_CELLS + 1 - self.cells.len()) {
            (cell.area.top, cell.area.bottom, cell.style.size) = (top, bottom, TYPE_SIZE);
            cell.number_pages(&mut self.pages_ended);
            self.cells.extend(Some(cell).filter(|cell| !cell.text.is_empty()));
        }
        self.y += LINE_PITCH;
    }

    fn place(&mut self, paragraph: &str) {
        let first_column = self.row.as_ref().map_or(0, |row| row.column);
        for line in paragraph.split('\n') {
            let parts: Vec<&str> =
                line.split('\t').filter(|part| !part.trim_matches(' ').is_empty()).collect();
            let is_bullet = parts.len() == 2 && layout::wrapping::is_marker(parts[0].trim());
            if is_bullet || (self.row.is_some() && parts.len() > 1) {
                // Within a table's cell, tabs can't start columns.
                let joint =
                    if is_bullet || parts[0].trim_end().ends_with(':') { " " } else { ": " };
                self.place_line([in_column(&parts.join(joint), first_column)]);
            } else {
                self.place_line((first_column..).zip(parts).map(|(at, part)| in_column(part, at)));
            }
        }
    }

    pub fn finish(mut self) -> Result<Reading> {
        while !self.interrupted.is_empty() {
            self.end_aside();
        }
        self.end_paragraph();
        std::mem::take(&mut self.asides).iter().for_each(|aside| self.place(aside));
        check_cell_count(self.cells.len())?;
        if self.hidden_runs > 0 {
            self.notes.push("Text that is hidden or struck out was left out.".into());
        }
        if self.pictures > 0 {
            self.notes.push(format!(
                "Pictures in the file ({}) were not read. If one shows a document, add it as a file of its own.",
                text::thousands(self.pictures)
            ));
        }
        let blocks = layout::in_written_order(self.cells, &Rules::new(self.rules));
        Ok(Reading { blocks, scans: Vec::new(), notes: self.notes })
    }
}

pub fn check_cell_count(count: usize) -> Result<()> {
    if count > MAX_CELLS {
        let most = text::thousands(MAX_CELLS);
        return Err(Error::TooLarge(format!(
            "The document holds more than {most} lines or cells. Paste the part that matters."
        )));
    }
    Ok(())
}

pub fn in_column(text: &str, column: usize) -> Cell {
    let left = column as f32 * COLUMN_PITCH;
    let area = Area { left, right: left + 0.8 * COLUMN_PITCH, ..Area::default() };
    let text = fold(text).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    Cell::new(&text, area, Style::default()).ended()
}
