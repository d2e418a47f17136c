//! The worksheet's rows, and the resume list.

use schemars::JsonSchema;
use serde::Serialize;

use crate::app::Context;
use crate::cases::{self, Check, Checker, Duty, Finding, Quote, Summary};
use crate::named::named_enum;
use crate::onet_code::OnetCode;
use crate::records::{CaseScope, Time};
use crate::reference::occupation::{self, Occupation};
use crate::reference::requirements::{self, Task};
use crate::release::sample;
use crate::reply::{Outcome, ReferenceLayer, Source};
use crate::{Error, Result, evidence};

/// More unconfirmed quotes than this are not read at a desk.
const MAX_POSSIBLE_MATCHES: usize = 3;

named_enum! {
    /// What the case shows about a task. None of these is a verdict on the veteran.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Status {
        Confirmed = "confirmed",
        PossibleMatch = "possible_match",
        AskTheVeteran = "ask_the_veteran",
    }
}

impl Status {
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
    /// One for each task, the most important first.
    pub rows: Vec<Row>,
    /// The confirmed quotes of the rows, each once.
    pub resume: Vec<Quote>,
    pub notes: Vec<String>,
    pub release: String,
    pub made_at: Time,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Row {
    pub requirement: Requirement,
    pub status: Status,
    /// What was confirmed, or else the best possible matches.
    pub evidence: Vec<Quote>,
    /// What to ask, where the documents don't say.
    pub question: Option<String>,
    /// Whether a counselor has reviewed the task and confirmed nothing for it.
    pub ruled_out: bool,
    /// What has been proposed and decided on this task.
    pub findings: Vec<Finding>,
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
        let occupation = occupation::by_code(db, code)?
            .ok_or_else(|| Error::NotFound(format!("No occupation has the code {code}.")))?;
        let tasks = requirements::tasks(db, code)?;
        let duties: Vec<Duty> = tasks
            .iter()
            .map(|task| Duty { text: task.text.clone(), task_id: Some(task.task_id) })
            .collect();
        let checks = Checker::open(context, case)?.check_together(&duties)?;
        let row = |(task, check)| {
            let (layer, source) = (occupation.layer, occupation.source.clone());
            Row::new(Requirement { layer, source, task }, check)
        };
        let rows: Vec<Row> = tasks.into_iter().zip(checks).map(row).collect();
        let notes = [
            rows.is_empty()
                .then_some("O*NET lists no tasks for this occupation. Try a related one."),
            cases::embedder(context).err(),
            context.release.manifest.sample.then_some(sample::NOTICE),
        ];
        Ok(Self {
            case: Summary::read(context, case)?,
            resume: resume(&rows),
            notes: notes.into_iter().flatten().map(String::from).collect(),
            release: context.release.id.clone(),
            made_at: Time::now(),
            occupation,
            rows,
        })
    }

    pub fn count(&self, status: Status) -> usize {
        self.rows.iter().filter(|row| row.status == status).count()
    }
}

impl Row {
    fn new(requirement: Requirement, check: Check) -> Self {
        let ruled_out = check.is_ruled_out();
        let Check { outcome, quotes, findings } = check;
        let (status, evidence) = if outcome == Outcome::Confirmed {
            (Status::Confirmed, quotes)
        } else {
            let proposed = findings.iter().filter(|f| f.status == cases::Status::InReview);
            let proposed = proposed.filter(|_| !ruled_out).flat_map(|finding| &finding.quote);
            let possible = distinct(proposed.chain(&quotes), MAX_POSSIBLE_MATCHES);
            let found = !possible.is_empty();
            (if found { Status::PossibleMatch } else { Status::AskTheVeteran }, possible)
        };
        let question = evidence.is_empty().then(|| evidence::question(&requirement.task.text));
        Self { requirement, status, evidence, question, ruled_out, findings }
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

fn resume(rows: &[Row]) -> Vec<Quote> {
    let confirmed = rows.iter().filter(|row| row.status == Status::Confirmed);
    distinct(confirmed.flat_map(|row| &row.evidence), usize::MAX)
}

/// The same words in two documents count once.
fn distinct<'a>(quotes: impl Iterator<Item = &'a Quote>, limit: usize) -> Vec<Quote> {
    let mut seen = rustc_hash::FxHashSet::default();
    quotes.filter(|quote| seen.insert(&quote.text)).take(limit).cloned().collect()
}
