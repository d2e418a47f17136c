//! Finding, fetching and loading ONNX Runtime.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ort::environment::Environment;
use parking_lot::Mutex;

use super::ModelSettings;
use crate::base::progress::Progress;
use crate::base::wheel::Wheel;
use crate::{Error, Result};

const WHEEL: Wheel = Wheel {
    title: "ONNX Runtime",
    package: "onnxruntime",
    version: "1.32.0",
    sha256: include_str!("../../data/pins/onnxruntime.txt"),
    library: "onnxruntime",
};

/// A process can load the runtime only once.
static LOADED: Mutex<Option<Environment>> = Mutex::new(None);

pub(super) fn load(
    settings: &ModelSettings,
    cache: &Path,
    progress: &dyn Progress,
) -> Result<Environment> {
    let mut loaded = LOADED.lock();
    if let Some(environment) = &*loaded {
        return Ok(environment.clone());
    }
    let start = || -> anyhow::Result<Environment> {
        let library = locate(settings, cache, progress)?;
        ensure!(library.is_file(), "{} is missing", library.display());
        Ok(ort::init_from(&library)?.with_telemetry(false).build()?)
    };
    let environment = start()
        .map_err(|cause| Error::Unavailable(format!("could not load ONNX Runtime: {cause:#}")))?;
    Ok(loaded.insert(environment).clone())
}

/// The library that is named, else the one beside the program, else the one in the cache.
fn locate(
    settings: &ModelSettings,
    cache: &Path,
    progress: &dyn Progress,
) -> anyhow::Result<PathBuf> {
    let from_environment =
        std::env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty()).map(PathBuf::from);
    if let Some(named) = settings.runtime.clone().or(from_environment) {
        return Ok(std::path::absolute(named)?);
    }
    WHEEL
        .library(cache, settings.download, progress)
        .context("set embedding.runtime to the library's path, or mend this")
}
