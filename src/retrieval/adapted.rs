//! A stock model with trained adapters and heads of its own.
//!
//! Its graph holds only what was trained, and names the stock model's file for all other weights.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use fastembed::{OutputKey, TextEmbedding};
use serde::Deserialize;

use super::model::Model;
use super::prepared::prepare;
use super::{ModelSettings, runtime, session, text_key};
use crate::Result;
use crate::base::pool::Pool;
use crate::base::progress::Progress;

/// What the graph calls the stock model's file.
const STOCK_FILE: &str = "stock";

/// The model on the hub that an adapted one was trained from.
#[derive(Debug, Deserialize)]
pub struct StockModel {
    repository: String,
    revision: String,
    file: String,
    sha256: String,
    /// A longer text is cut.
    max_tokens: usize,
}

/// Runs one text a call: the model is quantized dynamically, so in a batch a text's outputs would
/// depend on its neighbours.
pub struct AdaptedModel {
    sessions: Pool<TextEmbedding>,
    fingerprint: String,
}

impl AdaptedModel {
    /// Uses the files of the embedding model if that is the stock model, and else fetches it from the same hub.
    pub fn load(
        graph: &'static [u8],
        stock: &StockModel,
        settings: &ModelSettings,
        cache: &Path,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let runtime = runtime::load(settings, cache, progress)?;
        let mut model = Model::fetch(settings, &runtime, cache, progress)?;
        if model.sha256 != stock.sha256 {
            model = Model::fetch(&stock.in_place_of(settings), &runtime, cache, progress)?;
        }
        let trained = format!("{stock:?}{:08x}", crc32fast::hash(graph));
        let fingerprint = format!("adapted-{}", hex::encode(&text_key(&trained)[..8]));
        let prepared = prepare(&fingerprint, &runtime, cache, |builder| {
            let weights = Arc::from(std::fs::read(&model.graph)?);
            let builder = builder.with_external_initializer_file_in_memory(STOCK_FILE, weights);
            Ok(builder.map_err(ort::Error::<()>::from)?.commit_from_memory(graph)?)
        });
        // With a read-only cache, each session folds the adapters in for itself.
        let is_prepared = prepared.map(|prepared| model.graph = prepared).is_some();
        let settings = ModelSettings { max_tokens: stock.max_tokens, ..settings.clone() };
        let sessions = Pool::with_capacity(settings.session_count(), move |number| {
            let mut files = model.read()?;
            if !is_prepared {
                let weights = std::mem::replace(&mut files.onnx_file, graph.into());
                files = files.with_external_initializer(STOCK_FILE.into(), weights);
            }
            session::open(files, &model.graph, &settings, &runtime, number)
        });
        sessions.lease()?;
        Ok(Self { sessions, fingerprint })
    }

    /// Changes whenever the same text would get other outputs.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// How many texts can be run at once.
    pub fn session_count(&self) -> usize {
        self.sessions.capacity()
    }

    /// The named outputs, each flattened.
    pub fn run<const N: usize>(
        &self,
        text: &str,
        names: [&'static str; N],
    ) -> Result<[Vec<f32>; N]> {
        let outputs = self.sessions.lease()?.transform([text], None).context("the model failed")?;
        let outputs = outputs.into_raw().swap_remove(0);
        let mut values = names.map(|_| Vec::new());
        for (values, name) in values.iter_mut().zip(names) {
            let output = outputs.select_output(&&OutputKey::ByName(name));
            values.extend(output.map_err(|cause| anyhow!(cause))?);
        }
        Ok(values)
    }
}

impl StockModel {
    fn in_place_of(&self, settings: &ModelSettings) -> ModelSettings {
        ModelSettings {
            repository: self.repository.clone(),
            revision: self.revision.clone(),
            file: self.file.clone(),
            sha256: self.sha256.clone(),
            folder: None,
            ..settings.clone()
        }
    }
}
