//! The assistant in a terminal.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::Value;

use super::Invocation;
use super::print::{Screen, Tone, printable};
use crate::agent::{self, Comparison, Event, Expected, Question, Run, Status, Turn};
use crate::providers::Mode;
use crate::{Error, Result, text};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Talk to the assistant, which needs a configured provider and DUTYREF_TOKEN
    Chat {
        /// One question to answer. With none, each line of standard input is one
        question: Vec<String>,
        #[command(flatten)]
        choices: Choices,
    },
}

#[derive(clap::Args)]
pub struct Choices {
    /// agent or fixed, in place of assistant.mode
    #[arg(long)]
    mode: Option<Mode>,
    /// One of the configured providers, in place of assistant.provider
    #[arg(long)]
    provider: Option<String>,
}

#[derive(clap::Args)]
pub struct Comparing {
    /// JSON lines: each has a question, and may have the tool and the arguments that answer it
    questions: PathBuf,
    #[command(flatten)]
    choices: Choices,
}

impl Choices {
    /// A question yet to be worded, once it is clear that the assistant can be asked.
    fn prepare(&self, invocation: &Invocation) -> Result<Question> {
        invocation.app.config.assistant.choose(self.provider.as_deref())?;
        if invocation.token().is_none() {
            return Err(Error::LoginRequired(
                "The assistant needs a token in DUTYREF_TOKEN. `dutyref user add NAME --role counselor` makes one.".into(),
            ));
        }
        invocation.context()?;
        invocation.app.start_serving()?;
        Ok(Question { mode: self.mode, provider: self.provider.clone(), ..Question::default() })
    }
}

pub fn run(
    Command::Chat { question: words, choices }: Command,
    invocation: &Invocation,
) -> Result<()> {
    let mut question = choices.prepare(invocation)?;
    if !words.is_empty() {
        question.question = words.join(" ");
        return match ask(&question, invocation)?.status {
            Status::Complete => Ok(()),
            Status::Incomplete => Err(Error::Unavailable("the run is incomplete".into())),
        };
    }
    while let Some(line) = next_line()? {
        question.question.clone_from(&line);
        match ask(&question, invocation) {
            Ok(run) => {
                question.history.extend(run.answer.map(|answer| Turn { question: line, answer }))
            }
            Err(Error::Invalid(cause)) => eprintln!("{cause}"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// The next line that is not blank, until the input ends or says so.
fn next_line() -> Result<Option<String>> {
    loop {
        if std::io::stdin().is_terminal() {
            eprint!("\n> ");
        }
        let Some(line) = std::io::stdin().lines().next().transpose()? else { return Ok(None) };
        match line.trim() {
            "" => {}
            "exit" | "quit" => return Ok(None),
            line => return Ok(Some(line.into())),
        }
    }
}

/// Shows the steps on standard error as they come, and then the run.
fn ask(question: &Question, invocation: &Invocation) -> Result<Run> {
    let context = invocation.context()?;
    let tell = |event: &Event| match event {
        Event::ToolCall { tool, arguments } => {
            eprintln!("{}", printable(&format!("· {tool} {arguments}")))
        }
        Event::Retry { cause } => eprintln!("· {cause} Trying again."),
        _ => {}
    };
    let run = invocation.block_on(async {
        agent::follow(agent::start(context, question.clone()).await?, tell).await
    })?;
    invocation.show(&run, lay_out)?;
    Ok(run)
}

fn lay_out(screen: &mut Screen, run: &Run) {
    for line in run.answer.iter().flat_map(|answer| answer.lines()) {
        screen.line(0, if line.ends_with(':') { Tone::Heading } else { Tone::Plain }, line);
    }
    for citation in &run.citations {
        let field = |place| citation.evidence.pointer(place).and_then(Value::as_str);
        let [said, name, version] = [
            field("/text").or(field("/military_code")),
            field("/source/name"),
            field("/source/version"),
        ]
        .map(Option::unwrap_or_default);
        screen.item(
            0,
            &format!("[{}] ", citation.label),
            Tone::Evidence,
            format!("{said} ({name}, {version})"),
        );
    }
    screen.gap();
    for withheld in &run.withheld {
        screen.item(0, "Withheld: ", Tone::Note, &withheld.detail);
    }
    if let Some(stopped) = &run.stopped {
        screen.item(0, "Incomplete: ", Tone::Note, stopped);
    }
    for call in &run.calls {
        let outcome = call.result.as_ref().and_then(|reply| reply["outcome"].as_str());
        let ending = outcome.or(call.error.as_deref()).unwrap_or_default();
        screen.line(0, Tone::Faint, format!("{}: {ending}{}", call.tool, sources(call)));
    }
    screen.line(0, Tone::Faint, format!("Worded by {}, from release {}.", run.model, run.release));
}

fn sources(call: &agent::Call) -> String {
    let results = call.result.iter().filter_map(|reply| reply["results"].as_array()).flatten();
    let named = results.filter_map(|result| {
        let source = &result["source"];
        Some(format!(
            "; {} from {} {}",
            result["layer"].as_str()?,
            source["name"].as_str()?,
            source["version"].as_str()?
        ))
    });
    named.collect::<BTreeSet<_>>().into_iter().collect()
}

/// `dutyref eval agent`.
pub fn compare(comparing: &Comparing, invocation: &Invocation) -> Result<()> {
    let expected = Expected::read_all(&comparing.questions)?;
    let (asking, context) = (comparing.choices.prepare(invocation)?, invocation.context()?);
    let comparison = invocation.block_on(agent::compare(&context, expected, &asking))?;
    invocation.show(&comparison, lay_out_comparison)
}

fn lay_out_comparison(screen: &mut Screen, comparison: &Comparison) {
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
