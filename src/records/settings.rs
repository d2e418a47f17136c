//! How long logins and tokens last.

use std::num::NonZeroU16;

use serde::Deserialize;

/// The `[accounts]` section of the configuration.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AccountSettings {
    pub token_days: NonZeroU16,
    pub case_token_days: NonZeroU16,
    pub session_hours: NonZeroU16,
    pub max_failed_logins: NonZeroU16,
    pub lockout_minutes: NonZeroU16,
}
