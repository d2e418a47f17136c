//! A case's documents and findings, read from one snapshot. Private passages are left out here, unless asked for.

use rusqlite::Connection;

use super::{CasePassage, Document, Duty, Finding, Quote, document, findings, storage};
use crate::Result;
use crate::app::Context;
use crate::documents::withhold_private;
use crate::records::CaseScope;

#[derive(Debug, Clone)]
pub struct Folder {
    /// In the order in which they were added, as are the findings.
    pub documents: Vec<Document>,
    pub findings: Vec<Finding>,
}

impl Folder {
    /// What may be evidence: neither private passages, nor findings that quote them, nor a form's wording.
    pub fn read(context: &Context, case: &CaseScope) -> Result<Self> {
        storage::read(context, case, |db| Self::of(db, case))
    }

    pub(super) fn of(db: &Connection, case: &CaseScope) -> Result<Self> {
        Ok(Self::whole(db, case)?.keeping(|passage, _| passage.place.can_be_evidence()))
    }

    /// Without what is private. Of a form's wording it keeps the labels, which say what the values are.
    pub(super) fn shared(self) -> Self {
        self.keeping(|passage, next| {
            let is_label = next.is_some_and(|next| next.place.can_be_evidence());
            !passage.place.private && (!passage.place.form_wording || is_label)
        })
    }

    /// `keeps` is given each passage and the one after it.
    fn keeping(mut self, keeps: fn(&CasePassage, Option<&CasePassage>) -> bool) -> Self {
        self.documents.iter_mut().for_each(|document| document.content.retain(keeps));
        self.documents.retain(|document| !document.content.passages.is_empty());
        self.findings.retain(|finding| finding.quote.as_ref().is_none_or(|quote| !quote.private));
        let quotes = self.findings.iter_mut().flat_map(|finding| &mut finding.quote);
        for answer in quotes.filter(|quote| !quote.is_passage()) {
            answer.text = withhold_private(&answer.text);
        }
        self
    }

    /// For the case's counselors alone.
    pub(super) fn whole(db: &Connection, case: &CaseScope) -> Result<Self> {
        let mut folder = Self { documents: document::all(db, case)?, findings: Vec::new() };
        folder.findings = findings::all(db, case, &folder)?;
        Ok(folder)
    }

    /// The findings on that very duty.
    pub fn findings_on<'a>(&'a self, duty: &'a Duty) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(|finding| finding.duty.is(duty))
    }

    pub fn quote(&self, document_id: &str, passage: u32) -> Option<Quote> {
        let document = self.documents.iter().find(|document| document.id == document_id)?;
        Some(Quote::of(document, document.content.passage(passage)?))
    }
}
