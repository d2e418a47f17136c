//! What a run reports, while it lasts and when it ends.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::app::providers::Mode;
use crate::base::named::named_enum;

/// No event but the last holds the model's prose.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The model's turn begins.
    Step {
        number: u16,
    },
    ToolCall {
        tool: String,
        arguments: Value,
    },
    ToolResult(Call),
    /// A request to the provider failed, and will be repeated.
    Retry {
        cause: String,
    },
    Done(Box<Run>),
}

impl Event {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Step { .. } => "step",
            Self::ToolCall { .. } => "tool_call",
            Self::ToolResult(_) => "tool_result",
            Self::Retry { .. } => "retry",
            Self::Done(_) => "done",
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Run {
    pub status: RunStatus,
    /// Why the run is incomplete.
    pub stopped: Option<String>,
    /// The model's words, less what was withheld. Null where the run is incomplete, or all was withheld.
    pub answer: Option<String>,
    /// One for each sentence that failed the check.
    pub withheld: Vec<Withheld>,
    /// The case evidence that the answer cites.
    pub citations: Vec<Citation>,
    pub calls: Vec<Call>,
    pub provider: String,
    pub model: String,
    pub mode: Mode,
    pub usage: Usage,
    pub release: String,
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum RunStatus {
        Complete = "complete",
        /// It hit a bound, or the provider failed.
        Incomplete = "incomplete",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Call {
    pub tool: String,
    pub arguments: Value,
    pub asked_by: Asker,
    /// The tool's whole reply, or null where it failed.
    pub result: Option<Value>,
    pub error: Option<String>,
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Asker {
        Model = "model",
        /// The fixed pipeline, or the rule that a code is always looked up.
        Assistant = "assistant",
    }
}

/// Says what was wrong with a sentence, and never repeats it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Withheld {
    pub reason: Reason,
    pub detail: String,
}

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Reason {
        UnknownCode = "unknown_code",
        UnrecordedMapping = "unrecorded_mapping",
        UnsupportedClaim = "unsupported_claim",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Citation {
    /// As it stands in the answer's brackets: E1, E2...
    pub label: String,
    /// As the tool returned it.
    pub evidence: Value,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Usage {
    pub steps: u16,
    pub retries: u16,
    /// As the provider counted them.
    pub input_tokens: i64,
    pub output_tokens: i64,
}
