//! Finding, fetching and loading ONNX Runtime.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use ort::environment::Environment;
use parking_lot::Mutex;

use super::ModelSettings;
use super::model::shipped;
use crate::progress::Progress;
use crate::{Error, Result};

const VERSION: &str = "1.32.0";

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
    let name = format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}");
    if let Some(shipped) = shipped(name.as_ref()) {
        return Ok(shipped);
    }
    let cached = cache.join(format!("onnxruntime-{VERSION}")).join(name);
    if !cached.exists() && settings.download {
        progress.begin("Downloading ONNX Runtime", 0);
        unpack_from_wheel(&cached)
            .context("set embedding.runtime to the library's path, or mend this")?;
    }
    Ok(cached)
}

/// Microsoft publishes the library for each platform inside its Python wheel, and pip picks the right one.
fn unpack_from_wheel(destination: &Path) -> anyhow::Result<()> {
    let folder = destination.parent().context("the cache has no folder")?;
    std::fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir_in(folder)?;
    let pip = Command::new(if cfg!(windows) { "python" } else { "python3" })
        .args([
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--retries=1",
            "--python-version=3.12",
        ])
        .args([&format!("onnxruntime=={VERSION}"), "--dest=."])
        .current_dir(scratch.path())
        .stdin(Stdio::null())
        .output()
        .context("could not run Python's pip")?;
    ensure!(
        pip.status.success(),
        "pip failed: {}",
        String::from_utf8_lossy(&pip.stderr).lines().last().unwrap_or_default()
    );

    let wheel = std::fs::read_dir(scratch.path())?.next().context("pip fetched nothing")??.path();
    let mut wheel = zip::ZipArchive::new(File::open(wheel)?)?;
    let prefix = format!("onnxruntime/capi/{DLL_PREFIX}onnxruntime.");
    let library = wheel
        .file_names()
        .flatten()
        .find(|name| name.starts_with(&prefix))
        .context("the wheel holds no library")?
        .into_owned();
    // The library comes last, so that its presence means that all three are there.
    let notices = ["LICENSE", "ThirdPartyNotices.txt"]
        .map(|name| (format!("onnxruntime/{name}"), folder.join(name)));
    for (member, path) in notices.into_iter().chain([(library, destination.to_owned())]) {
        let unpacked = scratch.path().join("unpacked");
        std::io::copy(&mut wheel.by_name(&member)?, &mut File::create(&unpacked)?)?;
        std::fs::rename(unpacked, path)?;
    }
    Ok(())
}
