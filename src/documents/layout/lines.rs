//! Joining words into lines, which end at a wide gap or a ruled line.

use super::{Area, Cell, Rules, Style, Word, median, wrapping};
use crate::documents::labels;

/// In font sizes. No blank is this wide, even in justified text.
const COLUMN_GAP: f32 = 1.9;
/// A gap this wide parts two cells if it is also much wider than the row's blanks.
const CELL_GAP: f32 = 0.85;

/// On a form, another font starts another cell, since a value often stands close to its label.
pub fn of_words(words: Vec<Word>, rules: &Rules, is_form: bool) -> Vec<Cell> {
    let mut all = Vec::new();
    for mut row in rows(words) {
        let mut lines = Vec::new();
        row.sort_by(|a, b| a.area.left.total_cmp(&b.area.left));
        let gaps = row.windows(2).map(|pair| gap(&pair[0], &pair[1]));
        let blank = median(gaps.filter(|gap| *gap < 1.2)).unwrap_or(0.3);
        let mut start = 0;
        for next in 1..=row.len() {
            let ends = row.get(next).is_none_or(|word| {
                parts(&row[start..next], word, blank, is_form)
                    || rules.part_columns(&row[next - 1].area, &word.area)
            });
            if ends {
                lines.extend(line(&row[start..next], rules));
                start = next;
            }
        }
        all.extend(join_figures(lines));
    }
    all
}

/// Forms give each part of a number or a date its own box, and sometimes each digit.
fn join_figures(mut row: Vec<Cell>) -> Vec<Cell> {
    let digits = |cell: &Cell| {
        if cell.text.bytes().all(|byte| byte.is_ascii_digit()) { cell.text.len() } else { 0 }
    };
    let mut at = 0;
    while at < row.len() {
        let is_close =
            |pair: &&[Cell]| pair[1].area.left - pair[0].area.right < 8.0 * pair[0].style.size;
        let close = 1 + row[at..].windows(2).take(9).take_while(is_close).count();
        let lengths: Vec<usize> = row[at..at + close].iter().map(digits).collect();
        let count = match lengths[..] {
            [3, 2, 4, ..] | [4, 2, 2, ..] | [2, 2, 4, ..] => 3,
            [1, 1, 1, 1, 1, 1, ..] => lengths.iter().take_while(|&&length| length == 1).count(),
            _ => 1,
        };
        for part in row.drain(at + 1..at + count).collect::<Vec<_>>() {
            row[at].text.extend([if part.text.len() > 1 { " " } else { "" }, &part.text]);
            row[at].area = row[at].area.union(part.area);
        }
        at += 1;
    }
    row
}

fn rows(mut words: Vec<Word>) -> Vec<Vec<Word>> {
    words.sort_by(|a, b| a.area.bottom.total_cmp(&b.area.bottom));
    let mut rows: Vec<Vec<Word>> = Vec::new();
    for word in words {
        let is_level = |other: &Word, slack: f32| {
            word.area.bottom - other.area.bottom < slack * word.style.size.min(other.style.size)
        };
        // Each word is held to the one before it, since a scan's lines are never quite straight.
        match rows.last_mut() {
            Some(row) if is_level(&row[row.len() - 1], 0.38) && is_level(&row[0], 0.75) => {
                row.push(word);
            }
            _ => rows.push(vec![word]),
        }
    }
    rows
}

fn gap(left: &Word, right: &Word) -> f32 {
    (right.area.left - left.area.right) / left.style.size.max(right.style.size)
}

fn parts(line: &[Word], next: &Word, blank: f32, is_form: bool) -> bool {
    let last = &line[line.len() - 1];
    let gap = gap(last, next);
    if line.len() == 1 && wrapping::is_marker(&last.text) {
        return gap > 2.5 * COLUMN_GAP;
    }
    let is_restyled = is_form && next.style.family != 0 && !last.style.matches(&next.style);
    let is_next_item = labels::is_item_number(&next.text)
        && labels::is_item_number(&line[0].text)
        && (is_form || gap > 1.4 * blank);
    gap > COLUMN_GAP || gap > CELL_GAP.max(2.3 * blank) || is_restyled || is_next_item
}

/// Struck-out words are left out.
fn line(words: &[Word], rules: &Rules) -> Option<Cell> {
    let area = words.iter().map(|word| word.area).reduce(Area::union)?;
    let mut text = String::new();
    let mut previous: Option<&Word> = None;
    for word in words.iter().filter(|word| !rules.strike(&word.area, &area)) {
        // A change of font inside a word leaves two halves that touch.
        let touches = previous.is_none_or(|previous| gap(previous, word).abs() < 0.06);
        text.extend([if touches { "" } else { " " }, &word.text]);
        previous = Some(word);
    }
    let longest = words.iter().max_by_key(|word| word.text.len())?;
    let style = Style { size: median(words.iter().map(|word| word.style.size))?, ..longest.style };
    Some(Cell::new(&text, area, style)).filter(|cell| !cell.text.is_empty())
}

impl Style {
    /// Whether both could be of one paragraph. OCR's sizes are rough.
    pub(super) fn matches(&self, other: &Self) -> bool {
        let slack = if self.family == 0 { 1.35 } else { 1.12 };
        self.family == other.family
            && self.size.max(other.size) <= slack * self.size.min(other.size)
    }
}
