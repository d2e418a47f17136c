//! The vectors of one document's claims, which are slow to make and so are stored beside it.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::base::parallel;
use crate::references::jargon::Reading;
use crate::retrieval::{self, Embedder, TextKey, normalize, text_key};

/// The glossary's reading is the better guide, but the words as written outlast its mistakes.
const PLAIN_SHARE: f32 = 0.7;

#[derive(Debug, Default)]
pub struct ClaimVectors {
    by_key: BTreeMap<TextKey, Vec<f32>>,
    has_changed: bool,
}

impl ClaimVectors {
    /// Reads what `to_bytes` wrote.
    pub fn from_bytes(mut bytes: &[u8]) -> Self {
        let mut by_key = BTreeMap::new();
        while let Some((key, rest)) = bytes.split_first_chunk()
            && let Some((length, rest)) = rest.split_first_chunk()
            && let Some((vector, rest)) =
                rest.split_at_checked(u32::from_le_bytes(*length) as usize)
        {
            by_key.insert(*key, retrieval::from_bytes(vector));
            bytes = rest;
        }
        Self { by_key, has_changed: false }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (key, vector) in &self.by_key {
            let vector = retrieval::to_bytes(vector);
            bytes.extend(key);
            bytes.extend((vector.len() as u32).to_le_bytes());
            bytes.extend(vector);
        }
        bytes
    }

    /// Whether anything has been embedded since they were read.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Keeps only the vectors of these claims, and none if there is no model to tell which those are.
    pub(super) fn keep(&mut self, embedder: Option<&Embedder>, claims: &[(&str, Reading)]) {
        let of_model =
            |embedder| claims.iter().map(move |(written, reading)| key(embedder, written, reading));
        let wanted: BTreeSet<TextKey> = embedder.into_iter().flat_map(of_model).collect();
        self.by_key.retain(|key, _| wanted.contains(key));
    }

    /// The vector of each claim. It embeds those that are missing, on every core, and forgets all others.
    pub(super) fn refresh(
        &mut self,
        embedder: &Embedder,
        claims: &[(&str, Reading)],
    ) -> Result<Vec<Vec<f32>>> {
        let keys: Vec<TextKey> =
            claims.iter().map(|(written, reading)| key(embedder, written, reading)).collect();
        let wanted: BTreeMap<&TextKey, _> = keys.iter().zip(claims).collect();
        self.by_key.retain(|key, _| wanted.contains_key(key));
        let missing: Vec<_> =
            wanted.into_iter().filter(|(key, _)| !self.by_key.contains_key(*key)).collect();
        let embedded =
            parallel::map(&missing, embedder.session_count(), |(key, (written, reading))| {
                Ok((**key, embed(embedder, written, reading)?))
            })?;
        self.has_changed |= !embedded.is_empty();
        self.by_key.extend(embedded);
        Ok(keys.iter().map(|key| self.by_key[key].clone()).collect())
    }
}

/// Covers all that a vector depends on. So a new model, glossary or cue never finds an old vector.
fn key(embedder: &Embedder, written: &str, reading: &Reading) -> TextKey {
    text_key(&[embedder.fingerprint(), written, &reading.text].join("\n"))
}

fn embed(embedder: &Embedder, written: &str, reading: &Reading) -> Result<Vec<f32>> {
    let plain = embedder.embed(&reading.text)?;
    if reading.terms.is_empty() {
        return Ok(plain);
    }
    let both = plain.into_iter().zip(embedder.embed(written)?);
    let blend = both.map(|(plain, written)| PLAIN_SHARE * plain + (1.0 - PLAIN_SHARE) * written);
    Ok(normalize(blend.collect()))
}
