//! `propose_evidence`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::Context;
use crate::records::Access;
use crate::reply::{Nothing, Reply};
use crate::tools::Tool;
use crate::workers::Cost;
use crate::{Error, Result};

pub struct ProposeEvidence;

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Arguments {}

impl Tool for ProposeEvidence {
    const NAME: &str = "propose_evidence";
    const DESCRIPTION: &str = "Not built yet.";
    const COST: Cost = Cost::Instant;
    const ACCESS: Access = Access::Case;

    type Arguments = Arguments;
    type Item = Nothing;
    type Extra = Nothing;

    fn answer(_: &Context, _: Arguments) -> Result<Reply<Nothing>> {
        Err(Error::Unavailable("This tool is not built yet.".into()))
    }
}
