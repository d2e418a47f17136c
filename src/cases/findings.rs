//! What has been proposed and decided about a duty, with the history of each.

use std::collections::HashMap;

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Folder, Quote, storage};
use crate::app::Context;
use crate::named::named_enum;
use crate::records::{Actor, CaseScope, Time, new_id};
use crate::reference::requirements;
use crate::reply::{EvidenceLayer, Source};
use crate::sql::Sql;
use crate::{Error, Result};

const MAX_DUTY_CHARS: usize = 2000;
const MAX_FINDINGS: usize = 5000;

/// A piece of work that the veteran may have done.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Duty {
    #[serde(rename = "duty")]
    pub text: String,
    /// Where the duty is an O*NET task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task_id: Option<u32>,
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Status {
        InReview = "in_review",
        Confirmed = "confirmed",
        Rejected = "rejected",
        /// A decision that was taken back, and leaves no passage to review.
        Withdrawn = "withdrawn",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Finding {
    pub layer: EvidenceLayer,
    pub source: Source,
    pub id: String,
    #[serde(flatten)]
    pub duty: Duty,
    pub status: Status,
    /// The passage or the veteran's answer. A rejection of the whole duty may have neither.
    pub quote: Option<Quote>,
    /// The oldest step first.
    pub history: Vec<Step>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Step {
    pub status: Status,
    /// The counselor or, for a case token, its issuer.
    pub user: String,
    pub actor: Actor,
    pub at: Time,
}

impl Duty {
    /// From what a caller sent. A task id decides, so that no other words can borrow its confirmation.
    pub fn new(context: &Context, typed: &str, task_id: Option<u32>) -> Result<Self> {
        let Some(id) = task_id else {
            return Ok(Self { text: storage::typed("duty", typed, MAX_DUTY_CHARS)?, task_id });
        };
        let text = requirements::task_text(&context.release.db, id)?;
        let text = text.ok_or_else(|| Error::invalid("`task_id`: O*NET has no such task."))?;
        Ok(Self { text, task_id })
    }

    /// The same task, or the same words whatever their case and last full stop. Never a similar duty.
    pub fn is(&self, other: &Self) -> bool {
        fn letters(duty: &Duty) -> impl Iterator<Item = char> {
            duty.text.trim_end_matches('.').chars().flat_map(char::to_lowercase)
        }
        (self.task_id.is_some() && self.task_id == other.task_id)
            || letters(self).eq(letters(other))
    }
}

impl Finding {
    /// Whether it is about one passage, and not an answer or a decision on the whole duty.
    pub fn quotes_a_passage(&self) -> bool {
        self.quote.as_ref().is_some_and(Quote::is_passage)
    }

    pub(super) fn rests_on(&self, quote: Option<&Quote>) -> bool {
        match (&self.quote, quote) {
            (Some(own), Some(other)) => own.is(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

/// The case's findings, with their quotes taken from the folder's documents.
pub(super) fn all(db: &Connection, case: &CaseScope, folder: &Folder) -> Result<Vec<Finding>> {
    let mut histories = histories(db, case)?;
    let sql = "SELECT id, status, task_id, document_id, passage, duty, answer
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
        })
    })
}

pub(super) fn one(db: &Connection, case: &CaseScope, id: &str) -> Result<Finding> {
    let found = Folder::of(db, case)?.findings.into_iter().find(|finding| finding.id == id);
    found.ok_or_else(|| storage::missing("finding"))
}

/// Returns the new finding's id.
pub(super) fn insert(
    db: &Connection,
    case: &CaseScope,
    duty: &Duty,
    quote: Option<&Quote>,
    status: Status,
) -> Result<String> {
    storage::within_limit(storage::count(db, case, "findings")? + 1, MAX_FINDINGS, "findings")?;
    let (id, document_id) = (new_id(), quote.and_then(|quote| quote.document_id.as_ref()));
    let passage = quote.and_then(|quote| quote.passage);
    let answer = quote.filter(|quote| !quote.is_passage()).map(|quote| &quote.text);
    db.run(
        "INSERT INTO findings (id, case_id, status, task_id, document_id, passage, duty, answer)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, case.id(), status, duty.task_id, document_id, passage, duty.text, answer],
    )?;
    add_step(db, case, &id, status)?;
    Ok(id)
}

pub(super) fn set_status(
    db: &Connection,
    case: &CaseScope,
    finding: &Finding,
    status: Status,
) -> Result<()> {
    if finding.status == status {
        return Ok(());
    }
    db.run("UPDATE findings SET status = ? WHERE id = ?", params![status, finding.id])?;
    add_step(db, case, &finding.id, status)
}

pub(super) fn delete_quoting(
    db: &Connection,
    document_id: &str,
    mut passages: impl Iterator<Item = u32>,
) -> Result<()> {
    let sql = "DELETE FROM findings WHERE document_id = ? AND passage = ?";
    passages.try_for_each(|passage| db.run(sql, params![document_id, passage]).map(drop))
}

fn add_step(db: &Connection, case: &CaseScope, id: &str, status: Status) -> Result<()> {
    db.run(
        "INSERT INTO finding_steps (finding_id, status, user, actor, at) VALUES (?, ?, ?, ?, ?)",
        params![id, status, case.counselor(), case.caller().actor(), Time::now()],
    )
    .map(drop)
}

fn histories(db: &Connection, case: &CaseScope) -> Result<HashMap<String, Vec<Step>>> {
    let mut histories: HashMap<String, Vec<Step>> = HashMap::new();
    let sql = "SELECT id, steps.status, user, actor, at
        FROM findings JOIN finding_steps AS steps ON finding_id = id
        WHERE case_id = ? ORDER BY steps.rowid";
    for (id, status, user, actor, at) in db.rows(sql, [case.id()], |row| row.try_into())? {
        histories.entry(id).or_default().push(Step { status, user, actor, at });
    }
    Ok(histories)
}
