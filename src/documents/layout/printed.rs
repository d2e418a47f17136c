//! Telling a form's own wording from what someone wrote on it.
//!
//! Forms are printed small, in the font of their labels. People write larger, or in another font.

use rustc_hash::FxHashSet;

use super::{Area, Cell, Sheet, median};
use crate::documents::labels::{self, Label};
use crate::documents::lexicon;

/// In points. Forms' rules ask for entries of 10 or 12.
const SMALL_PRINT: f32 = 8.6;
/// A page with fewer ruled lines and fewer fields is a letter or a list.
pub const MIN_RULES: usize = 14;
const MIN_FIELDS: usize = 6;
const MIN_LABELS: usize = 4;

/// A page with enough boxes or fields to be a form.
pub struct Form {
    frame: Option<Area>,
    is_fillable: bool,
    is_ocr: bool,
}

impl Form {
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let is_field = |entry: &&Cell| entry.field.as_ref().is_some_and(|name| !name.is_empty());
        let is_fillable = sheet.entries.iter().filter(is_field).count() >= MIN_FIELDS;
        let is_boxed = sheet.rules.count() >= MIN_RULES;
        let frame = sheet.rules.frame().filter(|frame| frame.height() > 0.7 * sheet.page.height());
        (is_fillable || is_boxed).then_some(Self { frame, is_fillable, is_ocr: sheet.is_ocr })
    }

    pub fn mark_wording(&self, cells: &mut [Cell]) {
        let labels: Vec<&Cell> = cells.iter().filter(|cell| cell.label.is_some()).collect();
        if labels.len() < MIN_LABELS && !self.is_fillable {
            return;
        }
        let fonts: FxHashSet<u64> = labels.iter().map(|label| label.style.family).collect();
        let label_size = median(labels.iter().map(|label| label.style.size)).unwrap_or_default();
        // A photo's points are a guess, so there the labels give the scale.
        let small = if self.is_ocr { (1.12 * label_size).min(9.5) } else { SMALL_PRINT };
        let is_official = label_size <= small;
        for cell in cells.iter_mut().filter(|cell| cell.field.is_none()) {
            // OCR can't size a word or two.
            let is_scrap = self.is_ocr
                && is_official
                && cell.text.len() < 16
                && !cell.text.contains(char::is_numeric);
            let is_small =
                is_scrap || (cell.style.size <= small && fonts.contains(&cell.style.family));
            let is_outside = self.frame.is_some_and(|frame| !frame.holds(cell.area.centre()));
            let is_heading = cell.style.is_bold && fonts.contains(&cell.style.family);
            let is_prose = cell.text.split(' ').any(|word| word.starts_with(char::is_lowercase));
            let has_figure = cell.text.matches(char::is_numeric).count() >= 4;
            let is_filled = |label: &Label| label.has_value && (label.is_record() || has_figure);
            let has_value = !is_prose && cell.label.as_ref().is_some_and(is_filled);
            let is_deed = lexicon::tells_a_deed(&cell.text);
            let is_counted_deed = is_deed && cell.text.contains(char::is_numeric);
            cell.is_form_wording = labels::is_prompt(&cell.text)
                || (is_small && !is_counted_deed && !has_value)
                || ((self.is_fillable || (is_official && (is_outside || is_heading)))
                    && !is_deed
                    && !has_value);
        }
    }
}
