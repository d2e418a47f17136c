//! Reading a claim or a duty into the words and the vector by which they are compared.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stance::Stance;
use crate::Result;
use crate::jargon::{LocalTerm, Reading};
use crate::release::Indexes;
use crate::retrieval::{Embedder, normalize, terms};

/// The glossary's reading is the better guide, but the words as written outlast its mistakes.
const PLAIN_SHARE: f32 = 0.7;

/// The stemmer leaves `drove` apart from `drive`, and evidence is mostly in the past tense.
static PRESENT_STEMS: LazyLock<FxHashMap<String, String>> = LazyLock::new(|| {
    let pairs = include_str!("../../data/evidence/irregular-verbs.tsv").lines().skip(1).map(terms);
    pairs.flat_map(<[String; 2]>::try_from).map(|[past, present]| (past, present)).collect()
});

/// Reads passages and duties with one release's glossary and, if there is one, the model.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    indexes: &'a Indexes,
    local_terms: &'a [LocalTerm],
    embedder: Option<&'a Embedder>,
}

/// What a claim or a duty is about.
pub(super) struct Meaning {
    pub stems: FxHashSet<String>,
    pub vector: Option<Vec<f32>>,
}

/// Vectors, each under a checksum of the model's fingerprint and of the text as it was read.
/// So a new model, glossary or cue makes stale just the vectors that it changes.
type Stored = Vec<(u32, Vec<f32>)>;

impl<'a> Judge<'a> {
    pub fn new(
        indexes: &'a Indexes,
        local_terms: &'a [LocalTerm],
        embedder: Option<&'a Embedder>,
    ) -> Self {
        Self { indexes, local_terms, embedder }
    }

    /// The slow part of reading a passage, to be stored beside it.
    pub fn prepare(&self, passage: &str) -> Result<Vec<u8>> {
        let Some(embedder) = self.embedder else { return Ok(Vec::new()) };
        let (stance, mut bytes) = (Stance::of(passage), Vec::new());
        for (claim, _) in stance.claims() {
            let reading = self.indexes.jargon.read(claim, self.local_terms);
            let vector = embed(embedder, claim, &reading)?;
            bytes.extend(checksum(embedder, claim, &reading).to_le_bytes());
            bytes.extend((vector.len() as u32).to_le_bytes());
            bytes.extend(vector.into_iter().flat_map(f32::to_le_bytes));
        }
        Ok(bytes)
    }

    /// Takes the vector from `prepared` if it is there.
    pub(super) fn meaning(&self, text: &str, prepared: &[u8]) -> Result<Meaning> {
        let reading = self.indexes.jargon.read(text, self.local_terms);
        let vector = self.embedder.map(|embedder| {
            let wanted = checksum(embedder, text, &reading);
            let stored = unpack(prepared).into_iter().find(|(checksum, _)| *checksum == wanted);
            stored.map_or_else(|| embed(embedder, text, &reading), |(_, vector)| Ok(vector))
        });
        let present = |stem: String| PRESENT_STEMS.get(&stem).cloned().unwrap_or(stem);
        let stems = terms(&reading.expanded).into_iter().map(present).collect();
        Ok(Meaning { stems, vector: vector.transpose()? })
    }

    /// How rare a stem is in the references. One case is too small to tell.
    pub(super) fn rarity(&self, stem: &str) -> Result<f32> {
        let references = &self.indexes.passages.index.lexical;
        let (all, holding) = (references.document_count(), references.document_frequency(stem)?);
        Ok((1.0 + all as f32 / (holding as f32 + 5.0)).ln().max(f32::EPSILON))
    }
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

fn checksum(embedder: &Embedder, written: &str, reading: &Reading) -> u32 {
    crc32fast::hash([embedder.fingerprint(), written, &reading.text].join("\n").as_bytes())
}

fn unpack(prepared: &[u8]) -> Stored {
    let mut words = prepared.as_chunks().0.iter().copied();
    let next = || {
        let [checksum, length] = [words.next()?, words.next()?].map(u32::from_le_bytes);
        Some((checksum, words.by_ref().take(length as usize).map(f32::from_le_bytes).collect()))
    };
    std::iter::from_fn(next).collect()
}
