//! The same questions answered directly and through the assistant, to measure what a model gets right.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Asker, Call, Question, Run, RunStatus};
use crate::app::Context;
use crate::base::text;
use crate::eval::TextFile;
use crate::tools::ask::Ask;
use crate::tools::{self, Tool, formats};
use crate::{Error, Result};

/// The tools that answer each of `ask`'s routes.
const ROUTES: [(&str, &[&str]); 4] = [
    ("lookup", &["lookup_crosswalk", "list_military_codes"]),
    ("occupation", &["get_occupation"]),
    ("search", &["search_references", "match_occupations"]),
    ("evidence", &["check_evidence"]),
];

/// What tells one result from another, whatever its score or the passages beside it.
const IDENTITY: [&str; 8] = [
    "layer",
    "id",
    "onet_code",
    "service",
    "personnel_category",
    "military_code",
    "military_title",
    "text",
];

/// A question, and the call that answers it. With no call given, `ask` answers it.
#[derive(Debug, Deserialize)]
pub struct Expected {
    #[serde(alias = "text")]
    question: String,
    tool: Option<String>,
    arguments: Option<Map<String, Value>>,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub summary: BTreeMap<&'static str, Share>,
    pub trials: Vec<Trial>,
}

#[derive(Debug, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

#[derive(Debug, Serialize)]
pub struct Trial {
    pub question: String,
    /// The direct call, and its reply.
    pub tool: String,
    pub arguments: Value,
    pub reply: Value,
    pub agreement: Agreement,
    pub run: Run,
}

#[derive(Debug, Serialize)]
pub struct Agreement {
    /// Whether the run called the right tool,
    pub tool: bool,
    /// and whether it was the model that chose to.
    pub chosen_by_model: bool,
    /// Whether it sent each expected argument. Null where the question gives none.
    pub arguments: Option<bool>,
    /// Whether a call's results and the direct ones are the same, as far as both go.
    pub rows: bool,
}

impl Expected {
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let file = TextFile::read(path)?;
        let lines = file
            .lines()
            .map(|(number, line)| Self::read(line).map_err(|cause| file.error(number, cause)));
        let all: Vec<Self> = lines.collect::<Result<_>>()?;
        if all.is_empty() {
            return Err(file.origin.holds_no("questions"));
        }
        Ok(all)
    }

    fn read(line: &str) -> Result<Self, String> {
        let expected: Self = serde_json::from_str(line)
            .map_err(|cause| format!("it should be a JSON object with a question: {cause}"))?;
        match (&expected.tool, &expected.arguments) {
            _ if expected.question.trim().is_empty() => Err("its question is empty".into()),
            (None, None) => Ok(expected),
            (Some(name), Some(_)) => match tools::find(name).map_err(|error| error.to_string())? {
                tool if tool.read_only => Ok(expected),
                _ => Err(format!("{name} changes a case, so it can't be compared")),
            },
            _ => Err("give both tool and arguments, or neither".into()),
        }
    }

    fn call(&self) -> (&str, Value) {
        match (&self.tool, &self.arguments) {
            (Some(tool), Some(arguments)) => (tool, arguments.clone().into()),
            _ => (Ask::NAME, json!({"question": self.question})),
        }
    }

    fn agreement(&self, reply: &Value, calls: &[Call]) -> Agreement {
        let (tool, _) = self.call();
        let wanted = route_of(tool, Some(reply));
        let is_right = |call: &&Call| {
            let either_routes = tool == Ask::NAME || call.tool == Ask::NAME;
            call.tool == tool
                || (either_routes
                    && wanted.is_some()
                    && route_of(&call.tool, call.result.as_ref()) == wanted)
        };
        let right: Vec<&Call> = calls.iter().filter(is_right).collect();
        let sends = |call: &Call, arguments: &Map<String, Value>| {
            arguments.iter().all(|(name, value)| loosely(&call.arguments[name]) == loosely(value))
        };
        Agreement {
            tool: !right.is_empty(),
            chosen_by_model: right.iter().any(|call| call.asked_by == Asker::Model),
            arguments: self
                .arguments
                .as_ref()
                .map(|arguments| right.iter().any(|call| sends(call, arguments))),
            rows: right.iter().flat_map(|call| &call.result).any(|other| same_rows(reply, other)),
        }
    }
}

/// `asking` gives the mode and the provider. The direct calls all come first, so that a bad line costs no model's time.
pub async fn compare(
    context: &Context,
    questions: Vec<Expected>,
    asking: &Question,
) -> Result<Comparison> {
    let mut replies = Vec::new();
    for (number, expected) in (1..).zip(&questions) {
        let (tool, arguments) = expected.call();
        let reply = formats::call_by_name(context, tool, arguments).await;
        replies.push(reply.map_err(|error| Error::invalid(format!("question {number}: {error}")))?);
    }
    let mut trials = Vec::new();
    for (expected, reply) in questions.iter().zip(replies) {
        let question = expected.question.clone();
        let run = super::answer(
            context.clone(),
            Question { question: question.clone(), ..asking.clone() },
        )
        .await?;
        let ((tool, arguments), agreement) =
            (expected.call(), expected.agreement(&reply, &run.calls));
        trials.push(Trial { question, tool: tool.into(), arguments, reply, agreement, run });
    }
    let share = |judge: fn(&Trial) -> Option<bool>| Share {
        count: trials.iter().filter(|trial| judge(trial) == Some(true)).count(),
        of: trials.iter().filter_map(judge).count(),
    };
    let summary = BTreeMap::from([
        ("right_tool", share(|trial| Some(trial.agreement.tool))),
        ("right_tool_chosen_by_model", share(|trial| Some(trial.agreement.chosen_by_model))),
        ("same_arguments", share(|trial| trial.agreement.arguments)),
        ("same_rows", share(|trial| Some(trial.agreement.rows))),
        ("complete", share(|trial| Some(trial.run.status == RunStatus::Complete))),
        ("with_sentences_withheld", share(|trial| Some(!trial.run.withheld.is_empty()))),
    ]);
    Ok(Comparison { summary, trials })
}

fn route_of<'a>(tool: &str, reply: Option<&'a Value>) -> Option<&'a str> {
    let listed = ROUTES.iter().find(|(_, tools)| tools.contains(&tool)).map(|(route, _)| *route);
    listed.or_else(|| reply?["route"].as_str())
}

/// A value however it was typed: `"Air Force"` as `air_force`, `"5"` as `5`.
fn loosely(value: &Value) -> String {
    text::squash(&value.as_str().map_or_else(|| value.to_string(), String::from))
}

fn same_rows(one: &Value, other: &Value) -> bool {
    let [one, other] =
        [one, other].map(|reply| reply["results"].as_array().map_or(&[][..], Vec::as_slice));
    let is_same =
        |(one, other): (&Value, &Value)| IDENTITY.iter().all(|field| one[field] == other[field]);
    one.is_empty() == other.is_empty() && one.iter().zip(other).all(is_same)
}
