//! Plain text, whose columns are made with blanks, tabs or a CSV file's separator.

use std::sync::LazyLock;

use csv::StringRecord;
use regex::Regex;

use super::flow::{Flow, MAX_CELLS, TYPE_SIZE, in_column};
use crate::documents::fold::{PAGE_BREAK, fold};
use crate::documents::labels::Label;
use crate::documents::layout::{Area, Cell, Style, wrapping};

const CHARACTER_WIDTH: f32 = 0.6 * TYPE_SIZE;
/// Nobody wraps text narrower or wider than these, so its writer ended any other line.
const NARROWEST_COLUMN: usize = 45;
const WIDEST_COLUMN: usize = 132;
/// How far down a table's header may stand.
const MAX_TITLE_ROWS: usize = 8;

/// Words with single blanks between them, or two after a sentence or a label.
static PHRASE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:[.!?;,] {2}|: {2,}|[^ ] ?)*[^ ]").expect("a valid pattern"));

/// Markdown's headings and bold, which text that is pasted from a chat keeps.
static MARKDOWN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^#{1,4} |\*\*(\p{L}[^*\n]*)\*\*").expect("a valid pattern"));

pub fn read(text: &str, flow: &mut Flow) {
    let text = fold(text).replace("\n\x0c", "\x0c").replace(PAGE_BREAK, "\n\x0c");
    let text = MARKDOWN.replace_all(&text, "$1");
    if let Some(rows) = separated_values(&text) {
        return rows.iter().for_each(|row| place_row(row, flow));
    }
    for line in text.split('\n') {
        let bare = line.trim_matches([' ', '|']);
        let is_ruled = bare.len() > 3 && bare.chars().all(|c| " -=_+|:*".contains(c));
        if line.trim().is_empty() && !line.contains(PAGE_BREAK) {
            flow.skip_line();
        } else if is_ruled {
            continue;
        } else if line.trim().contains('\t') && !is_tabbed_bullet(line) {
            place_row(line.split('\t'), flow);
        } else if bare.contains(" | ")
            && (line.starts_with('|') || !bare.contains(char::is_numeric) || flow.follows_row())
        {
            place_row(bare.split('|'), flow);
        } else {
            flow.place_line(phrases(&line.replace('\t', " ")));
        }
    }
}

fn is_tabbed_bullet(line: &str) -> bool {
    line.trim()
        .split_once('\t')
        .is_some_and(|(first, rest)| wrapping::is_marker(first.trim()) && !rest.contains('\t'))
}

fn place_row<'a>(cells: impl IntoIterator<Item = &'a str>, flow: &mut Flow) {
    let cells = cells.into_iter().enumerate();
    flow.place_row(cells.map(|(column, text)| in_column(&text.replace('\n', " "), column)));
}

fn phrases(line: &str) -> Vec<Cell> {
    let (mut cells, mut column, mut counted) = (Vec::<Cell>::new(), 0, 0);
    for phrase in PHRASE.find_iter(line).take(MAX_CELLS + 1) {
        column += line[counted..phrase.start()].chars().count();
        counted = phrase.start();
        let left = column as f32 * CHARACTER_WIDTH;
        let right = left + phrase.as_str().chars().count() as f32 * CHARACTER_WIDTH;
        let words = phrase.as_str().split(' ').filter(|word| !word.is_empty());
        let words = words.collect::<Vec<_>>().join(" ");
        match &mut cells[..] {
            [bullet] if wrapping::is_marker(&bullet.text) => {
                bullet.text = format!("{} {words}", bullet.text);
                bullet.area.right = right;
            }
            _ => cells.push(Cell::new(
                &words,
                Area { left, right, ..Area::default() },
                Style::default(),
            )),
        }
    }
    let may_wrap = cells.len() > 1 || (NARROWEST_COLUMN..=WIDEST_COLUMN).contains(&line.len());
    if may_wrap { cells } else { cells.into_iter().map(Cell::ended).collect() }
}

/// The rows of a CSV file: most lines have as many values. In prose a blank follows each comma, so there it takes a row of labels too.
fn separated_values(text: &str) -> Option<Vec<StringRecord>> {
    b",;".iter().find_map(|&separator| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).delimiter(separator);
        let rows =
            reader.from_reader(text.as_bytes()).into_records().collect::<Result<Vec<_>, _>>();
        let mut rows = rows.ok()?;
        rows.retain(|row| row.iter().any(|value| !value.trim().is_empty()));
        let width = rows.get(rows.len() / 2)?.len();
        let is_label =
            |value: &&str| Label::starting(value.trim()).is_some_and(|label| !label.has_value);
        let is_header =
            |row: &StringRecord| row.len() == width && row.iter().filter(is_label).count() > 1;
        let has_header = rows.iter().take(MAX_TITLE_ROWS).any(is_header);
        let splits_a_sum = |value: &str| {
            value.bytes().take_while(u8::is_ascii_digit).count() == 3 && value.contains(' ')
        };
        let is_prose = |row: &StringRecord| {
            row.iter().any(|value| value.starts_with(' ') || splits_a_sum(value))
        };
        let count =
            rows.iter().filter(|row| row.len() == width && (has_header || !is_prose(row))).count();
        (width > 1 && count > 1 && count * 2 > rows.len()).then_some(rows)
    })
}
