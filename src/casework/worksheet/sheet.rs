//! The worksheet's rows, and the resume list.

use schemars::JsonSchema;
use serde::Serialize;

use super::former_tasks::{self, FormerTask};
use crate::app::Context;
use crate::base::named::named_enum;
use crate::base::onet_code::OnetCode;
use crate::base::reply::{Outcome, ReferenceLayer, Source};
use crate::base::text;
use crate::casework::cases::{self, Check, Checker, Duty, Finding, Quote, Summary};
use crate::casework::evidence;
use crate::records::{CaseScope, Time};
use crate::references::occupation::{self, Occupation};
use crate::references::requirements::{self, Task};
use crate::release::sample;
use crate::{Error, Result};

/// More unconfirmed quotes than this are not read at a desk.
const MAX_POSSIBLE_MATCHES: usize = 3;
const HAS_FORMER_TASKS: &str = "The O*NET data now in use no longer lists some of the confirmed tasks. They stay at the end of the worksheet, and in the resume list.";

named_enum! {
    /// What the case shows about a task. None of these is a verdict on the veteran.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum RowStatus {
        Confirmed = "confirmed",
        PossibleMatch = "possible_match",
        AskTheVeteran = "ask_the_veteran",
    }
}

impl RowStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Confirmed => "Confirmed",
            Self::PossibleMatch => "Possible match",
            Self::AskTheVeteran => "Ask the veteran",
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Worksheet {
    pub case: Summary,
    pub occupation: Occupation,
    /// One for each task, the most important first, and then for each confirmed task that O*NET no longer lists.
    pub rows: Vec<Row>,
    /// The confirmed quotes of the rows, each once.
    pub resume: Vec<ResumeLine>,
    pub notes: Vec<String>,
    pub release: String,
    pub made_at: Time,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Row {
    pub requirement: Requirement,
    pub status: RowStatus,
    /// What was confirmed, or else the best possible matches.
    pub evidence: Vec<Quote>,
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

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ResumeLine {
    #[serde(flatten)]
    pub quote: Quote,
    /// Where it was confirmed only for tasks that the release in use no longer lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

/// One task of the occupation, as O*NET words it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Requirement {
    pub layer: ReferenceLayer,
    pub source: Source,
    #[serde(flatten)]
    pub task: Task,
}

impl Worksheet {
    /// Blocks while it checks every task.
    pub fn new(context: &Context, case: &CaseScope, code: &OnetCode) -> Result<Self> {
        let db = &context.release.db;
        // Read first, so that its revision claims no decision that the rows lack.
        let summary = Summary::read(context, case)?;
        let checker = Checker::open(context, case)?;
        let findings = checker.findings_with_tasks(context)?;
        let occupation = occupation::by_code(db, code)?
            .or_else(|| former_tasks::occupation(code, &findings))
            .ok_or_else(|| Error::NotFound(format!("No occupation has the code {code}.")))?;
        let tasks = requirements::tasks(db, code)?;
        let duties: Vec<Duty> = tasks
            .iter()
            .map(|task| Duty { text: task.text.clone(), task_id: Some(task.task_id) })
            .collect();
        let checks = checker.check_together(&duties)?;
        let row = |(task, check)| {
            let (layer, source) = (occupation.layer, occupation.source.clone());
            Row::new(Requirement { layer, source, task }, check)
        };
        let mut rows: Vec<Row> = tasks.into_iter().zip(checks).map(row).collect();
        for FormerTask { duty, requirement, note } in former_tasks::of(code, &duties, &findings) {
            rows.push(Row { note: Some(note), ..Row::new(requirement, checker.decided(&duty)) });
        }
        let notes = [
            (rows.len() > duties.len()).then_some(HAS_FORMER_TASKS),
            duties
                .is_empty()
                .then_some("O*NET lists no tasks for this occupation. Try a related one."),
            cases::embedder(context).err(),
            context.release.manifest.sample.then_some(sample::NOTICE),
        ];
        Ok(Self {
            case: summary,
            resume: resume(&rows),
            notes: notes.into_iter().flatten().map(String::from).collect(),
            release: context.release.id.clone(),
            made_at: Time::now(),
            occupation,
            rows,
        })
    }

    pub fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status == status).count()
    }
}

impl Row {
    fn new(requirement: Requirement, check: Check) -> Self {
        let ruled_out = check.is_ruled_out();
        let (status, evidence) = if check.outcome == Outcome::Confirmed {
            (RowStatus::Confirmed, check.quotes)
        } else {
            let possible = distinct(check.proposed().chain(&check.quotes), |quote| quote);
            let possible: Vec<_> = possible.take(MAX_POSSIBLE_MATCHES).cloned().collect();
            let found = !possible.is_empty();
            (if found { RowStatus::PossibleMatch } else { RowStatus::AskTheVeteran }, possible)
        };
        let question = evidence.is_empty().then(|| evidence::question(&requirement.task.text));
        Self {
            requirement,
            status,
            evidence,
            question,
            ruled_out,
            findings: check.findings,
            note: None,
        }
    }

    /// What stands in an export where there is no quote.
    pub(super) fn remark(&self) -> &str {
        match &self.question {
            _ if self.ruled_out => "A counselor reviewed this task, and did not confirm it.",
            Some(question) => question,
            None => "",
        }
    }
}

fn resume(rows: &[Row]) -> Vec<ResumeLine> {
    let confirmed = rows.iter().filter(|row| row.status == RowStatus::Confirmed);
    let lines = confirmed.flat_map(|row| {
        row.evidence.iter().map(|quote| ResumeLine { quote: quote.clone(), note: row.note })
    });
    distinct(lines, |line| &line.quote).collect()
}

/// The same words in two documents count once.
fn distinct<T>(
    items: impl Iterator<Item = T>,
    quote: impl Fn(&T) -> &Quote,
) -> impl Iterator<Item = T> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.filter(move |item| seen.insert(text::squash(&quote(item).text)))
}
