//! A case's documents and findings, read from one snapshot.

use rusqlite::Connection;

use super::{Document, Duty, Finding, Quote, document, findings, storage};
use crate::Result;
use crate::app::Context;
use crate::records::CaseScope;

#[derive(Debug, Clone)]
pub struct Folder {
    /// In the order in which they were added, as are the findings.
    pub documents: Vec<Document>,
    pub findings: Vec<Finding>,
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

    /// The findings on that very duty.
    pub fn findings_on<'a>(&'a self, duty: &'a Duty) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(|finding| finding.duty.is(duty))
    }

    pub fn quote(&self, document_id: &str, passage: u32) -> Option<Quote> {
        let document = self.documents.iter().find(|document| document.id == document_id)?;
        Some(Quote::of(document, document.content.passage(passage)?))
    }
}
