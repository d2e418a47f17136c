//! What has been proposed and decided about a duty, with its history.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Quote, storage};
use crate::app::Context;
use crate::base::named::named_enum;
use crate::base::onet_code::OnetCode;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::text;
use crate::documents::Names;
use crate::records::{Actor, Time};
use crate::references::requirements;
use crate::{Error, Result};

const MAX_DUTY_CHARS: usize = 2000;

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

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Verdict {
        Confirm = "confirm" | "confirmed" | "approve",
        Reject = "reject" | "rejected",
        /// Takes a decision back.
        Reopen = "reopen",
    }
}

/// A task as one release listed it. Its wording is the finding's duty.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ListedTask {
    pub task_id: u32,
    pub core: bool,
    pub onet_code: OnetCode,
    pub occupation: String,
    pub source_name: String,
    pub source_version: String,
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
        (self.task_id.is_some() && self.task_id == other.task_id) || self.has_the_words(&other.text)
    }

    pub(super) fn has_the_words(&self, other: &str) -> bool {
        fn letters(duty: &str) -> impl Iterator<Item = char> {
            duty.trim_end_matches('.').chars().flat_map(char::to_lowercase)
        }
        letters(&self.text).eq(letters(other))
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

    pub fn began_as_a_proposal(&self) -> bool {
        self.history[0].status == FindingStatus::InReview
    }

    pub fn is_rejected_with_its_duty(&self) -> bool {
        self.history.last().is_some_and(|step| step.with_duty)
    }

    /// Whether both are passages with the same words, in any document.
    pub(super) fn has_the_words_of(&self, quote: &Quote) -> bool {
        let same = |own: &Quote| own.is_passage() && text::same_words(&own.text, &quote.text);
        quote.is_passage() && self.quote.as_ref().is_some_and(same)
    }

    pub fn rests_on(&self, quote: Option<&Quote>) -> bool {
        match (&self.quote, quote) {
            (Some(own), Some(other)) => own.is(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}
