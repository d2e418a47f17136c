//! The commands for evaluation harnesses.

use super::Invocation;
use crate::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _invocation: &Invocation) -> Result<()> {
    match command {}
}
