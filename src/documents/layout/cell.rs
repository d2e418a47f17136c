//! Text with its place on a page.

use super::area::{Area, Rules};
use crate::documents::block::Block;
use crate::documents::fold::{PAGE_BREAK, fold};
use crate::documents::labels::Label;

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    /// In points.
    pub size: f32,
    /// A hash of the font's family, or 0 where that is not known.
    pub family: u64,
    pub is_bold: bool,
}

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub area: Area,
    pub style: Style,
}

/// A line or, once lines are joined, a paragraph.
#[derive(Debug, Clone, Default)]
pub struct Cell {
    pub text: String,
    pub area: Area,
    pub style: Style,
    /// Its writer ended it, and no margin did.
    pub is_ended: bool,
    /// The field's name, if it was typed into a field. An annotation has an empty one.
    pub field: Option<String>,
    /// Its page and, where it runs on, the place in its text at which each further page starts.
    pub(super) page: u32,
    pub(super) turns: Vec<(usize, u32)>,
    /// Its place in the file, where that is its reading order.
    pub(super) rank: usize,
    /// What it asks for, if it starts with a label.
    pub(super) label: Option<Label>,
    /// The labels whose value it is.
    pub(super) labelled: Label,
    /// The label that it follows in reading order.
    pub(super) follows: Option<usize>,
    pub(super) is_form_wording: bool,
}

/// What is on one page, in points from its top left corner.
#[derive(Debug, Default)]
pub struct Sheet {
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
            text: fold(text).trim_matches([' ', '\n', '\t']).to_owned(),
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
    pub(super) fn is_label(&self) -> bool {
        self.label.as_ref().is_some_and(|label| !label.has_value)
    }

    pub(super) fn into_block(self) -> Block {
        let Self { page, turns, text, labelled, is_form_wording, .. } = self;
        Block { page, turns, text, label: labelled, is_form_wording, ..Block::default() }
    }
}
