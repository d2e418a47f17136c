//! `status`.

use serde::Serialize;

use super::Invocation;
use super::print::{Screen, Tone};
use crate::Result;
use crate::app::status::{HomeStatus, model_fault};
use crate::base::text::thousands;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: HomeStatus,
    /// Why the embedding model can't be loaded.
    model_fault: Option<String>,
}

pub fn run(invocation: &Invocation) -> Result<()> {
    let model_fault = model_fault(&invocation.app.config);
    invocation.show(&Report { status: HomeStatus::of(&invocation.app)?, model_fault }, lay_out)
}

fn lay_out(screen: &mut Screen, Report { status, model_fault }: &Report) {
    screen.table(
        0,
        [
            ["Home".into(), status.home.display().to_string()],
            ["Model".into(), model_fault.clone().unwrap_or_else(|| "ready".into())],
        ],
    );
    if status.releases.is_empty() {
        screen.line(0, Tone::Note, "No data yet. Run `dutyref setup`, or `dutyref import PATH`. Until then the built-in sample answers.");
    }
    for release in &status.releases {
        let in_use = status.active.as_ref() == Some(&release.id);
        let marks = [
            (in_use, ", in use"),
            (in_use && status.pinned, ", pinned"),
            (release.sample, ", the built-in sample"),
        ];
        let marks: String =
            marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
        screen.gap();
        screen.line(
            0,
            if in_use { Tone::Heading } else { Tone::Plain },
            format!("Release {}{marks}", release.id),
        );
        screen.table(
            2,
            release.sources.values().map(|source| {
                [
                    source.name.clone(),
                    source.version.clone(),
                    format!("{} rows", thousands(source.rows)),
                ]
            }),
        );
        let search = release
            .model
            .as_ref()
            .map_or_else(|| "lexical only".into(), |model| format!("embedded by model {model}"));
        screen.line(2, Tone::Faint, format!("{} passages, {search}", thousands(release.passages)));
        release.fault.iter().for_each(|fault| screen.line(2, Tone::Note, fault));
    }
}
