//! Joining the lines that a margin broke.

use super::wrapping::{self, Break};
use super::{Cell, Rules, grid};
use crate::documents::labels::Label;

/// In font sizes: the space between two lines that are double spaced.
const WIDEST_LEADING: f32 = 1.6;

pub fn of_lines(mut lines: Vec<Cell>, rules: &Rules) -> Vec<Cell> {
    grid::sort(&mut lines);
    lines.iter_mut().for_each(|line| line.label = Label::starting(&line.text));
    let mut next: Vec<Option<usize>> =
        (0..lines.len()).map(|at| under(&lines, at, rules)).collect();
    let mut paragraphs = Vec::new();
    let mut is_taken = vec![false; lines.len()];
    for first in 0..lines.len() {
        let mut stack = Vec::new();
        let mut at = Some(first);
        while let Some(line) = at.filter(|&line| !is_taken[line]) {
            is_taken[line] = true;
            stack.push(std::mem::take(&mut lines[line]));
            at = next[line].take();
        }
        join_stack(stack, &mut paragraphs);
    }
    grid::sort(&mut paragraphs);
    paragraphs
}

/// A field's value, whose writer may have broken its lines to fit the box.
pub fn unwrapped(entry: Cell) -> Cell {
    Cell { text: wrapping::rejoin(&entry.text), ..entry }
}

/// The line that stands under one, in the same column and box and in the same style.
fn under(lines: &[Cell], at: usize, rules: &Rules) -> Option<usize> {
    let (upper, gap) = (&lines[at], WIDEST_LEADING * lines[at].style.size);
    let [next] = grid::below(lines, at, &upper.area, gap)[..] else { return None };
    let lower = &lines[next];
    let is_only_child = grid::above(lines, next, gap).len() <= 1;
    let is_parted = rules.part_rows(&upper.area, &lower.area);
    (is_only_child && !is_parted && upper.style.matches(&lower.style)).then_some(next)
}

/// The widest line of a stack shows where its margin is.
fn join_stack(stack: Vec<Cell>, paragraphs: &mut Vec<Cell>) {
    let margin = stack.iter().map(|line| line.area.right).fold(f32::MIN, f32::max);
    let closest = stack.windows(2).map(leading).fold(f32::MAX, f32::min);
    let joins: Vec<bool> = stack.windows(2).map(|pair| goes_on(pair, margin, closest)).collect();
    for (line, joins) in stack.into_iter().zip([false].into_iter().chain(joins)) {
        match paragraphs.last_mut().filter(|_| joins) {
            Some(paragraph) => {
                let start = paragraph.text.len();
                let turns = [(0, line.page)].into_iter().chain(line.turns);
                let turns = turns.filter(|(_, page)| *page > paragraph.page);
                paragraph.turns.extend(turns.map(|(at, page)| (start + at, page)));
                wrapping::append(&mut paragraph.text, &line.text);
                paragraph.area = paragraph.area.union(line.area);
                if paragraph.label.is_some() && paragraph.text.len() < 300 {
                    paragraph.label = Label::starting(&paragraph.text);
                }
            }
            None => paragraphs.push(line),
        }
    }
}

fn leading(pair: &[Cell]) -> f32 {
    (pair[1].area.top - pair[0].area.bottom) / pair[0].style.size
}

fn goes_on(pair: &[Cell], margin: f32, closest: f32) -> bool {
    let (upper, lower) = (&pair[0], &pair[1]);
    let is_in_brackets = upper.text.matches('(').count() > upper.text.matches(')').count();
    if upper.is_label() {
        return is_in_brackets || Label::is_split(&upper.text, &lower.text);
    }
    let starts_lower = lower.text.starts_with(char::is_lowercase);
    if lower.label.as_ref().is_some_and(|label| label.is_numbered || !starts_lower) {
        return false;
    }
    let first_word = lower.text.split(' ').next().unwrap_or_default();
    let needed =
        lower.area.width() * (first_word.len() + 1) as f32 / lower.text.len().max(1) as f32;
    let slack = 0.08 * (margin - upper.area.left);
    let is_close = leading(pair) < closest + 0.35;
    let line_break = Break {
        is_at_margin: !upper.is_ended && upper.area.right + needed + slack > margin,
        is_spaced: !is_close || leading(pair) > 0.9,
        hangs: is_close && lower.area.left > upper.area.left + 0.4 * upper.style.size,
    };
    line_break.joins(&upper.text, &lower.text)
}
