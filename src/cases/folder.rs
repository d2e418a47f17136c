//! A case's documents and findings, read from one snapshot, and the quotes in them.

use regex::Regex;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Document, Duty, Finding, Passage, document, findings, storage};
use crate::app::Context;
use crate::documents::Basis;
use crate::records::{CaseScope, Time};
use crate::reply::{EvidenceLayer, Source};
use crate::{Error, Result, text};

const ANSWER: &str = "The veteran's answer";
const MAX_QUOTE_CHARS: usize = 4000;
/// Fewer letters and digits than this pick out no passage, unless they are all of it.
const MIN_QUOTE_LETTERS: usize = 6;

#[derive(Debug, Clone)]
pub struct Folder {
    /// In the order in which they were added, as are the findings.
    pub documents: Vec<Document>,
    pub findings: Vec<Finding>,
}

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
}

impl Folder {
    pub fn read(context: &Context, case: &CaseScope) -> Result<Self> {
        storage::read(context, case, |db| Self::of(db, case))
    }

    pub(super) fn of(db: &Connection, case: &CaseScope) -> Result<Self> {
        let mut folder = Self { documents: document::all(db, case)?, findings: Vec::new() };
        folder.findings = findings::all(db, case, &folder)?;
        Ok(folder)
    }

    /// Every passage, in the order written.
    pub fn passages(&self) -> impl Iterator<Item = (&Document, &Passage)> {
        self.documents.iter().flat_map(|document| {
            document.content.passages.iter().map(move |passage| (document, passage))
        })
    }

    /// The findings on that very duty.
    pub fn findings_on<'a>(&'a self, duty: &'a Duty) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(|finding| finding.duty.is(duty))
    }

    pub fn quote(&self, document_id: &str, passage: u32) -> Option<Quote> {
        let document = self.documents.iter().find(|document| document.id == document_id)?;
        Some(Quote::of(document, document.content.passage(passage)?))
    }

    /// The whole passage that holds these words, so that a quote can't shed its "never".
    pub(super) fn locate(&self, words: &str) -> Result<Quote> {
        let pattern = verbatim(words)?;
        let mut candidates = Vec::new();
        for document in &self.documents {
            let passages = &document.content.passages;
            for found in pattern.find_iter(&document.content.text) {
                let first = passages.partition_point(|passage| passage.place.end <= found.start());
                let touched = passages[first..].iter().take_while(|p| p.place.start < found.end());
                for passage in touched {
                    let (start, end) = (passage.place.start, passage.place.end);
                    let shared = end.min(found.end()) - start.max(found.start());
                    let is_whole = shared == end - start;
                    if is_whole || text::squash(words).chars().count() >= MIN_QUOTE_LETTERS {
                        let rank =
                            (document.content.basis.describes_the_person(), shared, is_whole);
                        candidates.push((rank, document, passage));
                    }
                }
            }
        }
        let best = candidates.into_iter().rev().max_by_key(|(rank, ..)| *rank);
        best.map(|(_, document, passage)| Quote::of(document, passage)).ok_or_else(|| {
            Error::invalid(
                "`quote`: it is not a passage of this case. Copy one word for word from get_case or check_evidence.",
            )
        })
    }
}

impl Quote {
    pub fn of(document: &Document, passage: &Passage) -> Self {
        Self {
            layer: document.layer,
            source: document.source.clone(),
            text: passage.text.clone(),
            document: document.content.name.clone(),
            basis: document.content.basis,
            document_id: Some(document.id.clone()),
            passage: Some(passage.place.number),
            page: Some(passage.place.page),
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
        }
    }

    /// Whether both are the same passage, or the same answer.
    pub fn is(&self, other: &Self) -> bool {
        (&self.document_id, self.passage, &self.text)
            == (&other.document_id, other.passage, &other.text)
    }

    pub(super) fn about_the_person(self) -> Result<Self> {
        self.basis.describes_the_person().then_some(self).ok_or_else(|| {
            Error::invalid(
                "That passage is from a standard description of a code, which is never evidence of what this veteran did.",
            )
        })
    }
}

/// Matches those words exactly, however the lines between them were broken.
fn verbatim(words: &str) -> Result<Regex> {
    let bad_length = || {
        let max = text::thousands(MAX_QUOTE_CHARS);
        Error::invalid(format!("`quote`: it should have from 1 to {max} characters."))
    };
    if !(1..=MAX_QUOTE_CHARS).contains(&words.trim().chars().count()) {
        return Err(bad_length());
    }
    let words: Vec<String> = words.split_whitespace().map(regex::escape).collect();
    Regex::new(&words.join(r"\s+")).map_err(|_| bad_length())
}
