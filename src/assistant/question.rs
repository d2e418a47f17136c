//! What the assistant is asked.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::providers::Mode;
use crate::base::text::thousands;
use crate::{Error, Result};

const MAX_CHARS: usize = 20_000;
/// Older turns are left out, so that a long chat costs no more for each question.
const MAX_TURNS: usize = 8;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub question: String,
    /// The conversation so far, oldest first. It gives context, and supports nothing in the answer.
    #[serde(default)]
    pub history: Vec<Turn>,
    /// In place of `assistant.mode`.
    pub mode: Option<Mode>,
    /// One of the configured providers, in place of `assistant.provider`.
    pub provider: Option<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub question: String,
    pub answer: String,
}

impl Question {
    pub(super) fn check(&self) -> Result<()> {
        if self.question.trim().is_empty() {
            return Err(Error::invalid("`question` is empty."));
        }
        let earlier = self.recent_turns().flat_map(|turn| [&turn.question, &turn.answer]);
        if earlier.chain([&self.question]).any(|text| text.chars().count() > MAX_CHARS) {
            return Err(Error::invalid(format!(
                "A question or an earlier answer may hold at most {} characters.",
                thousands(MAX_CHARS)
            )));
        }
        Ok(())
    }

    /// Providers refuse an empty message, so a turn that got no answer is left out.
    pub(super) fn recent_turns(&self) -> impl Iterator<Item = &Turn> {
        let recent = &self.history[self.history.len().saturating_sub(MAX_TURNS)..];
        recent
            .iter()
            .filter(|turn| !turn.question.trim().is_empty() && !turn.answer.trim().is_empty())
    }

    /// All that the user has typed.
    pub(super) fn typed(&self) -> String {
        let earlier = self.recent_turns().map(|turn| turn.question.as_str());
        earlier.chain([self.question.as_str()]).collect::<Vec<_>>().join("\n")
    }
}
