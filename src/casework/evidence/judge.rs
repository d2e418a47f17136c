//! Reading a claim or a duty into the words and the vector by which they are compared.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ClaimVectors;
use super::stance::Stance;
use crate::Result;
use crate::references::jargon::{LocalTerm, Reading};
use crate::release::Indexes;
use crate::retrieval::{Embedder, terms};

/// The stemmer leaves `drove` apart from `drive`, and evidence is mostly in the past tense.
static PRESENT_STEMS: LazyLock<FxHashMap<String, String>> = LazyLock::new(|| {
    let pairs =
        include_str!("../../../data/evidence/irregular-verbs.tsv").lines().skip(1).map(terms);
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

impl<'a> Judge<'a> {
    pub fn new(
        indexes: &'a Indexes,
        local_terms: &'a [LocalTerm],
        embedder: Option<&'a Embedder>,
    ) -> Self {
        Self { indexes, local_terms, embedder }
    }

    /// Takes what it can from `vectors`, and leaves in it those of these texts.
    pub(super) fn meanings(
        &self,
        texts: &[&str],
        vectors: &mut ClaimVectors,
    ) -> Result<Vec<Meaning>> {
        let read = |text| (text, self.indexes.jargon.read(text, self.local_terms));
        let readings: Vec<(&str, Reading)> = texts.iter().copied().map(read).collect();
        let mut embedded = match self.embedder {
            Some(embedder) => vectors.refresh(embedder, &readings)?.into_iter(),
            None => Default::default(),
        };
        let meaning = |(_, reading)| Meaning { stems: stems(&reading), vector: embedded.next() };
        Ok(readings.into_iter().map(meaning).collect())
    }

    /// Forgets the vectors of all but these passages, and embeds nothing.
    pub fn keep_vectors(&self, passages: &[&str], vectors: &mut ClaimVectors) {
        let stances: Vec<Stance> = passages.iter().copied().map(Stance::of).collect();
        let read = |(text, _)| (text, self.indexes.jargon.read(text, self.local_terms));
        let readings: Vec<_> = stances.iter().flat_map(Stance::claims).map(read).collect();
        vectors.keep(self.embedder, &readings);
    }

    /// How rare a stem is in the references. One case is too small to tell.
    pub(super) fn rarity(&self, stem: &str) -> Result<f32> {
        let references = &self.indexes.passages.index.lexical;
        let (all, holding) = (references.document_count(), references.document_frequency(stem)?);
        Ok((1.0 + all as f32 / (holding as f32 + 5.0)).ln().max(f32::EPSILON))
    }
}

fn stems(reading: &Reading) -> FxHashSet<String> {
    let present = |stem: String| PRESENT_STEMS.get(&stem).cloned().unwrap_or(stem);
    terms(&reading.expanded).into_iter().map(present).collect()
}
