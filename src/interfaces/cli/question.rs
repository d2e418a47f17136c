//! Asking the person at the terminal. A script is never asked.

use std::io::IsTerminal;

use super::print;
use crate::{Error, Result};

/// For a command that is hard to undo.
#[derive(clap::Args)]
pub struct Certainty {
    /// Don't ask first
    #[arg(long, short)]
    yes: bool,
}

impl Certainty {
    pub fn require(&self, question: impl FnOnce() -> Result<String>) -> Result<()> {
        if self.yes || !can_ask() {
            return Ok(());
        }
        match ask(&format!("{} [y/N]", question()?))?.as_deref() {
            Some("y" | "yes") => Ok(()),
            _ => Err(Error::Conflict("Nothing was changed.".into())),
        }
    }
}

pub fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

/// The answer in lower case, or `None` at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    eprint!("{} ", print::printable(question));
    Ok(std::io::stdin().lines().next().transpose()?.map(|answer| answer.trim().to_lowercase()))
}
