//! Pairing each label with the value beside or under it, or with its whole column of a table.

use super::{Area, Cell, Rules, grid};
use crate::documents::labels::{self, Label};
use crate::documents::{Private, lexicon};

/// In font sizes: how far under its label a value may start, and how far apart a table's rows may be.
const VALUE_GAP: f32 = 2.6;
const ROW_GAP: f32 = 7.0;

pub fn pair(cells: &mut [Cell], rules: &Rules) {
    for cell in cells.iter_mut() {
        cell.labelled = cell.field.as_deref().map(Label::of_field).unwrap_or_default();
    }
    for at in 0..cells.len() {
        let Some(label) = cells[at].label.clone().filter(Label::is_known) else { continue };
        // What follows a numbered label on its line may be only its own wording, misread.
        if label.has_value && (!label.is_numbered || cells[at].text.contains(':')) {
            continue;
        }
        let values = Search { cells, rules, at, label: &label }.values();
        let is_moved = label.is_numbered || cells[at].is_form_wording || values.len() == 1;
        cells[at].is_form_wording |= !label.has_value && !values.is_empty();
        for value in values {
            let value = &mut cells[value];
            value.labelled.add(&label);
            value.is_form_wording = false;
            value.follows = value.follows.or(is_moved.then_some(at));
        }
    }
    for at in 0..cells.len() {
        if cells[at].field.as_ref().is_some_and(|name| !name.is_empty()) {
            mark_caption(cells, at);
        }
    }
}

/// What is printed next to a field, and ends as a label or a question does, asks for its value.
fn mark_caption(cells: &mut [Cell], field: usize) {
    let above = grid::above(cells, field, VALUE_GAP * cells[field].style.size);
    for near in above.into_iter().chain(grid::beside(cells, field).0) {
        let text = &cells[near].text;
        let asks = text.ends_with([':', '?']) || labels::is_prompt(text);
        cells[near].is_form_wording |= asks && cells[near].field.is_none();
    }
}

struct Search<'a> {
    cells: &'a [Cell],
    rules: &'a Rules,
    /// The label's place.
    at: usize,
    label: &'a Label,
}

