//! A passage of a case, as evidence, and finding the one that holds some words.

use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

use super::{CasePassage, Document};
use crate::base::note::NextStep;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::text;
use crate::documents::{Basis, fold};
use crate::records::Time;
use crate::{Error, Result};

const ANSWER: &str = "The veteran's answer";
const MAX_QUOTE_CHARS: usize = 4000;
/// Fewer letters and digits than this pick out no passage, unless they are all of it.
const MIN_QUOTE_LETTERS: usize = 6;

/// One passage of a case, or an answer that the veteran gave.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Quote {
    pub layer: EvidenceLayer,
    pub source: Source,
    /// Verbatim from the stored, masked text.
    pub text: String,
    /// The document's name.
    pub document: String,
    pub basis: Basis,
    /// An answer has no document id, passage or page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document_id: Option<String>,
    /// The passage's number in its document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passage: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// True if OCR read it from a picture, so that its words should be checked against the original.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ocr: bool,
    /// True if only the case's counselors see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    #[serde(skip)]
    is_form_wording: bool,
}

impl Quote {
    pub(super) fn of(document: &Document, passage: &CasePassage) -> Self {
        Self {
            layer: document.layer,
            source: document.source.clone(),
            text: passage.text.clone(),
            document: document.content.name.clone(),
            basis: document.content.basis,
            document_id: Some(document.id.clone()),
            passage: Some(passage.place.number),
            page: Some(passage.place.page),
            ocr: passage.place.ocr,
            private: passage.place.private,
            is_form_wording: passage.place.form_wording,
        }
    }

    pub(super) fn answer(text: String, given_at: Time) -> Self {
        Self {
            layer: EvidenceLayer::default(),
            source: Source::new(ANSWER, &given_at.date()),
            text,
            document: ANSWER.into(),
            basis: Basis::SelfReported,
            document_id: None,
            passage: None,
            page: None,
            ocr: false,
            private: false,
            is_form_wording: false,
        }
    }

    /// Whether it is from a document, and not an answer.
    pub(super) fn is_passage(&self) -> bool {
        self.document_id.is_some()
    }

    /// Whether both are the same passage, or the same answer.
    pub fn is(&self, other: &Self) -> bool {
        (&self.document_id, self.passage, &self.text)
            == (&other.document_id, other.passage, &other.text)
    }

    pub(super) fn about_the_person(self) -> Result<Self> {
        if !self.basis.describes_the_person() {
            return Err(Error::invalid(
                "That passage is from a standard description of a code, which is never evidence of what this veteran did.",
            ));
        }
        if self.private || self.is_form_wording {
            let mark = if self.private { "private" } else { "a form's own wording" };
            return Err(Error::invalid(format!(
                "That passage is marked as {mark}, so it is no evidence. Clear the mark on its document first."
            )));
        }
        Ok(self)
    }

    /// Its basis, and whether OCR read it.
    pub fn provenance(&self) -> String {
        format!("{}{}", self.basis.label(), if self.ocr { ", read by OCR" } else { "" })
    }

    /// The whole passage that holds these words, so that a quote can't shed its "never".
    pub(super) fn locate(documents: &[Document], words: &str) -> Result<Self> {
        let pattern = verbatim(words)?;
        let is_telling = text::squash(words).chars().count() >= MIN_QUOTE_LETTERS;
        let mut best = None;
        for document in documents {
            let content = &document.content;
            for found in pattern.find_iter(&content.text) {
                for passage in content.passages_in(found.range()) {
                    let (start, end) = (passage.place.start, passage.place.end);
                    let shared = end.min(found.end()) - start.max(found.start());
                    let is_whole = shared == end - start;
                    let is_usable =
                        content.basis.describes_the_person() && passage.place.can_be_evidence();
                    let rank = (is_usable, shared, is_whole);
                    if (is_whole || is_telling) && best.is_none_or(|(other, _, _)| rank > other) {
                        best = Some((rank, document, passage));
                    }
                }
            }
        }
        let Some((_, document, passage)) = best else {
            return Err(Error::Mendable(
                NextStep::CopyQuote.after("`quote`: it is not a passage of this case."),
            ));
        };
        Ok(Self::of(document, passage))
    }
}

/// Matches those words exactly, however the lines between them were broken.
fn verbatim(words: &str) -> Result<Regex> {
    let line = fold(&text::one_line("quote", words, MAX_QUOTE_CHARS)?);
    // Text that was stored in format 1 has its own dashes and quotation marks.
    let pattern = regex::escape(&line).replace(' ', r"\s+").replace(r"\-", "[-‐-–−]");
    let pattern = pattern.replace('\'', "['‘’]").replace('"', "[\"“”]");
    Regex::new(&pattern).map_err(|_| Error::invalid("`quote`: it has too many words."))
}
