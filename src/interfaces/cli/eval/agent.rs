//! `eval agent`: the assistant's calls beside the direct ones.

use std::path::PathBuf;

use crate::Result;
use crate::assistant::{self, Comparison, Expected};
use crate::base::text;
use crate::interfaces::cli::Invocation;
use crate::interfaces::cli::chat::Choices;
use crate::interfaces::cli::print::Screen;

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON lines: each has a question, and may have the tool and the arguments that answer it
    questions: PathBuf,
    #[command(flatten)]
    choices: Choices,
}

pub fn run(arguments: &Arguments, invocation: &Invocation) -> Result<()> {
    let expected = Expected::read_all(&arguments.questions)?;
    let (asking, context) = (arguments.choices.prepare(invocation)?, invocation.context()?);
    let comparison = invocation.block_on(assistant::compare(&context, expected, &asking))?;
    invocation.show(&comparison, lay_out)
}

fn lay_out(screen: &mut Screen, comparison: &Comparison) {
    let mark = |agrees: bool| if agrees { "yes" } else { "no" }.to_owned();
    let header =
        ["Question", "Direct", "Assistant", "Tool", "Arguments", "Rows", "Withheld", "Run"];
    let rows = comparison.trials.iter().map(|trial| {
        let called: Vec<&str> = trial.run.calls.iter().map(|call| call.tool.as_str()).collect();
        [
            text::shorten(&text::tidy(&trial.question), 40).into(),
            trial.tool.clone(),
            called.join(", "),
            mark(trial.agreement.tool),
            trial.agreement.arguments.map_or("-".into(), mark),
            mark(trial.agreement.rows),
            trial.run.withheld.len().to_string(),
            trial.run.status.to_string(),
        ]
    });
    screen.table(0, [header.map(String::from)].into_iter().chain(rows));
    screen.gap();
    let figures = comparison
        .summary
        .iter()
        .map(|(name, share)| [name.replace('_', " "), format!("{} of {}", share.count, share.of)]);
    screen.table(0, figures);
}
