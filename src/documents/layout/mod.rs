//! From words with boxes to blocks of text in reading order, each with the label that it stands under or beside.
//!
//! Words form `lines`, and lines form `paragraphs`. A `checklist`'s answers join their questions, a form's `printed`
//! wording is marked, labels and values make `pairs`, and all are put in reading `order`.

mod area;
mod checklist;
mod grid;
mod lines;
mod order;
mod pairs;
mod paragraphs;
mod printed;
pub(super) mod turns;
pub(super) mod wrapping;

pub(super) use area::{Area, Rules};
pub(super) use printed::MIN_RULES;

use super::labels::Label;
use super::{Block, PAGE_BREAK};

/// The share of a page's height, at its top and its foot, in which running heads stand.
const MARGIN_SHARE: f32 = 0.09;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Style {
    /// In points.
    pub size: f32,
    /// A hash of the font's family, or 0 where that is not known.
    pub family: u64,
    pub is_bold: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Word {
    pub text: String,
    pub area: Area,
    pub style: Style,
}

/// A line or, once lines are joined, a paragraph.
#[derive(Debug, Clone, Default)]
pub(super) struct Cell {
    pub text: String,
    pub area: Area,
    pub style: Style,
    /// Its writer ended it, and no margin did.
    pub is_ended: bool,
    /// The field's name, if it was typed into a field. An annotation has an empty one.
    pub field: Option<String>,
    /// Its page and, where it runs on, the place in its text at which each further page starts.
    page: u32,
    turns: Vec<(usize, u32)>,
    /// Its place in the file, where that is its reading order.
    rank: usize,
    /// What it asks for, if it starts with a label.
    label: Option<Label>,
    /// The labels whose value it is.
    labelled: Label,
    /// The label that it follows in reading order.
    follows: Option<usize>,
    is_form_wording: bool,
}

/// What is on one page, in points from its top left corner.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub words: Vec<Word>,
    /// Fields, empty ones too, and text that was added as annotations.
    pub entries: Vec<Cell>,
    pub rules: Rules,
    pub page: Area,
    pub is_ocr: bool,
}

impl Cell {
    pub fn new(text: &str, area: Area, style: Style) -> Self {
        Self {
            text: super::fold(text).trim_matches([' ', '\n', '\t']).to_owned(),
            area,
            style,
            ..Self::default()
        }
    }

    pub fn ended(self) -> Self {
        Self { is_ended: true, ..self }
    }

    pub fn with_field(self, name: String) -> Self {
        Self { field: Some(name), ..self.ended() }
    }

    /// Takes the page breaks out of its text, and counts them.
    pub fn number_pages(&mut self, pages_ended: &mut u32) {
        for (at, part) in std::mem::take(&mut self.text).split(PAGE_BREAK).enumerate() {
            *pages_ended += u32::from(at > 0);
            if self.text.is_empty() {
                (self.page, self.text) = (*pages_ended + 1, part.trim_start().into());
            } else {
                self.turns.push((self.text.len(), *pages_ended + 1));
                self.text += part;
            }
        }
    }

    /// Whether it is a label and nothing more.
    fn is_label(&self) -> bool {
        self.label.as_ref().is_some_and(|label| !label.has_value)
    }

    fn into_block(self) -> Block {
        let Self { page, turns, text, labelled, is_form_wording, .. } = self;
        Block { page, turns, text, label: labelled, is_form_wording, ..Block::default() }
    }
}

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

/// The middle one of some measures.
pub(super) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
