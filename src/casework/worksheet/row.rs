//! One task or line of a posting, and what the case shows about it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::named::named_enum;
use crate::base::reply::{Outcome, ReferenceLayer, Source};
use crate::base::text;
use crate::casework::cases::{Check, Duty, Finding, FindingStatus, LineKind, PostingLine, Quote};
use crate::casework::evidence;
use crate::references::requirements::Task;

/// More unconfirmed quotes than this are not read at a desk.
const MAX_POSSIBLE_MATCHES: usize = 3;

named_enum! {
    /// What the case shows about a task. None of these is a verdict on the veteran.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum RowStatus {
        Confirmed = "confirmed",
        PossibleMatch = "possible_match",
        AskTheVeteran = "ask_the_veteran",
        RuledOut = "ruled_out",
    }
}

impl RowStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Confirmed => "Confirmed",
            Self::PossibleMatch => "Possible match",
            Self::AskTheVeteran => "Ask the veteran",
            Self::RuledOut => "Ruled out",
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Row {
    pub requirement: Requirement,
    pub status: RowStatus,
    /// What was confirmed, or else the best likely matches.
    pub evidence: Vec<Quote>,
    /// The likely matches beyond those.
    pub more: Vec<Quote>,
    /// Passages that are more often wrong than right. They don't bear on the status.
    pub faint: Vec<Quote>,
    /// What to ask, where the documents don't say.
    pub question: Option<String>,
    /// Whether a counselor has reviewed the task and confirmed nothing for it.
    pub ruled_out: bool,
    /// What has been proposed and decided on this task.
    pub findings: Vec<Finding>,
    /// For a task that the release in use no longer lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

/// One task as O*NET words it, or one line of a posting.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Requirement {
    pub layer: ReferenceLayer,
    pub source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task_id: Option<u32>,
    /// Its number in its posting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// An O*NET task is a duty.
    pub kind: LineKind,
    pub text: String,
    /// False for a task that only some in the occupation do.
    pub core: bool,
}

impl Requirement {
    pub(super) fn of_task(Task { task_id, text, core }: Task, source: Source) -> Self {
        let (layer, kind) = (ReferenceLayer::default(), LineKind::Duty);
        Self { layer, source, task_id: Some(task_id), line: None, kind, text, core }
    }

    pub(super) fn of_line(line: &PostingLine, source: Source) -> Self {
        let PostingLine { number, kind, text } = line.clone();
        let layer = ReferenceLayer::default();
        Self { layer, source, task_id: None, line: Some(number), kind, text, core: true }
    }

    pub(super) fn duty(&self) -> Duty {
        Duty { text: self.text.clone(), task_id: self.task_id }
    }

    fn question(&self) -> String {
        match self.kind {
            LineKind::Requirement => {
                "Do you meet this requirement? If so, what shows it, and since when?".into()
            }
            _ => evidence::question(&self.text),
        }
    }
}

impl Row {
    pub(super) fn new(requirement: Requirement, check: Check) -> Self {
        let (ruled_out, is_confirmed) = (check.is_ruled_out(), check.outcome == Outcome::Confirmed);
        // A passage is in review too once a decision on it is undone. That makes it no likelier than it was.
        let was_proposed = |quote: &&Quote| {
            let mut on_it = check.findings.iter().filter(|f| f.rests_on(Some(quote)));
            on_it.any(Finding::began_as_a_proposal)
        };
        let (proposed, reopened): (Vec<_>, Vec<_>) = check.proposed().partition(was_proposed);
        let (confirmed, found) = match is_confirmed {
            true => (&check.quotes[..], &check.further[..]),
            false => (&[][..], &check.quotes[..]),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        seen.extend(confirmed.iter().map(|quote| text::squash(&quote.text)));
        let mut is_new = |quote: &&Quote| seen.insert(text::squash(&quote.text));
        let mut more: Vec<_> =
            proposed.into_iter().chain(found).filter(&mut is_new).cloned().collect();
        let faint = reopened.into_iter().chain(&check.faint).filter(&mut is_new).cloned().collect();
        let (status, evidence) = match more.len() {
            _ if is_confirmed => (RowStatus::Confirmed, confirmed.to_vec()),
            _ if ruled_out => (RowStatus::RuledOut, Vec::new()),
            0 => (RowStatus::AskTheVeteran, Vec::new()),
            likely => {
                (RowStatus::PossibleMatch, more.drain(..likely.min(MAX_POSSIBLE_MATCHES)).collect())
            }
        };
        let question = (status == RowStatus::AskTheVeteran).then(|| requirement.question());
        let findings = check.findings;
        Self {
            requirement,
            status,
            evidence,
            more,
            faint,
            question,
            ruled_out,
            findings,
            note: None,
        }
    }

    /// The decision that confirmed a quote.
    pub fn confirmation_of(&self, quote: &Quote) -> Option<&Finding> {
        self.findings
            .iter()
            .find(|f| f.status == FindingStatus::Confirmed && f.rests_on(Some(quote)))
    }

    /// Whether those words are confirmed for it, from any document.
    pub fn has_confirmed(&self, quote: &Quote) -> bool {
        self.status == RowStatus::Confirmed
            && self.evidence.iter().any(|own| text::same_words(&own.text, &quote.text))
    }

    /// The decisions that rule it out.
    pub fn rulings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.ruled_out && finding.rules_out_its_duty())
    }

    /// The decisions that rejected a passage on its own.
    pub fn rejections(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| {
            finding.status == FindingStatus::Rejected
                && finding.quotes_a_passage()
                && !finding.is_rejected_with_its_duty()
        })
    }

    /// What stands in an export where there is no quote.
    pub fn remark(&self) -> String {
        if !self.ruled_out {
            return self.question.clone().unwrap_or_default();
        }
        let answer = self.rulings().find_map(|ruling| ruling.quote.as_ref());
        let answer = answer.map(|answer| format!(" The veteran said: “{}”", answer.text));
        format!("A counselor ruled this out.{}", answer.unwrap_or_default())
    }
}
