//! `lookup --file`: adding the mappings to a table of codes.

use clap::ArgMatches;
use serde_json::Value;

use super::Invocation;
use crate::Result;

/// Adds this mode's options to the `lookup` command.
pub fn extend(lookup: clap::Command) -> clap::Command {
    lookup
}

/// `None` where no file was named. `arguments` are the look-up's other options.
pub fn run(
    _matches: &ArgMatches,
    _arguments: &Value,
    _invocation: &Invocation,
) -> Option<Result<()>> {
    None
}
