//! `import` and `setup`.

use std::path::PathBuf;

use super::Invocation;
use super::print::{Screen, Tone};
use crate::Result;
use crate::base::text::thousands;
use crate::release::{Imported, Inputs};

pub fn run(paths: &[PathBuf], invocation: &Invocation) -> Result<()> {
    let imported = invocation.app.build(|builder| {
        if paths.is_empty() {
            builder.rebuild()
        } else {
            builder.import(Inputs::from_paths(paths)?)
        }
    })?;
    show(&imported, invocation)
}

pub fn setup(invocation: &Invocation) -> Result<()> {
    show(&crate::app::setup::run(&invocation.app)?, invocation)
}

fn show(imported: &Imported, invocation: &Invocation) -> Result<()> {
    invocation.show(imported, lay_out)?;
    if let Err(cause) = invocation.app.embedder() {
        eprintln!(
            "Search is lexical only, since {cause}. Once that is mended, `dutyref import` adds the vectors."
        );
    }
    if let Some(pinned) = invocation.app.store.pinned() {
        eprintln!("release.pin keeps {pinned} in use.");
    }
    Ok(())
}

fn lay_out(screen: &mut Screen, imported: &Imported) {
    let Imported { release, report, passages, embedded, reused, .. } = imported;
    if !report.read.is_empty() {
        screen.line(0, Tone::Heading, "Read");
        screen.table(
            2,
            report.read.iter().map(|read| {
                [
                    format!("{:>7} rows", thousands(read.rows)),
                    read.content.clone(),
                    read.file.clone(),
                ]
            }),
        );
    }
    if !report.skipped.is_empty() {
        screen.line(0, Tone::Heading, "Skipped");
        screen.table(
            2,
            report.skipped.iter().map(|skipped| [format!("{}: {}", skipped.file, skipped.reason)]),
        );
    }
    let [passages, embedded, reused] = [passages, embedded, reused].map(|count| thousands(*count));
    screen.line(0, Tone::Heading, format!("Built release {release}"));
    screen.line(
        2,
        Tone::Plain,
        format!("{passages} passages; {embedded} texts embedded, {reused} unchanged"),
    );
}
