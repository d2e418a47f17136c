//! The worksheet as a Word file, to print or to go on editing.

use std::io::Cursor;

use docx_rs::{
    AbstractNumbering, Docx, IndentLevel, Level, LevelJc, LevelText, LineSpacing, NumberFormat,
    Numbering, NumberingId, PageMargin, PageOrientationType, Paragraph, Run, RunFonts, Shading,
    SpecialIndentType, Start, Style, StyleType, Table, TableCell, TableCellMargins,
    TableLayoutType, TableRow, WidthType,
};

use super::{CAUTION, Deed, ResumeLine, Row, Worksheet};
use crate::Result;
use crate::base::reply::Source;
use crate::base::text;
use crate::casework::cases::Quote;

/// In twentieths of a point, as are the next two: US Letter on its side.
const PAGE: (u32, u32) = (15_840, 12_240);
const MARGIN: i32 = 1080;
const COLUMNS: [usize; 3] = [5400, 6380, 1900];
/// The library's own numbering has the id 1.
const BULLETS: usize = 2;

impl Worksheet {
    pub fn to_docx(&self) -> Result<Vec<u8>> {
        let opening = [
            line(&format!("Worksheet: {}", self.job.name())).style("Heading1"),
            line(&format!("Case: {}. Made on {}.", self.case.label, self.made_at.date())),
        ];
        let description = self.job.occupation().map(|occupation| line(&occupation.text));
        let summary = [reference_credit(self.job.source()), line(&self.tally()), line(CAUTION)];
        let notes = self.notes.iter().map(|note| line(note));
        let opening = opening.into_iter().chain(description).chain(summary).chain(notes);
        let docx = opening.fold(blank_document(), Docx::add_paragraph).add_table(self.table());
        let mut file = Cursor::new(Vec::new());
        let lists = self.resume_list().into_iter().chain(self.deed_list());
        let docx = lists.fold(docx, Docx::add_paragraph);
        docx.build().pack(&mut file).map_err(anyhow::Error::from)?;
        Ok(file.into_inner())
    }

    fn table(&self) -> Table {
        let header = [self.job.column_title(), "What the case shows", "Status"];
        let header = header.map(|title| {
            let title = Paragraph::new().add_run(Run::new().add_text(title).bold());
            TableCell::new().add_paragraph(title).shading(Shading::new().fill("E8ECF0"))
        });
        let rows = [header].into_iter().chain(self.rows.iter().map(cells)).map(|cells| {
            let sized =
                cells.into_iter().zip(COLUMNS).map(|(cell, w)| cell.width(w, WidthType::Dxa));
            TableRow::new(sized.collect()).cant_split()
        });
        Table::new(rows.collect())
            .set_grid(COLUMNS.into())
            .layout(TableLayoutType::Fixed)
            .margins(TableCellMargins::new().margin(60, 100, 20, 100))
    }

    fn resume_list(&self) -> Vec<Paragraph> {
        let mut list = vec![line("For the resume").style("Heading2")];
        list.push(line(if self.resume.is_empty() {
            "Nothing has been confirmed yet."
        } else {
            "Confirmed evidence, word for word."
        }));
        for ResumeLine { quote, note } in &self.resume {
            list.push(bullet(&quote.text));
            let below = [evidence_credit(quote)].into_iter().chain(note.map(small_print));
            list.extend(below.map(|line| line.indent(Some(360), None, None, None)));
        }
        list
    }

    fn deed_list(&self) -> Vec<Paragraph> {
        let deeds = self.supporting_deeds();
        let mut list = Vec::from_iter(deeds.first().map(|_| line("By deed").style("Heading2")));
        for Deed { quote, supports } in deeds {
            list.extend([quoted(&quote.text), evidence_credit(&quote)].map(|p| p.keep_next(true)));
            list.extend(supports.iter().map(|supported| {
                bullet(&format!("{}: {}", supported.status.label(), supported.requirement.text))
            }));
        }
        list
    }
}

fn bullet(words: &str) -> Paragraph {
    line(words).numbering(NumberingId::new(BULLETS), IndentLevel::new(0))
}

fn blank_document() -> Docx {
    let heading = |level: usize, size| {
        Style::new(format!("Heading{level}"), StyleType::Paragraph)
            .name(format!("heading {level}"))
            .outline_lvl(level - 1)
            .size(size)
            .bold()
            .line_spacing(LineSpacing::new().before(240).after(120))
    };
    let (format, mark) = (NumberFormat::new("bullet"), LevelText::new("•"));
    let bullet = Level::new(0, Start::new(1), format, mark, LevelJc::new("left"));
    let bullet = bullet.indent(Some(360), Some(SpecialIndentType::Hanging(360)), None, None);
    Docx::new()
        .page_size(PAGE.0, PAGE.1)
        .page_orient(PageOrientationType::Landscape)
        .page_margin(PageMargin::new().top(MARGIN).right(MARGIN).bottom(MARGIN).left(MARGIN))
        .default_fonts(RunFonts::new().ascii("Calibri").hi_ansi("Calibri"))
        .default_size(22)
        .default_line_spacing(LineSpacing::new().after(80))
        .add_style(heading(1, 32))
        .add_style(heading(2, 26))
        .add_abstract_numbering(AbstractNumbering::new(BULLETS).add_level(bullet))
        .add_numbering(Numbering::new(BULLETS, BULLETS))
}

fn cells(row: &Row) -> [TableCell; 3] {
    let required = &row.requirement;
    let quotes =
        row.evidence.iter().flat_map(|quote| [quoted(&quote.text), evidence_credit(quote)]);
    let remark = row.evidence.is_empty().then(|| line(&row.remark()));
    let kind = required.line.map(|_| small_print(required.kind.label()));
    let task = [quoted(&required.text), reference_credit(&required.source)];
    [
        kind.into_iter().chain(task).chain(row.note.map(small_print)).collect(),
        quotes.chain(remark).collect(),
        vec![line(row.status.label())],
    ]
    .map(|paragraphs| paragraphs.into_iter().fold(TableCell::new(), TableCell::add_paragraph))
}

fn reference_credit(source: &Source) -> Paragraph {
    small_print(&format!("Reference passage · {} {}", source.name, source.version))
}

fn evidence_credit(quote: &Quote) -> Paragraph {
    let Source { name, version, .. } = &quote.source;
    let page = quote.page.map(|page| format!(", page {page}")).unwrap_or_default();
    small_print(&format!("Case evidence · {name} ({version}){page} · {}", quote.provenance()))
}

fn quoted(words: &str) -> Paragraph {
    line(&format!("“{words}”"))
}

fn line(words: &str) -> Paragraph {
    Paragraph::new().add_run(run(words))
}

fn small_print(words: &str) -> Paragraph {
    Paragraph::new().add_run(run(words).size(18).color("505860"))
}

/// XML can't hold control characters, and Word refuses a file that has one.
fn run(words: &str) -> Run {
    let is_illegal = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    Run::new().add_text(text::tidy(words).replace(is_illegal, ""))
}
