//! The work that a sandboxed child process does.

use crate::{Error, Result, documents, sandbox};

pub fn run(job: &str) -> Result<()> {
    match job {
        "document" => sandbox::serve(documents::run_job),
        _ => Err(Error::invalid(format!("there is no job {job}"))),
    }
}
