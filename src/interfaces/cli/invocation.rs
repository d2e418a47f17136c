//! The options that every command takes, and what it gets from them.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::print::Screen;
use super::progress::TerminalProgress;
use crate::Result;
use crate::app::config::Config;
use crate::app::{App, Context};

#[derive(clap::Args)]
pub struct Options {
    /// The folder that holds index/ and records.db
    #[arg(
        long,
        global = true,
        env = "DUTYREF_HOME",
        value_name = "DIR",
        help_heading = "Global options"
    )]
    home: Option<PathBuf>,
    /// The settings file
    #[arg(
        long,
        global = true,
        env = "DUTYREF_CONFIG",
        value_name = "FILE",
        help_heading = "Global options"
    )]
    config: Option<PathBuf>,
    /// Print JSON, as the HTTP API returns it
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
}

impl Options {
    fn load_config(&self) -> Result<Config> {
        Config::load(self.config.as_deref(), self.home.as_deref())
    }
}

pub struct Invocation {
    pub app: Arc<App>,
    pub json: bool,
    pub progress: Arc<TerminalProgress>,
}

impl Invocation {
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self::with_config(options.load_config()?, options.json))
    }

    /// An import keeps every core busy, so a thread that helped with one text would only get in the way.
    pub fn for_import(options: Options) -> Result<Self> {
        let mut config = options.load_config()?;
        config.embedding.threads = NonZero::<usize>::MIN;
        Ok(Self::with_config(config, options.json))
    }

    fn with_config(config: Config, json: bool) -> Self {
        let progress = Arc::new(TerminalProgress::default());
        Self { app: App::new(config, progress.clone()), json, progress }
    }

    /// The token in `DUTYREF_TOKEN`. No option takes one, since other users can read a command line.
    pub fn token(&self) -> Option<String> {
        std::env::var("DUTYREF_TOKEN")
            .ok()
            .map(|token| token.trim().to_owned())
            .filter(|token| !token.is_empty())
    }

    /// The context of that token, or an anonymous one.
    pub fn context(&self) -> Result<Context> {
        self.app.context(self.app.records.authenticate(self.token().as_deref())?)
    }

    /// Prints the value as JSON or, laid out by `lay_out`, for reading.
    pub fn show<T: Serialize>(
        &self,
        value: &T,
        lay_out: impl FnOnce(&mut Screen, &T),
    ) -> Result<()> {
        self.progress.finish();
        if self.json {
            return Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(value)?)?);
        }
        let mut screen = Screen::default();
        lay_out(&mut screen, value);
        screen.print()
    }

    /// Runs async work, such as a server, with its log as JSON lines on standard error.
    pub fn block_on<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        use tracing_subscriber::prelude::*;
        self.progress.finish();
        // Libraries may log what passes through them, so only this program's own events are kept.
        let own_events =
            tracing_subscriber::filter::Targets::new().with_target("dutyref", tracing::Level::INFO);
        let lines = tracing_subscriber::fmt::layer()
            .json()
            .flatten_event(true)
            .with_target(false)
            .with_writer(std::io::stderr);
        tracing_subscriber::registry().with(lines).with(own_events).try_init().ok();
        let runtime = tokio::runtime::Runtime::new()?;
        let outcome = runtime.block_on(work);
        runtime.shutdown_background();
        outcome
    }
}

impl Drop for Invocation {
    fn drop(&mut self) {
        self.progress.finish();
        if let Err(fault) = self.app.records.settle() {
            eprintln!("dutyref: {fault}");
        }
    }
}
