//! The work that a sandboxed child process does.

use crate::{Error, Result, documents, explore, sandbox};

pub fn run(job: &str) -> Result<()> {
    match job {
        "document" => sandbox::serve(documents::run_job),
        "query" => sandbox::serve(explore::run_job),
        _ => Err(Error::invalid(format!("there is no job {job}"))),
    }
}
