//! Did this veteran perform this duty?

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Command, Tool};
use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::reply::{Outcome, Reply};
use crate::casework::cases::{self, Check, Duty, Finding, FindingStatus, Quote};
use crate::casework::evidence;
use crate::records::Access;

pub struct CheckEvidence;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Arguments {
    /// One duty, such as "operate a forklift".
    #[schemars(length(min = 1, max = 2000))]
    pub duty: String,
    /// An O*NET task's id, from get_occupation. The task's own wording is then checked.
    #[schemars(range(min = 1, max = 99_999_999))]
    pub task_id: Option<u32>,
    /// How many quotes to return. 5 unless given.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Extra {
    #[serde(flatten)]
    pub duty: Duty,
    /// For the counselor to ask, where the documents don't settle the duty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// What has been proposed and decided on this very duty.
    pub findings: Vec<Finding>,
}

impl Tool for CheckEvidence {
    const NAME: &str = "check_evidence";
    const DESCRIPTION: &str = "Use to learn whether this veteran performed a duty; no other tool says anything about the person.\n\
        Searches only the documents of the case that the token is bound to, and quotes them word for word. \
        needs_confirmation is a possible match that a counselor has yet to confirm. \
        no_evidence means that the documents don't say, not that the veteran lacks the experience.";
    const COST: Cost = Cost::Computing;
    const ACCESS: Access = Access::Case;
    const COMMAND: Option<Command> = Some(Command {
        name: "check",
        positional: "duty",
        about: "Check a duty against the case of the token in DUTYREF_TOKEN",
    });

    type Arguments = Arguments;
    type Item = Quote;
    type Extra = Extra;

    fn answer(context: &Context, arguments: Arguments) -> Result<Reply<Quote, Extra>> {
        let duty = Duty::new(context, &arguments.duty, arguments.task_id)?;
        let check = cases::check(context, context.caller.require_case()?, &duty)?;
        let notes = [Some(meaning(&check)), waiting(&check), cases::trained_judge(context).err()];
        let question =
            (check.outcome == Outcome::NoEvidence).then(|| evidence::question(&duty.text));
        let extra = Extra { duty, question, findings: check.findings };
        let mut reply = Reply::new(check.outcome, check.quotes, extra);
        reply.notes.extend(notes.into_iter().flatten().map(Into::into));
        reply
            .notes
            .extend(reply.extra.question.iter().map(|question| format!("Ask: {question}").into()));
        Ok(reply.limited_to(arguments.limit.unwrap_or(5)))
    }
}

fn meaning(check: &Check) -> &'static str {
    match check.outcome {
        Outcome::Confirmed => "A counselor confirmed this duty.",
        Outcome::NeedsConfirmation => {
            "These quotes may support the duty. It is not confirmed until a counselor decides."
        }
        _ if check.is_ruled_out() => "A counselor reviewed this duty, and did not confirm it.",
        _ => "The case's documents don't show this duty. The veteran may still have done it.",
    }
}

fn waiting(check: &Check) -> Option<&'static str> {
    let waits = check.findings.iter().any(|finding| finding.status == FindingStatus::InReview);
    waits.then_some("A proposal on this duty awaits a counselor's review.")
}
