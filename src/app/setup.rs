//! Downloading the official sources and importing them.

use crate::Result;
use crate::app::App;
use crate::base::download::download;
use crate::base::importer::Skipped;
use crate::release::{Imported, Inputs};

/// Imports nothing unless every required source arrives whole and is recognised.
pub fn run(app: &App) -> Result<Imported> {
    std::fs::create_dir_all(&app.config.home)?;
    let downloads = tempfile::Builder::new().prefix(".downloads").tempdir_in(&app.config.home)?;
    let (sources, mut inputs, mut missing) = (&app.config.sources, Inputs::default(), Vec::new());
    for url in sources.required.iter().chain(&sources.optional) {
        let name = file_name(url);
        let (file, required) = (downloads.path().join(name), sources.required.contains(url));
        // Publishers replace these files in place, so they have no pin. The import recognises them.
        match download(url, &file, &|_| Ok(()), &*app.progress) {
            Ok(()) => inputs.add_download(name, std::fs::File::open(file)?, required)?,
            Err(cause) if required => return Err(cause),
            Err(cause) => missing.push(Skipped { file: name.into(), reason: cause.to_string() }),
        }
    }
    let mut imported = app.build(|builder| builder.import(inputs))?;
    imported.report.skipped.extend(missing);
    Ok(imported)
}

/// The last part of the address's path that can name a file.
fn file_name(url: &str) -> &str {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    path.rsplit('/').find(|part| !part.trim_matches('.').is_empty()).unwrap_or("download")
}
