//! The assistant in a terminal.

use std::collections::BTreeSet;
use std::io::IsTerminal;

use super::Invocation;
use super::print::json::{list, text};
use super::print::{Screen, Tone, printable};
use crate::app::providers::Mode;
use crate::assistant::{self, Event, Question, Run, RunStatus, Turn};
use crate::{Error, Result};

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

impl Choices {
    /// A question yet to be worded, once it is clear that the assistant can be asked.
    pub fn prepare(&self, invocation: &Invocation) -> Result<Question> {
        invocation.app.config.assistant.choose(self.provider.as_deref())?;
        if invocation.token().is_none() {
            return Err(Error::LoginRequired(
                "The assistant needs a token in DUTYREF_TOKEN. `dutyref user add NAME --role counselor` makes one.".into(),
            ));
        }
        // A bad token is refused before the slow start.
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
            RunStatus::Complete => Ok(()),
            RunStatus::Incomplete => Err(Error::Unavailable("the run is incomplete".into())),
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
        assistant::follow(assistant::start(context, question.clone()).await?, tell).await
    })?;
    invocation.show(&run, lay_out)?;
    Ok(run)
}

fn lay_out(screen: &mut Screen, run: &Run) {
    for line in run.answer.iter().flat_map(|answer| answer.lines()) {
        screen.line(0, if line.ends_with(':') { Tone::Heading } else { Tone::Plain }, line);
    }
    for citation in &run.citations {
        let evidence = &citation.evidence;
        let said = evidence["text"].as_str().unwrap_or(text(&evidence["military_code"]));
        let source = &evidence["source"];
        let line = format!("{said} ({}, {})", text(&source["name"]), text(&source["version"]));
        screen.item(0, &format!("[{}] ", citation.label), Tone::Evidence, line);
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

/// Each layer and source of a call's results, once.
fn sources(call: &assistant::Call) -> String {
    let results = call.result.iter().flat_map(|reply| list(&reply["results"]));
    let named = results.map(|result| {
        let (layer, source) = (text(&result["layer"]), &result["source"]);
        format!("; {layer} from {} {}", text(&source["name"]), text(&source["version"]))
    });
    named.collect::<BTreeSet<_>>().into_iter().collect()
}