impl Search<'_> {
    fn values(&self) -> Vec<usize> {
        let own = &self.cells[self.at];
        let (left, right) = grid::beside(self.cells, self.at);
        let is_fellow = |other: usize| {
            let other = &self.cells[other];
            other.is_label() || (own.style.is_bold && other.style.is_bold)
        };
        let ends_open = own.text.ends_with(':');
        let heads_column = right.map_or(left.is_some_and(is_fellow) && !ends_open, is_fellow);
        let beside =
            right.filter(|&right| !heads_column && self.takes(right) && self.is_near(right));
        let below = self.below(self.at, VALUE_GAP).filter(|&below| self.takes(below));
        let below = below.filter(|&below| self.shares_box(below, heads_column));
        let first = match (beside, below) {
            (Some(_), Some(below)) if self.label.is_numbered && self.is_plainly_value(below) => {
                below
            }
            (Some(beside), _) => return self.run_from(beside, false),
            (None, Some(below)) => below,
            (None, None) if heads_column && !self.label.is_numbered => return self.column(),
            (None, None) => return self.over_the_line().into_iter().collect(),
        };
        let is_table =
            (heads_column || left.is_some() || right.is_some()) && !self.label.is_numbered;
        if is_table && !own.is_form_wording { self.column() } else { self.run_from(first, true) }
    }

    fn takes(&self, at: usize) -> bool {
        let cell = &self.cells[at];
        let is_taken =
            cell.label.as_ref().is_some_and(|label| label.is_numbered || label.is_known());
        let is_wording = cell.is_form_wording && !self.is_plainly_value(at);
        let is_empty_field = cell.text.is_empty();
        !is_taken && !is_wording && (is_empty_field || self.label.fits(&cell.text))
    }

    /// A value in the form's own small print is known by its capitals or figures.
    fn is_plainly_value(&self, at: usize) -> bool {
        let Cell { text, is_form_wording, .. } = &self.cells[at];
        let is_short = text.split(' ').nth(5).is_none();
        let is_prose = text.split(' ').any(|word| word.starts_with(char::is_lowercase));
        let is_named =
            !self.label.secrets().any(|kind| kind == Private::Name) || text.contains(", ");
        let is_secret =
            self.label.is_secret() && is_short && is_named && !is_prose && !text.starts_with('(');
        !is_form_wording
            || is_secret
            || (!text.contains(char::is_lowercase) && self.label.is_record())
    }

    /// A value on the right is not this label's if another label stands over it.
    fn is_near(&self, right: usize) -> bool {
        let above = grid::above(self.cells, right, VALUE_GAP * self.cells[right].style.size);
        let is_claimed = self.cells[right].follows.is_some();
        let is_boxed_off =
            self.rules.part_columns(&self.cells[self.at].area, &self.cells[right].area);
        let is_official = self.label.is_numbered || self.cells[self.at].is_form_wording;
        let is_under_label = above.iter().any(|&other| self.cells[other].is_label());
        !(is_claimed || (is_official && is_boxed_off && is_under_label))
    }

    /// On an official form, what lies beyond a box's lower edge is the next box's.
    fn shares_box(&self, below: usize, heads_column: bool) -> bool {
        let (own, value) = (&self.cells[self.at], &self.cells[below]);
        let is_parted = self.rules.part_rows(&own.area, &value.area);
        !is_parted || heads_column || !value.is_form_wording
    }

    /// From the label to the next cell of its row.
    fn zone(&self) -> Area {
        let own = &self.cells[self.at];
        let next = grid::beside(self.cells, self.at).1.map(|right| self.cells[right].area.left);
        let right =
            next.map_or(own.area.right + 8.0 * own.style.size, |next| next - own.style.size);
        Area { right: right.max(own.area.right), ..own.area }
    }

    fn below(&self, of: usize, gap: f32) -> Option<usize> {
        let (own, size) = (self.cells[self.at].area, self.cells[of].style.size.max(9.0));
        let column = if of == self.at { self.zone() } else { self.cells[of].area.union(own) };
        let row = grid::below(self.cells, of, &column, gap * size);
        // A long value from the left reaches into the column, but starts far from it.
        let offset = |at: &usize| {
            let area = &self.cells[*at].area;
            (area.left - own.left).abs().min((area.centre().0 - own.centre().0).abs())
        };
        row.into_iter().min_by(|a, b| offset(a).total_cmp(&offset(b)))
    }

    /// A value, and the lines that go on with it.
    fn run_from(&self, first: usize, is_below: bool) -> Vec<usize> {
        let mut run = vec![first];
        loop {
            let last = &self.cells[run[run.len() - 1]];
            let row =
                grid::below(self.cells, run[run.len() - 1], &last.area, 1.3 * last.style.size);
            let Some(&next) = row.first().filter(|&&next| self.takes(next)) else { return run };
            let cell = &self.cells[next];
            let has_own_label = !is_below && grid::beside(self.cells, next).0.is_some();
            let is_parted = self.rules.part_rows(&last.area, &cell.area);
            if has_own_label || is_parted || !self.label.goes_on(&last.text, &cell.text) {
                return run;
            }
            run.push(next);
        }
    }

    /// Every cell that fits under a table's heading.
    fn column(&self) -> Vec<usize> {
        let (mut column, mut at, mut misses) = (Vec::new(), self.at, 0);
        while let Some(next) = self.below(at, ROW_GAP).filter(|_| misses < 3) {
            let cell = &self.cells[next];
            let is_alone = grid::row(self.cells, next).is_empty();
            if cell.is_label()
                || (is_alone
                    && (at != self.at || lexicon::tells_a_deed(&cell.text))
                    && !self.label.goes_on(&self.cells[at].text, &cell.text))
            {
                break;
            }
            let is_inside = cell.area.shared_width(&self.zone())
                > 0.4 * cell.area.width().min(self.zone().width());
            if is_inside && self.takes(next) {
                column.push(next);
                misses = 0;
            } else {
                misses += 1;
            }
            at = next;
        }
        column
    }

    /// Some forms print the label under the line that is written on.
    fn over_the_line(&self) -> Option<usize> {
        let own = &self.cells[self.at];
        let above = grid::above(self.cells, self.at, 1.5 * own.style.size);
        above.into_iter().find(|&at| {
            let cell = &self.cells[at];
            let is_larger = cell.style.size > 1.1 * own.style.size;
            self.label.is_secret() && is_larger && !cell.labelled.is_known() && self.takes(at)
        })
    }
}
