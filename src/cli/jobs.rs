//! The work that a sandboxed child process does.

use crate::{Error, Result};

/// Reads the job's input from standard input and writes its result to standard output.
pub fn run(job: &str) -> Result<()> {
    Err(Error::invalid(format!("there is no job {job}")))
}
