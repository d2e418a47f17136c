//! Progress on standard error: a bar in a terminal, and a line a step anywhere else.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::base::progress::Progress;

#[derive(Default)]
pub struct TerminalProgress(Mutex<Option<ProgressBar>>);

impl TerminalProgress {
    pub fn finish(&self) {
        if let Some(bar) = self.0.lock().take() {
            bar.finish_and_clear();
        }
    }
}

impl Progress for TerminalProgress {
    fn begin(&self, step: &str, total: u64) {
        self.finish();
        let template = if total == 0 {
            "{spinner} {msg}"
        } else {
            "{spinner} {msg} {bar:30} {percent}%, {eta} left"
        };
        let bar = ProgressBar::new(total)
            .with_style(ProgressStyle::with_template(template).expect("valid"))
            .with_message(step.to_owned());
        if bar.is_hidden() {
            eprintln!("{step}...");
        } else {
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        *self.0.lock() = Some(bar);
    }

    fn advance(&self, units: u64) {
        self.0.lock().iter().for_each(|bar| bar.inc(units));
    }
}
