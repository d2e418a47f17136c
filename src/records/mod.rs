//! All that people typed: accounts, cases, evidence, the review queue and the audit log.

use std::path::Path;

use serde::Deserialize;

use crate::{Error, Result};

/// The `[accounts]` section of the configuration.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AccountSettings {}

/// `records.db`, which is opened on first use and created on first write.
pub struct Records {}

/// Who is asking.
#[derive(Debug, Clone)]
pub enum Caller {
    /// Has no credential, and may use the public references.
    Anonymous,
}

/// What a tool reads or changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Public,
    /// The one case that the caller is bound to.
    Case,
    Analyst,
}

impl Caller {
    pub fn require(&self, access: Access) -> Result<()> {
        if access == Access::Public {
            Ok(())
        } else {
            Err(Error::LoginRequired("This tool needs a token.".into()))
        }
    }

    pub fn is_logged_in(&self) -> bool {
        false
    }
}

impl Records {
    pub fn at(_home: &Path, _settings: &AccountSettings) -> Self {
        Self {}
    }

    pub fn authenticate(&self, token: Option<&str>) -> Result<Caller> {
        token.map_or(Ok(Caller::Anonymous), |_| {
            Err(Error::LoginRequired("The token is unknown, revoked or expired.".into()))
        })
    }

    /// Does nothing for an anonymous caller.
    pub fn audit_tool(&self, _caller: &Caller, _tool: &str, _release: &str) -> Result<()> {
        Ok(())
    }
}
