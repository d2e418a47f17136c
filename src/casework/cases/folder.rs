//! A case's documents and findings, read from one snapshot. Private passages are left out here, unless asked for.

use std::collections::HashMap;

use rusqlite::Connection;

use super::{CasePassage, Document, Duty, Finding, Quote, Step, document, storage};
use crate::Result;
use crate::app::Context;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::sql::{Json, Sql};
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
        folder.findings = findings(db, case, &folder)?;
        Ok(folder)
    }

    /// The findings on that very duty.
    pub fn findings_on<'a>(&'a self, duty: &'a Duty) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(|finding| finding.duty.is(duty))
    }

    /// The passages of the documents that are about the veteran.
    pub fn attachable(&self) -> Vec<Quote> {
        let own = self.documents.iter().filter(|d| d.content.basis.describes_the_person());
        own.flat_map(|d| d.content.passages.iter().map(move |passage| Quote::of(d, passage)))
            .collect()
    }

    pub fn quote(&self, document_id: &str, passage: u32) -> Option<Quote> {
        let document = self.documents.iter().find(|document| document.id == document_id)?;
        Some(Quote::of(document, document.content.passage(passage)?))
    }
}

/// The case's findings, with their quotes taken from the folder's documents.
fn findings(db: &Connection, case: &CaseScope, folder: &Folder) -> Result<Vec<Finding>> {
    let mut histories = histories(db, case)?;
    let sql = "SELECT id, status, task_id, document_id, passage, duty, answer, tasks
        FROM findings WHERE case_id = ? ORDER BY rowid";
    db.rows(sql, [case.id()], |row| {
        let id: String = row.get("id")?;
        let history = histories.remove(&id).ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        let (first, last) = (history[0].at, history[history.len() - 1].at);
        let quote = match row.get::<_, Option<String>>("document_id")? {
            Some(document_id) => folder.quote(&document_id, row.get("passage")?),
            None => row.get::<_, Option<_>>("answer")?.map(|answer| Quote::answer(answer, first)),
        };
        Ok(Finding {
            layer: EvidenceLayer::default(),
            source: Source::new("Case findings", &last.date()),
            id,
            duty: Duty { text: row.get("duty")?, task_id: row.get("task_id")? },
            status: row.get("status")?,
            quote,
            history,
            tasks: row.get::<_, Option<_>>("tasks")?.map(|Json(tasks)| tasks),
        })
    })
}

fn histories(db: &Connection, case: &CaseScope) -> Result<HashMap<String, Vec<Step>>> {
    let mut histories: HashMap<String, Vec<Step>> = HashMap::new();
    let sql = "SELECT id, steps.status, user, actor, at, with_duty, revision
        FROM findings JOIN finding_steps AS steps ON finding_id = id
        WHERE case_id = ? ORDER BY steps.rowid";
    let rows = db.rows(sql, [case.id()], |row| row.try_into())?;
    for (id, status, user, actor, at, with_duty, revision) in rows {
        let step = Step { status, user, actor, at, with_duty, revision };
        histories.entry(id).or_default().push(step);
    }
    Ok(histories)
}
