//! Finding a cell's neighbours, among cells that are sorted by their tops.

use super::{Area, Cell};

/// How many cells are looked through. More than any real row holds, and it keeps the work linear.
const REACH: usize = 120;

pub fn sort(cells: &mut [Cell]) {
    cells.sort_by(|a, b| {
        a.area.top.total_cmp(&b.area.top).then(a.area.left.total_cmp(&b.area.left))
    });
}

/// The other cells at the height of one, from left to right.
pub fn row(cells: &[Cell], of: usize) -> Vec<usize> {
    let near = of.saturating_sub(REACH / 2)..cells.len().min(of + REACH / 2);
    let mut row: Vec<usize> =
        near.filter(|&at| at != of && cells[at].area.is_level_with(&cells[of].area)).collect();
    row.sort_by(|&a, &b| cells[a].area.left.total_cmp(&cells[b].area.left));
    row
}

/// The nearest cells on its left and on its right.
pub fn beside(cells: &[Cell], of: usize) -> (Option<usize>, Option<usize>) {
    let row = row(cells, of);
    let first_right = row.partition_point(|&at| cells[at].area.left <= cells[of].area.left);
    (row[..first_right].last().copied(), row.get(first_right).copied())
}

/// The cells of the nearest row under one that reach into `column`, no more than `gap` down.
pub fn below(cells: &[Cell], of: usize, column: &Area, gap: f32) -> Vec<usize> {
    let upper = cells[of].area;
    let near = (of + 1..cells.len().min(of + REACH))
        .take_while(|&at| cells[at].area.top <= upper.bottom + gap);
    nearest_row(cells, near, &upper, column)
}

pub fn above(cells: &[Cell], of: usize, gap: f32) -> Vec<usize> {
    let lower = cells[of].area;
    let near = (of.saturating_sub(REACH)..of).rev();
    nearest_row(cells, near.filter(|&at| cells[at].area.bottom >= lower.top - gap), &lower, &lower)
}

fn nearest_row(
    cells: &[Cell],
    near: impl Iterator<Item = usize>,
    from: &Area,
    column: &Area,
) -> Vec<usize> {
    let mut found: Vec<usize> = near
        .filter(|&at| !cells[at].area.is_level_with(from))
        .filter(|&at| cells[at].area.shared_width(column) > 0.0)
        .collect();
    if let Some(&nearest) = found.first() {
        found.retain(|&at| cells[at].area.is_level_with(&cells[nearest].area));
    }
    found
}
