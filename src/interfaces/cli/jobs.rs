//! The work that a sandboxed child process does.

use crate::base::sandbox;
use crate::tools::queries;
use crate::{Error, Result, documents};

pub fn run(job: &str) -> Result<()> {
    match job {
        "document" => sandbox::serve(documents::run_job),
        "query" => sandbox::serve(queries::run_job),
        _ => Err(Error::invalid(format!("there is no job {job}"))),
    }
}
