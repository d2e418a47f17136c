//! Refitting the ranking weights.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Invocation;
use super::print::{Screen, Tone};
use crate::eval::{Dataset, DatasetFiles, JudgedQuery, TextFile, TopicField};
use crate::matching::Signal;
use crate::matching::fit::{self, Fitted, LabelledSet, Style};
use crate::tools::match_occupations::ranker;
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
    let fitted = fit::fit(ranker(&context)?, &sets, left_out, &*invocation.progress)?;
    invocation.show(&fitted, lay_out)?;
    let Some(out) = arguments.out else { return Ok(()) };
    std::fs::write(&out, serde_json::to_string_pretty(&fitted.weights)? + "\n")
        .map_err(|cause| Error::invalid(format!("could not write {}: {cause}", out.display())))
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).display().to_string()
}

fn duties(folder: &Path, style: Style) -> Result<LabelledSet> {
    let dataset =
        Dataset::read(DatasetFiles::find(folder, None, None, None)?, &[TopicField::Title])?;
    let code = |typed: &String| {
        let refuse = |cause| format!("{}: {typed:?} is judged, but {cause}", folder.display());
        typed.parse().map_err(refuse).map_err(Error::Invalid)
    };
    let labelled = |JudgedQuery { text, grades, .. }| {
        let right = grades.iter().filter(|(_, grade)| **grade > 0);
        Ok((text, right.map(|(typed, _)| code(typed)).collect::<Result<_>>()?))
    };
    let texts = dataset.queries.into_iter().map(labelled).collect::<Result<_>>()?;
    Ok(LabelledSet { name: name(folder), style, texts })
}

fn off_topic(path: &Path) -> Result<LabelledSet> {
    let file = TextFile::read(path)?;
    let read = |(line, json)| {
        let object: Value = serde_json::from_str(json).unwrap_or_default();
        let text = object["text"].as_str().filter(|text| !text.trim().is_empty());
        let text =
            text.ok_or_else(|| file.error(line, "it should be one JSON object with a `text`"))?;
        Ok((text.into(), BTreeSet::new()))
    };
    let texts = file.lines().map(read).collect::<Result<_>>()?;
    Ok(LabelledSet { name: name(path), style: Style::OffTopic, texts })
}

fn lay_out(screen: &mut Screen, fitted: &Fitted) {
    let row = |label: String, cells: Vec<String>| [vec![label], cells].concat();
    let mut rows = vec![row(String::new(), fitted.sets.clone())];
    rows.push(row(
        "matched".into(),
        fitted.trials[0].figures.iter().map(|figures| format!("{:.3}", figures.matched)).collect(),
    ));
    rows.extend(fitted.trials.iter().map(|trial| {
        let label = trial.without.map_or("MRR@10".into(), |signal| format!("  without {signal}"));
        row(
            label,
            trial
                .figures
                .iter()
                .filter_map(|figures| figures.mrr_at_10)
                .map(|mrr| format!("{mrr:.3}"))
                .collect(),
        )
    }));
    screen.line(0, Tone::Heading, "Cross-validated");
    screen.table(2, rows);
}
