//! How far the reading of a case's upload has come, for a page or a program that waits on a scan.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;

use crate::app::Context;
use crate::base::progress::Progress;
use crate::records::CaseControl;

static UNDER_WAY: Mutex<BTreeMap<String, ReadingProgress>> = Mutex::new(BTreeMap::new());

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct ReadingProgress {
    /// Such as "Reading scanned pages". Empty while nothing slow is under way.
    pub step: String,
    pub done: u64,
    /// 0 if it is not known.
    pub total: u64,
}

impl ReadingProgress {
    pub fn of(case: &CaseControl) -> Self {
        UNDER_WAY.lock().get(case.id()).cloned().unwrap_or_default()
    }
}

/// Tells both the terminal and whoever asks.
pub(super) struct Reporter<'a> {
    terminal: &'a dyn Progress,
    case_id: &'a str,
}

impl<'a> Reporter<'a> {
    pub fn new(context: &'a Context, case: &'a CaseControl) -> Self {
        Self { terminal: context.reader().progress, case_id: case.id() }
    }
}

impl Progress for Reporter<'_> {
    fn begin(&self, step: &str, total: u64) {
        self.terminal.begin(step, total);
        UNDER_WAY
            .lock()
            .insert(self.case_id.into(), ReadingProgress { step: step.into(), done: 0, total });
    }

    fn advance(&self, units: u64) {
        self.terminal.advance(units);
        UNDER_WAY.lock().entry(self.case_id.into()).and_modify(|progress| progress.done += units);
    }
}

impl Drop for Reporter<'_> {
    fn drop(&mut self) {
        UNDER_WAY.lock().remove(self.case_id);
    }
}
