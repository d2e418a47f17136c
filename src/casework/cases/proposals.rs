//! A model proposes: all that it can add to a case waits for a counselor.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Duty, Finding, FindingStatus, Folder, Quote, Summary, findings, storage};
use crate::Result;
use crate::app::Context;
use crate::records::CaseScope;
use crate::records::audit::Event;

const MAX_IN_REVIEW: usize = 500;

/// A case, and its findings that wait for a counselor.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Waiting {
    pub case: Summary,
    pub findings: Vec<Finding>,
}

/// Puts a passage forward for a duty. Where its words wait already or have been decided, or the duty
/// is ruled out, it adds nothing and returns the finding that says so.
pub fn propose(context: &Context, case: &CaseScope, duty: &Duty, quote: &str) -> Result<Finding> {
    storage::change(context, case, Event::new("finding.propose"), |db| {
        let folder = Folder::of(db, case)?;
        let quote = Quote::locate(&folder.documents, quote)?.about_the_person()?;
        if let Some(earlier) = covering(&folder, duty, &quote) {
            return Ok(earlier.clone());
        }
        let waiting = in_review(folder).len();
        storage::within_limit(waiting + 1, MAX_IN_REVIEW, "proposals that await review")?;
        let id = findings::insert(context, db, case, duty, Some(&quote), FindingStatus::InReview)?;
        findings::one(db, case, &id)
    })
}

/// What waits in every case that the caller sees, the last changed first.
pub fn review_queue(context: &Context) -> Result<Vec<Waiting>> {
    let waiting = |case: Summary| {
        let control = context.records().control_case(&context.caller, &case.id)?;
        let folder = storage::read(context, &control, |db| Folder::whole(db, &control))?;
        Ok(Waiting { case, findings: in_review(folder) })
    };
    super::list(context)?.into_iter().filter(|case| case.in_review_count > 0).map(waiting).collect()
}

fn covering<'a>(folder: &'a Folder, duty: &'a Duty, quote: &Quote) -> Option<&'a Finding> {
    let on_words = |status| {
        let mut findings = folder.findings_on(duty);
        findings.find(|finding| finding.status == status && finding.has_the_words_of(quote))
    };
    let on_words = [FindingStatus::Confirmed, FindingStatus::Rejected, FindingStatus::InReview]
        .into_iter()
        .find_map(on_words);
    on_words.or_else(|| findings::ruling_out(folder.findings_on(duty)))
}

fn in_review(folder: Folder) -> Vec<Finding> {
    folder
        .findings
        .into_iter()
        .filter(|finding| finding.status == FindingStatus::InReview)
        .collect()
}
