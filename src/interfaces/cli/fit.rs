//! Refitting the ranking weights.

use std::path::PathBuf;

use super::Invocation;
use super::print::{Screen, Tone};
use crate::eval::labelled::{duties, off_topic};
use crate::references::matching::Signal;
use crate::references::matching::fit::{self, Fitted, Style};
use crate::{Error, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fit the weights of `match` to labelled duties, and cross-validate them
    Fit(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// BEIR folders of duties in military wording, judged by O*NET code. The release must not hold their texts
    #[arg(long, required = true, num_args = 1.., value_name = "DIR")]
    military: Vec<PathBuf>,
    /// The same, in civilian wording
    #[arg(long, required = true, num_args = 1.., value_name = "DIR")]
    civilian: Vec<PathBuf>,
    /// JSON lines, each with a `text` that is no duty
    #[arg(long, value_name = "FILE")]
    off_topic: PathBuf,
    /// Also cross-validate without each signal in turn
    #[arg(long)]
    ablate: bool,
    /// Write the weights here. The program is built with data/weights.json
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(Command::Fit(arguments): Command, invocation: &Invocation) -> Result<()> {
    let military = arguments.military.iter().map(|folder| duties(folder, Style::Military));
    let civilian = arguments.civilian.iter().map(|folder| duties(folder, Style::Civilian));
    let sets: Vec<_> =
        military.chain(civilian).chain([off_topic(&arguments.off_topic)]).collect::<Result<_>>()?;
    let context = invocation.context()?;
    context
        .embedder()
        .map_err(|why| Error::Unavailable(format!("fitting needs the model. {why}")))?;
    let left_out = if arguments.ablate { Signal::ALL } else { &[] };
    let fitted = fit::fit(context.ranker()?, &sets, left_out, &*invocation.progress)?;
    invocation.show(&fitted, lay_out)?;
    let Some(out) = arguments.out else { return Ok(()) };
    std::fs::write(&out, serde_json::to_string_pretty(&fitted.weights)? + "\n")
        .map_err(|cause| Error::invalid(format!("could not write {}: {cause}", out.display())))
}

fn lay_out(screen: &mut Screen, fitted: &Fitted) {
    let row = |label: &str, cells: Vec<String>| [vec![label.into()], cells].concat();
    let matched = fitted.trials[0].figures.iter().map(|figures| format!("{:.3}", figures.matched));
    let mut rows = vec![row("", fitted.sets.clone()), row("matched", matched.collect())];
    for trial in &fitted.trials {
        let label = trial.without.map_or("MRR@10".into(), |signal| format!("  without {signal}"));
        let means = trial.figures.iter().filter_map(|figures| figures.mrr_at_10);
        rows.push(row(&label, means.map(|mrr| format!("{mrr:.3}")).collect()));
    }
    screen.line(0, Tone::Heading, "Cross-validated");
    screen.table(2, rows);
}
