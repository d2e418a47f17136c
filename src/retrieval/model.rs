//! Which embedding model to use, and getting its files.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::download::download;
use crate::progress::Progress;
use crate::{Error, Result};

/// The `[embedding]` section of the configuration, which describes each setting.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelSettings {
    pub hub: String,
    pub repository: String,
    pub revision: String,
    pub file: String,
    pub sha256: String,
    pub pooling: Pooling,
    pub max_tokens: usize,
    pub sessions: usize,
    pub threads: std::num::NonZeroUsize,
    pub download: bool,
    pub folder: Option<PathBuf>,
    pub runtime: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pooling {
    Mean,
    Cls,
}

const TOKENIZER_FILES: [&str; 4] =
    ["tokenizer.json", "config.json", "special_tokens_map.json", "tokenizer_config.json"];

/// A model whose files are on disk.
pub(super) struct Model {
    folder: PathBuf,
    pooling: Pooling,
    /// The ONNX file.
    pub graph: PathBuf,
    /// Changes whenever the same text would get another vector.
    pub fingerprint: String,
}

impl Model {
    pub fn fetch(settings: &ModelSettings, cache: &Path, progress: &dyn Progress) -> Result<Self> {
        let ModelSettings { hub, repository, revision, file, .. } = settings;
        let place = Path::new("models").join(repository).join(revision);
        let folder = settings
            .folder
            .clone()
            .or_else(|| shipped(&place))
            .unwrap_or_else(|| cache.join(place));
        let may_download =
            settings.download && folder.starts_with(cache) && settings.folder.is_none();
        for name in TOKENIZER_FILES
            .into_iter()
            .chain([file.as_str()])
            .filter(|name| !folder.join(name).exists())
        {
            if !may_download {
                return Err(Error::Unavailable(format!(
                    "the model file {} is missing",
                    folder.join(name).display()
                )));
            }
            download(
                &format!("{}/{repository}/resolve/{revision}/{name}", hub.trim_end_matches('/')),
                &folder.join(name),
                progress,
            )?;
        }

        let graph = folder.join(file);
        let sha256 = hex::encode(Sha256::digest(read(&graph)?));
        if !settings.sha256.is_empty() && !settings.sha256.eq_ignore_ascii_case(&sha256) {
            if may_download {
                std::fs::remove_file(&graph)?;
            }
            return Err(Error::Unavailable(format!(
                "{} has the SHA-256 {sha256}, not that of embedding.sha256",
                graph.display()
            )));
        }
        let fingerprint =
            format!("{}-{:?}-{}", &sha256[..16], settings.pooling, settings.max_tokens)
                .to_lowercase();
        Ok(Self { folder, pooling: settings.pooling, graph, fingerprint })
    }

    pub fn read(&self) -> Result<fastembed::UserDefinedEmbeddingModel> {
        let [tokenizer, config, special_tokens, tokenizer_config] =
            TOKENIZER_FILES.map(|name| read(&self.folder.join(name)));
        let tokenizer = fastembed::TokenizerFiles {
            tokenizer_file: tokenizer?,
            config_file: config?,
            special_tokens_map_file: special_tokens?,
            tokenizer_config_file: tokenizer_config?,
        };
        let pooling = match self.pooling {
            Pooling::Mean => fastembed::Pooling::Mean,
            Pooling::Cls => fastembed::Pooling::Cls,
        };
        Ok(fastembed::UserDefinedEmbeddingModel::new(read(&self.graph)?, tokenizer)
            .with_pooling(pooling))
    }
}

/// A file or folder beside the program, where a release archive has the model and the runtime.
pub(super) fn shipped(name: &Path) -> Option<PathBuf> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
    Some(program.parent()?.join(name)).filter(|path| path.exists())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(std::fs::read(path).with_context(|| format!("could not read {}", path.display()))?)
}
