//! What a home holds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use crate::Result;
use crate::app::App;
use crate::app::config::Config;
use crate::base::progress::Silent;
use crate::release::{Manifest, SourceRecord};
use crate::retrieval::{Embedder, ModelSettings};

#[derive(Debug, Serialize)]
pub struct HomeStatus {
    pub home: PathBuf,
    /// The release that answers.
    pub active: Option<String>,
    pub pinned: bool,
    /// Newest first.
    pub releases: Vec<ReleaseStatus>,
}

#[derive(Debug, Default, Serialize)]
pub struct ReleaseStatus {
    pub id: String,
    pub sample: bool,
    pub model: Option<String>,
    pub passages: usize,
    pub sources: BTreeMap<String, SourceRecord>,
    /// Why the release can't be used.
    pub fault: Option<String>,
}

impl HomeStatus {
    pub fn of(app: &App) -> Result<Self> {
        let describe = |id: String| {
            let folder = app.store.folder_of(&id);
            match Manifest::read(&folder) {
                Err(fault) => {
                    ReleaseStatus { id, fault: Some(fault.to_string()), ..Default::default() }
                }
                Ok(manifest) => {
                    let fault = manifest.check_sizes(&folder).err().map(|fault| fault.to_string());
                    let Manifest { sample, model, passages, sources, .. } = manifest;
                    ReleaseStatus { id, sample, model, passages, sources, fault }
                }
            }
        };
        let releases = app.store.ids().into_iter().rev().map(describe).collect();
        Ok(Self {
            home: app.config.home.clone(),
            active: app.store.active()?,
            pinned: app.store.pinned().is_some(),
            releases,
        })
    }
}

/// Why the embedding model can't be loaded from what is on the disk. It downloads nothing.
pub fn model_fault(config: &Config) -> Option<String> {
    let on_disk = ModelSettings { download: false, ..config.embedding.clone() };
    Embedder::load(&on_disk, &config.cache, &Silent).err().map(|fault| fault.to_string())
}
