//! A model as the runtime optimizes it, saved with its weights in a file of their own.
//!
//! Sessions map that file, so they share one copy of the weights, in memory and in the processor's cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use ort::environment::Environment;
use ort::session::Session;
use ort::session::builder::{GraphOptimizationLevel, SessionBuilder};

use crate::base::checksum::Checksum;

const GRAPH_FILE: &str = "graph.onnx";
const WEIGHTS_FILE: &str = "weights";
const CHECKSUMS_FILE: &str = "checksums.json";

/// The path of the prepared model, which is made first if it is missing or damaged. `open` gives the
/// runtime the model as it came. There is none where the cache is read-only.
pub(super) fn prepare(
    fingerprint: &str,
    runtime: &Environment,
    cache: &Path,
    open: impl FnOnce(SessionBuilder) -> anyhow::Result<Session>,
) -> Option<PathBuf> {
    find_or_write(fingerprint, runtime, cache, open)
        .inspect_err(
            |cause| tracing::warn!(%cause, "could not save the optimized model in the cache"),
        )
        .ok()
}

fn find_or_write(
    fingerprint: &str,
    runtime: &Environment,
    cache: &Path,
    open: impl FnOnce(SessionBuilder) -> anyhow::Result<Session>,
) -> anyhow::Result<PathBuf> {
    let (parent, build) = (cache.join("prepared"), crc32fast::hash(ort::info().as_bytes()));
    let folder = parent.join(format!("{fingerprint}-{build:08x}"));
    if !is_sound(&folder) {
        fs::create_dir_all(&parent)?;
        let lock = File::create(parent.join(".lock"))?;
        lock.lock()?;
        // Another process may have made it meanwhile.
        if !is_sound(&folder) {
            fs::remove_dir_all(&folder).ok();
            write(open, runtime, &folder).inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
        }
    }
    Ok(folder.join(GRAPH_FILE))
}

fn write(
    open: impl FnOnce(SessionBuilder) -> anyhow::Result<Session>,
    runtime: &Environment,
    folder: &Path,
) -> anyhow::Result<()> {
    let saving = || -> ort::Result<SessionBuilder> {
        Ok(Session::builder(runtime)?
            .with_intra_threads(1)?
            // The next level would tie the graph to this processor.
            .with_optimization_level(GraphOptimizationLevel::Level2)?
            .with_optimized_model_path(folder.join(GRAPH_FILE))?
            .with_config_entry(
                "session.optimized_model_external_initializers_file_name",
                WEIGHTS_FILE,
            )?
            .with_config_entry("session.save_external_prepacked_constant_initializers", "1")?)
    };
    fs::create_dir(folder)?;
    open(saving()?)?;
    Ok(fs::write(folder.join(CHECKSUMS_FILE), checksums(folder)?)?)
}

fn is_sound(folder: &Path) -> bool {
    let recorded = fs::read(folder.join(CHECKSUMS_FILE));
    recorded.is_ok_and(|recorded| checksums(folder).is_ok_and(|found| found == recorded))
}

fn checksums(folder: &Path) -> std::io::Result<Vec<u8>> {
    let [graph, weights] = [GRAPH_FILE, WEIGHTS_FILE].map(|name| Checksum::of(&folder.join(name)));
    Ok(serde_json::to_vec(&[graph?, weights?])?)
}
