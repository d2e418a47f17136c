//! The commands that serve agents.

use std::io::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Invocation;
use crate::Result;
use crate::interfaces::mcp;
use crate::tools::REGISTRY;
use crate::tools::formats::{self, Format};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the tools' definitions for a model vendor, as a JSON array
    Tools {
        /// Whose format to use
        #[arg(long, default_value = "mcp", value_parser = format_parser())]
        format: Format,
        /// Include the tools that need a case's or an analyst's token
        #[arg(long)]
        all: bool,
    },
    /// Serve the tools to an MCP client on standard input and output
    Mcp,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.as_str()))
        .try_map(|name| name.parse::<Format>())
}

pub fn run(command: Command, invocation: &Invocation) -> Result<()> {
    let (app, token) = (&invocation.app, invocation.token());
    let caller = app.records.authenticate(token.as_deref())?;
    match command {
        Command::Tools { format, all } => {
            let tools: Vec<_> = if all {
                REGISTRY.iter().collect()
            } else {
                formats::offered_to(&caller).collect()
            };
            let definitions: Vec<_> =
                tools.into_iter().map(|tool| formats::definition(tool, format)).collect();
            Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&definitions)?)?)
        }
        Command::Mcp => {
            app.start_serving()?;
            invocation.block_on(mcp::serve_stdio(app.clone(), token))
        }
    }
}
