//! A document that has been read, masked and split, but not stored: what a counselor previews.

use std::collections::BTreeSet;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reading::Reporter;
use super::storage;
use crate::app::Context;
use crate::documents::{self, Basis, MaskCounts, Masked, Names, Reader};
use crate::records::CaseControl;
use crate::{Error, Result};

const MAX_NAME_CHARS: usize = 255;

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Pasted(&'a str),
    File { name: &'a str, bytes: &'a [u8] },
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Draft {
    pub name: String,
    pub basis: Basis,
    /// Masked. `get_case` leaves it out, since the passages say the same.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub passages: Vec<CasePassage>,
    /// How many things of each kind were masked.
    pub masked: MaskCounts,
    /// What was left unread.
    pub notes: Vec<String>,
    /// True for a document that older rules masked, until its case is masked again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_masking: bool,
    /// The case's names, with those that this document gave away.
    #[serde(skip)]
    pub(super) names: Names,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CasePassage {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// From 1. A passage keeps its number when others are dropped.
    pub number: u32,
    pub page: u32,
    /// Where it starts in the document's text, in bytes of UTF-8.
    pub start: usize,
    pub end: usize,
    /// True if only the case's counselors see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// True if OCR read it from a picture.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ocr: bool,
    /// True for a form's own labels and instructions, which are never evidence.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub form_wording: bool,
}

impl Place {
    pub fn can_be_evidence(&self) -> bool {
        !self.private && !self.form_wording
    }

    /// In a counselor's words.
    pub fn marks(&self) -> impl Iterator<Item = &'static str> {
        let marks =
            [(self.private, "private"), (self.form_wording, "form’s wording"), (self.ocr, "OCR")];
        marks.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark))
    }
}

impl<'a> Content<'a> {
    /// For a document that is given no other name.
    pub fn name(self) -> &'a str {
        if let Self::File { name, .. } = self { name } else { "Pasted text" }
    }
}

impl Draft {
    /// Reading a file blocks on child processes.
    pub fn read(
        context: &Context,
        case: &CaseControl,
        name: &str,
        basis: Basis,
        content: Content,
    ) -> Result<Self> {
        let mut names = storage::read(context, case, |db| storage::names(db, case))?;
        let documents::MaskedDocument { text, passages, masked, notes } = match content {
            Content::Pasted(text) => documents::from_text(text, &mut names)?,
            Content::File { name, bytes } => {
                let progress = &Reporter::new(context, case);
                Reader { progress, ..context.reader() }.document(name, bytes, &mut names)?
            }
        };
        let name = storage::typed("name", name, MAX_NAME_CHARS, &names)?;
        let places = (1..).zip(passages).map(|(number, passage)| Place {
            number,
            page: passage.page,
            start: passage.range.start,
            end: passage.range.end,
            private: false,
            ocr: passage.is_ocr,
            form_wording: passage.is_form_wording,
        });
        let passages = CasePassage::cut(&text, places);
        let mut draft =
            Self { name, basis, passages, text, masked, notes, needs_masking: false, names };
        draft.mark_private_matters();
        Ok(draft)
    }

    /// The same document, with those passages cut out of its text.
    pub fn without(mut self, numbers: &[u32]) -> Result<Self> {
        let dropped = self.known(numbers)?;
        if dropped.len() == self.passages.len() {
            return Err(Error::invalid("That would drop every passage of the document."));
        }
        self.retain(|passage, _| !dropped.contains(&passage.place.number));
        Ok(self)
    }

    /// With `is_private`, the same document with every passage private.
    pub fn private_if(mut self, is_private: bool) -> Self {
        self.passages.iter_mut().for_each(|passage| passage.place.private |= is_private);
        self
    }

    pub fn private_count(&self) -> usize {
        self.passages.iter().filter(|passage| passage.place.private).count()
    }

    /// Those numbers, if each is a passage's.
    pub(super) fn known(&self, numbers: &[u32]) -> Result<BTreeSet<u32>> {
        match numbers.iter().find(|number| self.passage(**number).is_none()) {
            Some(unknown) => Err(Error::invalid(format!("The document has no passage {unknown}."))),
            None => Ok(numbers.iter().copied().collect()),
        }
    }

    /// Cuts out of the text each passage that `keeps` refuses. It is given the passage and the one after it.
    pub(super) fn retain(&mut self, keeps: impl Fn(&CasePassage, Option<&CasePassage>) -> bool) {
        let is_kept = |at: usize| keeps(&self.passages[at], self.passages.get(at + 1));
        if (0..self.passages.len()).all(is_kept) {
            return;
        }
        let (mut text, mut places, mut copied_to) = (String::new(), Vec::new(), 0);
        for (at, CasePassage { place, text: words }) in self.passages.iter().enumerate() {
            text += &self.text[copied_to..place.start];
            copied_to = place.end;
            if is_kept(at) {
                places.push(Place { start: text.len(), end: text.len() + words.len(), ..*place });
                text += words;
            }
        }
        text += &self.text[copied_to..];
        (self.passages, self.text) = (CasePassage::cut(&text, places), text);
    }

    /// Takes a further masking of its text. A passage that a mask swallows is gone.
    pub(super) fn apply(&mut self, masked: Masked) {
        let moved = |passage: &CasePassage| {
            let place = passage.place;
            Place { start: masked.place(place.start), end: masked.place(place.end), ..place }
        };
        let places = self.passages.iter().map(moved).filter(|place| place.start < place.end);
        self.passages = CasePassage::cut(&masked.text, places);
        self.text = masked.text;
        masked
            .counts
            .into_iter()
            .for_each(|(kind, count)| *self.masked.entry(kind).or_default() += count);
    }

    pub(super) fn mark_private_matters(&mut self) {
        let texts = self.passages.iter().map(|passage| passage.text.as_str());
        let marks = documents::private_marks(texts);
        for (passage, is_private) in self.passages.iter_mut().zip(marks) {
            passage.place.private = is_private && !passage.place.form_wording;
        }
    }

    pub fn passage(&self, number: u32) -> Option<&CasePassage> {
        let found = self.passages.binary_search_by_key(&number, |passage| passage.place.number);
        found.ok().map(|index| &self.passages[index])
    }

    /// Whether it has that passage, with the same number and words.
    pub(super) fn holds(&self, passage: &CasePassage) -> bool {
        self.passage(passage.place.number).is_some_and(|found| found.text == passage.text)
    }

    /// The passages that have a part in this stretch of the text.
    pub(super) fn passages_in(&self, bytes: Range<usize>) -> impl Iterator<Item = &CasePassage> {
        let first = self.passages.partition_point(|passage| passage.place.end <= bytes.start);
        self.passages[first..].iter().take_while(move |passage| passage.place.start < bytes.end)
    }
}

impl CasePassage {
    pub(super) fn cut(text: &str, places: impl IntoIterator<Item = Place>) -> Vec<Self> {
        let cut = |place: Place| Self { text: text[place.start..place.end].into(), place };
        places.into_iter().map(cut).collect()
    }
}
