//! What has been proposed and decided about a duty, with the history of each.

use std::collections::HashMap;

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::consequences::Change;
use super::{Folder, ListedTask, Quote, Verdict, listed_tasks, names, storage};
use crate::app::Context;
use crate::base::named::named_enum;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::sql::{Json, Sql};
use crate::base::text;
use crate::documents::{Masked, Names};
use crate::records::{Actor, CaseScope, Time, new_id};
use crate::references::requirements;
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
    pub enum FindingStatus {
        InReview = "in_review",
        Confirmed = "confirmed",
        Rejected = "rejected",
        /// A decision that was taken back and leaves no passage to review, or a repeat of another finding.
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
    pub status: FindingStatus,
    /// The passage or the veteran's answer. A rejection of the whole duty may have neither.
    pub quote: Option<Quote>,
    /// The oldest step first.
    pub history: Vec<Step>,
    /// The O*NET tasks that the duty stood for when the finding was made. `None` until they are looked up.
    #[serde(skip)]
    pub tasks: Option<Vec<ListedTask>>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Step {
    pub status: FindingStatus,
    /// The counselor or, for a case token, its issuer.
    pub user: String,
    pub actor: Actor,
    pub at: Time,
    /// True for a rejection that only followed from ruling out the whole duty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_duty: bool,
    /// The case's revision that it made.
    #[serde(skip)]
    pub revision: u32,
}

impl Duty {
    /// From what a caller sent. A task id decides, so that no other words can borrow its confirmation.
    pub fn new(context: &Context, typed: &str, task_id: Option<u32>) -> Result<Self> {
        let Some(id) = task_id else {
            return Ok(Self {
                text: storage::typed("duty", typed, MAX_DUTY_CHARS, &Names::default())?,
                task_id,
            });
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

    /// Whether it is a rejection of the whole duty, which still holds.
    pub fn rules_out_its_duty(&self) -> bool {
        self.status == FindingStatus::Rejected
            && !self.quotes_a_passage()
            && !self.is_rejected_with_its_duty()
    }

    /// The verdict that restores a withdrawn finding. A repeated proposal has none.
    pub fn restoring_verdict(&self) -> Option<Verdict> {
        let mut own_steps = self.history.iter().rev().filter(|step| !step.with_duty);
        match own_steps.find(|step| step.status != FindingStatus::Withdrawn)?.status {
            FindingStatus::Confirmed => Some(Verdict::Confirm),
            FindingStatus::Rejected => Some(Verdict::Reject),
            FindingStatus::InReview | FindingStatus::Withdrawn => None,
        }
    }

    pub(super) fn is_rejected_with_its_duty(&self) -> bool {
        self.history.last().is_some_and(|step| step.with_duty)
    }

    /// Whether both are passages with the same words, in any document.
    pub(super) fn has_the_words_of(&self, quote: &Quote) -> bool {
        let same = |own: &Quote| own.is_passage() && text::same_words(&own.text, &quote.text);
        quote.is_passage() && self.quote.as_ref().is_some_and(same)
    }

    pub(super) fn rests_on(&self, quote: Option<&Quote>) -> bool {
        match (&self.quote, quote) {
            (Some(own), Some(other)) => own.is(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

/// Of the findings on one duty, the one that rules it out, unless something has been confirmed since.
pub(super) fn ruling_out<'a>(
    findings: impl IntoIterator<Item = &'a Finding>,
) -> Option<&'a Finding> {
    let is_confirmed = |finding: &Finding| finding.status == FindingStatus::Confirmed;
    let deciding = findings.into_iter().filter(|f| is_confirmed(f) || f.rules_out_its_duty());
    deciding.max_by_key(|finding| is_confirmed(finding)).filter(|finding| !is_confirmed(finding))
}

/// The case's findings, with their quotes taken from the folder's documents.
pub(super) fn all(db: &Connection, case: &CaseScope, folder: &Folder) -> Result<Vec<Finding>> {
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

pub(super) fn one(db: &Connection, case: &CaseScope, id: &str) -> Result<Finding> {
    let found = Folder::whole(db, case)?.findings.into_iter().find(|finding| finding.id == id);
    found.ok_or_else(|| storage::missing("finding"))
}

/// Returns the new finding's id.
pub(super) fn insert(
    context: &Context,
    db: &Connection,
    case: &CaseScope,
    duty: &Duty,
    quote: Option<&Quote>,
    status: FindingStatus,
) -> Result<String> {
    storage::within_limit(storage::count(db, case, "findings")? + 1, MAX_FINDINGS, "findings")?;
    let (id, document_id) = (new_id(), quote.and_then(|quote| quote.document_id.as_ref()));
    let passage = quote.and_then(|quote| quote.passage);
    let answer = quote.filter(|quote| !quote.is_passage()).map(|quote| &quote.text);
    let (task_id, tasks) =
        (duty.task_id, Json(listed_tasks::in_release(&context.release.db, duty)?));
    let duty = match task_id {
        Some(_) => duty.text.clone(),
        None => Masked::of_names(&duty.text, &names::of(db, case)?).text,
    };
    db.run(
        "INSERT INTO findings
            (id, case_id, status, task_id, document_id, passage, duty, answer, tasks)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, case.id(), status, task_id, document_id, passage, duty, answer, tasks],
    )?;
    add_step(db, case, &id, (status, false))?;
    Ok(id)
}

pub(super) fn change(db: &Connection, case: &CaseScope, changes: &[Change]) -> Result<()> {
    for &Change { finding, status, with_duty } in changes {
        db.run("UPDATE findings SET status = ? WHERE id = ?", params![status, finding.id])?;
        add_step(db, case, &finding.id, (status, with_duty))?;
    }
    Ok(())
}

/// Before passages of a document go: a rejection of one moves to the same words elsewhere in the case.
pub(super) fn move_rejections(
    db: &Connection,
    case: &CaseScope,
    document_id: &str,
    is_going: impl Fn(u32) -> bool,
) -> Result<()> {
    let folder = Folder::whole(db, case)?;
    let goes = |id: &str, passage: u32| id == document_id && is_going(passage);
    let mut staying = HashMap::new();
    for document in folder.documents.iter().filter(|d| d.content.basis.describes_the_person()) {
        for passage in &document.content.passages {
            let place = (&document.id, passage.place.number);
            if !goes(place.0, place.1) && passage.place.can_be_evidence() {
                staying.entry(text::squash(&passage.text)).or_insert(place);
            }
        }
    }
    for finding in
        folder.findings.iter().filter(|finding| finding.status == FindingStatus::Rejected)
    {
        if let Some(Quote { document_id: Some(id), passage: Some(passage), text, .. }) =
            &finding.quote
            && goes(id, *passage)
            && let Some((id, passage)) = staying.get(&text::squash(text))
        {
            let sql = "UPDATE findings SET document_id = ?, passage = ? WHERE id = ?";
            db.run(sql, params![id, passage, finding.id])?;
        }
    }
    Ok(())
}

pub(super) fn delete_quoting(
    db: &Connection,
    document_id: &str,
    mut passages: impl Iterator<Item = u32>,
) -> Result<()> {
    let sql = "DELETE FROM findings WHERE document_id = ? AND passage = ?";
    passages.try_for_each(|passage| db.run(sql, params![document_id, passage]).map(drop))
}

fn add_step(
    db: &Connection,
    case: &CaseScope,
    id: &str,
    (status, with_duty): (FindingStatus, bool),
) -> Result<()> {
    let (user, actor) = (case.counselor(), case.caller().actor());
    db.run(
        "INSERT INTO finding_steps (finding_id, status, user, actor, at, with_duty, revision)
         SELECT ?, ?, ?, ?, ?, ?, revision FROM cases WHERE id = ?",
        params![id, status, user, actor, Time::now(), with_duty, case.id()],
    )
    .map(drop)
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
