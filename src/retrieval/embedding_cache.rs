//! Vectors kept from one build to the next, so that unchanged text is not embedded again.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::{Embedder, Vectors};
use crate::Result;
use crate::base::progress::Progress;

const KEYS_FILE: &str = "texts.hashes";
const VECTORS_FILE: &str = "texts.vectors";
/// Bounds the memory that full-precision vectors take.
const BATCH: usize = 512;

/// Stands for a text whose vector is stored.
pub type TextKey = [u8; 16];

pub struct EmbeddingCache<'a> {
    embedder: &'a Embedder,
    progress: &'a dyn Progress,
    stores: Vec<Vectors>,
    /// Each text's store and row.
    known: FxHashMap<TextKey, (usize, usize)>,
    used: BTreeMap<TextKey, (usize, usize)>,
    embedded: usize,
}

impl<'a> EmbeddingCache<'a> {
    pub fn new(embedder: &'a Embedder, progress: &'a dyn Progress) -> Self {
        Self {
            embedder,
            progress,
            stores: Vec::new(),
            known: FxHashMap::default(),
            used: BTreeMap::new(),
            embedded: 0,
        }
    }

    pub fn embedder(&self) -> &'a Embedder {
        self.embedder
    }

    /// Takes in what `save` wrote with the same model.
    pub fn reuse(&mut self, folder: &Path) -> Result<()> {
        let keys = std::fs::read(folder.join(KEYS_FILE))?;
        self.add(keys.as_chunks().0.iter().copied(), Vectors::open(&folder.join(VECTORS_FILE))?);
        Ok(())
    }

    /// One row for each text, in their order. `what` names them for the progress display.
    pub fn embed(&mut self, what: &str, texts: &[impl AsRef<str>]) -> Result<Vectors> {
        let keys: Vec<TextKey> = texts.iter().map(|text| text_key(text.as_ref())).collect();
        let pairs = keys.iter().copied().zip(texts.iter().map(AsRef::as_ref));
        let missing: BTreeMap<TextKey, &str> =
            pairs.filter(|(key, _)| !self.known.contains_key(key)).collect();
        let (new_keys, new_texts): (Vec<TextKey>, Vec<&str>) = missing.into_iter().unzip();
        if !new_texts.is_empty() {
            self.progress.begin(&format!("Embedding {what}"), new_texts.len() as u64);
        }
        for (keys, texts) in new_keys.chunks(BATCH).zip(new_texts.chunks(BATCH)) {
            self.add(keys.iter().copied(), Vectors::from_rows(self.embedder.embed_each(texts)?)?);
            self.progress.advance(texts.len() as u64);
        }
        self.embedded += new_texts.len();
        self.used.extend(keys.iter().map(|key| (*key, self.known[key])));
        self.gather(keys.iter().map(|key| &self.known[key]))
    }

    /// How many texts the model has embedded, and how many were already known.
    pub fn embedded_and_reused(&self) -> (usize, usize) {
        (self.embedded, self.used.len() - self.embedded)
    }

    /// Writes the vectors that this build used.
    pub fn save(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        std::fs::write(
            folder.join(KEYS_FILE),
            self.used.keys().flatten().copied().collect::<Vec<u8>>(),
        )?;
        self.gather(self.used.values())?.save(&folder.join(VECTORS_FILE))
    }

    fn add(&mut self, keys: impl Iterator<Item = TextKey>, vectors: Vectors) {
        let store = self.stores.len();
        self.known.extend(keys.zip(0..vectors.row_count()).map(|(key, row)| (key, (store, row))));
        self.stores.push(vectors);
    }

    fn gather<'p>(&self, places: impl Iterator<Item = &'p (usize, usize)>) -> Result<Vectors> {
        Vectors::from_rows(places.map(|&(store, row)| self.stores[store].row(row)))
    }
}

pub fn text_key(text: &str) -> TextKey {
    *Sha256::digest(text).first_chunk().expect("a digest is longer than a key")
}
