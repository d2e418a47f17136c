//! From words with boxes to blocks of text in reading order, each with the label that it stands under or beside.
//!
//! Words form `lines`, and lines form `paragraphs`. A `checklist`'s answers join their questions, a form's `printed`
//! wording is marked, labels and values make `pairs`, and all are put in reading `order`.

mod area;
mod cell;
mod checklist;
mod grid;
mod lines;
mod order;
mod pairs;
mod paragraphs;
mod printed;
pub(super) mod turns;
pub(super) mod wrapping;

pub(super) use area::{Area, Rules, median};
pub(super) use cell::{Cell, Sheet, Style, Word};
pub(super) use printed::MIN_RULES;

use super::block::Block;

/// The share of a page's height, at its top and its foot, in which running heads stand.
const MARGIN_SHARE: f32 = 0.09;

impl Sheet {
    pub fn into_blocks(mut self, number: u32) -> Vec<Block> {
        let form = printed::Form::of(&self);
        let lines = lines::of_words(std::mem::take(&mut self.words), &self.rules, form.is_some());
        let mut cells = paragraphs::of_lines(lines, &self.rules);
        cells.extend(self.entries.drain(..).map(paragraphs::unwrapped));
        checklist::join_answers(&mut cells);
        if let Some(form) = form {
            form.mark_wording(&mut cells);
        }
        pairs::pair(&mut cells, &self.rules);
        let (page, margin) = (self.page, self.page.height() * MARGIN_SHARE);
        let sequence = order::by_position(&cells);
        let block = |cell: Cell| Block {
            is_ocr: self.is_ocr && cell.field.is_none(),
            in_margin: cell.area.bottom < page.top + margin || cell.area.top > page.bottom - margin,
            size: cell.style.size,
            top: cell.area.top,
            page: number,
            ..cell.into_block()
        };
        order::arranged(cells, sequence).map(block).collect()
    }
}

/// The same for the lines of a text or a word processor's file, whose own order is their reading order.
pub(super) fn in_written_order(mut lines: Vec<Cell>, rules: &Rules) -> Vec<Block> {
    lines.iter_mut().enumerate().for_each(|(rank, line)| line.rank = rank);
    let mut cells = paragraphs::of_lines(lines, rules);
    checklist::join_answers(&mut cells);
    pairs::pair(&mut cells, rules);
    let sequence = order::as_written(&cells);
    order::arranged(cells, sequence).map(Cell::into_block).collect()
}
