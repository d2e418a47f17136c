//! Which language models the assistant may use, and within which bounds.

use serde::Deserialize;

/// The `[assistant]` section of the configuration.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssistantSettings {}
