//! A document that has been read, masked and split, but not stored: what a counselor previews.

use std::collections::BTreeSet;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::storage;
use crate::documents::{self, Basis, MaskCounts};
use crate::{Error, Result};

const MAX_NAME_CHARS: usize = 255;

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Pasted(&'a str),
    /// TXT, PDF or DOCX.
    File {
        name: &'a str,
        bytes: &'a [u8],
    },
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Draft {
    pub name: String,
    pub basis: Basis,
    /// Masked. `get_case` leaves it out, since the passages say the same.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub passages: Vec<Passage>,
    /// How many things of each kind were masked.
    pub masked: MaskCounts,
    /// What was left unread.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Passage {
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
}

impl<'a> Content<'a> {
    /// For a document that is given no other name.
    pub fn name(self) -> &'a str {
        if let Self::File { name, .. } = self { name } else { "Pasted text" }
    }
}

impl Draft {
    /// Reading a file blocks on a child process.
    pub fn read(name: &str, basis: Basis, content: Content) -> Result<Self> {
        let name = storage::typed("name", name, MAX_NAME_CHARS)?;
        let documents::Document { text, passages, masked, notes } = match content {
            Content::Pasted(text) => documents::from_text(text)?,
            Content::File { name, bytes } => documents::from_file(name, bytes)?,
        };
        let places = (1..).zip(passages).map(|(number, documents::Passage { page, range })| {
            Place { number, page, start: range.start, end: range.end }
        });
        Ok(Self { name, basis, passages: Passage::cut(&text, places), text, masked, notes })
    }

    /// The same document, with those passages cut out of its text.
    pub fn without(self, numbers: &[u32]) -> Result<Self> {
        let dropped: BTreeSet<u32> = numbers.iter().copied().collect();
        if let Some(unknown) = dropped.iter().find(|number| self.passage(**number).is_none()) {
            return Err(Error::invalid(format!("The document has no passage {unknown}.")));
        }
        if dropped.len() == self.passages.len() {
            return Err(Error::invalid("That would drop every passage of the document."));
        }
        let (mut text, mut places, mut copied_to) = (String::new(), Vec::new(), 0);
        for Passage { place, text: words } in &self.passages {
            text += &self.text[copied_to..place.start];
            copied_to = place.end;
            if !dropped.contains(&place.number) {
                places.push(Place { start: text.len(), end: text.len() + words.len(), ..*place });
                text += words;
            }
        }
        text += &self.text[copied_to..];
        Ok(Self { passages: Passage::cut(&text, places), text, ..self })
    }

    pub fn passage(&self, number: u32) -> Option<&Passage> {
        let found = self.passages.binary_search_by_key(&number, |passage| passage.place.number);
        found.ok().map(|index| &self.passages[index])
    }

    /// The passages that have a part in this stretch of the text.
    pub(super) fn passages_in(&self, bytes: Range<usize>) -> impl Iterator<Item = &Passage> {
        let first = self.passages.partition_point(|passage| passage.place.end <= bytes.start);
        self.passages[first..].iter().take_while(move |passage| passage.place.start < bytes.end)
    }

    pub(super) fn passage_texts(&self) -> Vec<&str> {
        self.passages.iter().map(|passage| passage.text.as_str()).collect()
    }
}

impl Passage {
    pub(super) fn cut(text: &str, places: impl IntoIterator<Item = Place>) -> Vec<Self> {
        let cut = |place: Place| Self { text: text[place.start..place.end].into(), place };
        places.into_iter().map(cut).collect()
    }
}
