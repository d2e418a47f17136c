//! A person approves: only here does a finding become confirmed or rejected.

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Duty, Finding, Folder, Quote, Status, findings, storage};
use crate::app::Context;
use crate::named::named_enum;
use crate::records::audit::Event;
use crate::records::{CaseControl, Time};
use crate::{Error, Result};

const MAX_ANSWER_CHARS: usize = 4000;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Verdict {
        Confirm = "confirm" | "confirmed" | "approve",
        Reject = "reject" | "rejected",
        /// Takes a decision back.
        Reopen = "reopen",
    }
}

/// A counselor's decision on a duty. It rests on a quote, a numbered passage or an answer.
/// A rejection that names no passage rejects the whole duty.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub verdict: Verdict,
    /// Needed unless there is a `task_id`.
    #[serde(default)]
    pub duty: String,
    /// An O*NET task, whose wording then stands for `duty`.
    pub task_id: Option<u32>,
    /// A passage of the case, word for word.
    pub quote: Option<String>,
    /// With `passage`, in place of `quote`.
    pub document_id: Option<String>,
    pub passage: Option<u32>,
    /// What the veteran said when asked, in their own words.
    pub answer: Option<String>,
}

pub fn decide(context: &Context, case: &CaseControl, decision: &Decision) -> Result<Finding> {
    let duty = Duty::new(context, &decision.duty, decision.task_id)?;
    storage::change(context, case, decision.verdict.event(), |db| {
        let folder = Folder::of(db, case)?;
        let quote = decision.grounds(&folder)?;
        let id = apply(db, case, &folder, &duty, quote.as_ref(), decision.verdict)?;
        findings::one(db, case, &id)
    })
}

/// Decides a proposal, or changes an earlier decision.
pub fn decide_finding(
    context: &Context,
    case: &CaseControl,
    id: &str,
    verdict: Verdict,
) -> Result<Finding> {
    storage::change(context, case, verdict.event().about(id), |db| {
        let Finding { duty, quote, .. } = findings::one(db, case, id)?;
        apply(db, case, &Folder::of(db, case)?, &duty, quote.as_ref(), verdict)?;
        findings::one(db, case, id)
    })
}

/// Deletes a finding for good, with its answer and its history.
pub fn delete_finding(context: &Context, case: &CaseControl, id: &str) -> Result<()> {
    let event = Event::new("finding.delete").about(id);
    storage::erase(context, case, event, |db| storage::delete_part(db, case, "findings", id))
}

/// Gives the verdict to each finding on that duty and quote, or to a new one, and returns the last one's id.
fn apply(
    db: &Connection,
    case: &CaseControl,
    folder: &Folder,
    duty: &Duty,
    quote: Option<&Quote>,
    verdict: Verdict,
) -> Result<String> {
    let is_passage = quote.is_some_and(Quote::is_passage);
    let status = match verdict {
        Verdict::Confirm if quote.is_none() => {
            return Err(Error::invalid("A confirmation needs a quote or the veteran's answer."));
        }
        Verdict::Confirm => Status::Confirmed,
        Verdict::Reject => Status::Rejected,
        Verdict::Reopen if is_passage => Status::InReview,
        Verdict::Reopen => Status::Withdrawn,
    };
    let rejects_the_duty = verdict == Verdict::Reject && !is_passage;
    let mut decided = None;
    for finding in folder.findings_on(duty) {
        if finding.rests_on(quote) {
            findings::set_status(db, case, finding, status)?;
            decided = Some(finding.id.clone());
        } else if rejects_the_duty && finding.status != Status::Withdrawn {
            findings::set_status(db, case, finding, status)?;
        }
    }
    match decided {
        Some(id) => Ok(id),
        None if verdict == Verdict::Reopen => Err(storage::missing("finding")),
        None => findings::insert(db, case, duty, quote, status),
    }
}

impl Decision {
    /// What the decision rests on.
    fn grounds(&self, folder: &Folder) -> Result<Option<Quote>> {
        let quote = match (&self.quote, &self.document_id, self.passage, &self.answer) {
            (None, None, None, None) => return Ok(None),
            (Some(words), None, None, None) => Quote::locate(&folder.documents, words)?,
            (None, Some(document_id), Some(passage), None) => {
                folder.quote(document_id, passage).ok_or_else(|| storage::missing("passage"))?
            }
            (None, None, None, Some(answer)) => {
                Quote::answer(storage::typed("answer", answer, MAX_ANSWER_CHARS)?, Time::now())
            }
            _ => {
                return Err(Error::invalid(
                    "Give only one of `quote`, `answer`, and `document_id` with `passage`.",
                ));
            }
        };
        quote.about_the_person().map(Some)
    }
}

impl Verdict {
    fn event(self) -> Event {
        Event::new(match self {
            Self::Confirm => "finding.confirm",
            Self::Reject => "finding.reject",
            Self::Reopen => "finding.reopen",
        })
    }
}
