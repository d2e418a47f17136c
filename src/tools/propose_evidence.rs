//! A model's proposal, which waits for a counselor.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Nothing, Outcome, Reply};
use crate::casework::cases::{self, Duty, Finding, FindingStatus};
use crate::records::Access;

pub struct ProposeEvidence;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Arguments {
    /// The one duty that the quote supports.
    #[schemars(length(min = 1, max = 2000))]
    pub duty: String,
    /// One passage of the case's documents, word for word.
    #[schemars(length(min = 1, max = 4000))]
    pub quote: String,
    /// An O*NET task's id, from get_occupation. The task's own wording then stands for the duty.
    #[schemars(range(min = 1, max = 99_999_999))]
    pub task_id: Option<u32>,
}

impl Tool for ProposeEvidence {
    const NAME: &str = "propose_evidence";
    const DESCRIPTION: &str = "Use to put a quote from this veteran's documents before a counselor, as evidence for a duty.\n\
        The quote must be the case's own text, as get_case or check_evidence gave it. \
        A proposal enters as in_review, and confirms nothing. What a counselor has decided is not proposed again.";
    const COST: Cost = Cost::Waiting;
    const ACCESS: Access = Access::Case;
    const READ_ONLY: bool = false;

    type Arguments = Arguments;
    type Item = Finding;
    type Extra = Nothing;

    fn answer(context: &Context, arguments: Arguments) -> Result<Reply<Finding>> {
        let duty = Duty::new(context, &arguments.duty, arguments.task_id)?;
        let case = context.caller.require_case()?;
        let finding = cases::propose(context, case, &duty, &arguments.quote)?;
        let (outcome, note) = match finding.status {
            FindingStatus::Confirmed => (
                Outcome::Confirmed,
                "A counselor has already confirmed this quote for this duty, so nothing was added.",
            ),
            FindingStatus::Rejected if finding.quotes_a_passage() => (
                Outcome::NoEvidence,
                "A counselor has already rejected this quote for this duty, so nothing was added.",
            ),
            FindingStatus::Rejected => {
                (Outcome::NoEvidence, "A counselor has ruled out this duty, so nothing was added.")
            }
            FindingStatus::InReview | FindingStatus::Withdrawn => (
                Outcome::InReview,
                "The proposal awaits a counselor's review. The duty is not confirmed by it.",
            ),
        };
        Ok(Reply::new(outcome, vec![finding], Nothing {}).with_note(note))
    }
}
