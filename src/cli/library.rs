//! The commands for the organisation's library.

use super::Invocation;
use crate::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _invocation: &Invocation) -> Result<()> {
    match command {}
}
