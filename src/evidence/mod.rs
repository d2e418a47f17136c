//! Whether a passage about a person supports a duty. Knows nothing of where passages are stored.

mod cues;
mod question;
mod stance;
pub fn lab(p: &[&str]) -> Vec<(String,bool,bool,bool)> { let s: Vec<_> = p.iter().map(|p| stance::Stance::of(p)).collect(); let st = stance::standing(&s); s.into_iter().zip(st).map(|(s,t)| (s.done,t,s.only_watches,s.names_a_post)).collect() }

pub use question::question;

use crate::Result;
use crate::documents::Basis;
use crate::jargon::LocalTerm;
use crate::release::Indexes;
use crate::retrieval::{Embedder, cosine, terms};

/// Reads passages and duties with one release's glossary and, if there is one, the model.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    indexes: &'a Indexes,
    local_terms: &'a [LocalTerm],
    embedder: Option<&'a Embedder>,
}

/// One passage of a case.
#[derive(Debug, Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// Any number that the passages of one document share.
    pub document: i64,
    pub basis: Basis,
    /// What `Judge::prepare` gave for the text. If it is empty or stale, the work is done again.
    pub prepared: &'a [u8],
}

/// A passage that supports a duty.
#[derive(Debug, Clone, Copy)]
pub struct Support {
    /// Its place among those given to `Judge::open`.
    pub passage: usize,
    /// From 0.5 to 1. It orders passages, and confirms nothing.
    pub score: f32,
}

/// One case's passages, ready for any number of duties.
pub struct Dossier<'a> {
    judge: Judge<'a>,
    claims: Vec<(usize, String, Vec<f32>)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        indexes: &'a Indexes,
        local_terms: &'a [LocalTerm],
        embedder: Option<&'a Embedder>,
    ) -> Self {
        Self { indexes, local_terms, embedder }
    }

    /// The slow part of reading a passage, to be stored beside it. It names the model that made it.
    pub fn prepare(&self, text: &str) -> Result<Vec<u8>> {
        let Some(embedder) = self.embedder else { return Ok(Vec::new()) };
        let vector = embedder.embed(&self.plain(text))?;
        Ok([embedder.fingerprint().as_bytes(), bytemuck::cast_slice(&vector)].concat())
    }

    /// Takes a case's passages in the order in which they were written, since one can deny the one before.
    pub fn open<'p>(self, passages: impl IntoIterator<Item = Passage<'p>>) -> Result<Dossier<'a>> {
        let mut claims = Vec::new();
        for (place, passage) in passages.into_iter().enumerate() {
            if passage.basis.describes_the_person() {
                let plain = self.plain(passage.text);
                let vector = self.vector(&plain, passage.prepared)?;
                claims.push((place, plain, vector));
            }
        }
        Ok(Dossier { judge: self, claims })
    }

    fn plain(&self, text: &str) -> String {
        self.indexes.jargon.read(text, self.local_terms).text
    }

    fn vector(&self, plain: &str, prepared: &[u8]) -> Result<Vec<f32>> {
        let Some(embedder) = self.embedder else { return Ok(Vec::new()) };
        match prepared.strip_prefix(embedder.fingerprint().as_bytes()) {
            Some(bytes) => Ok(bytes.as_chunks().0.iter().map(|b| f32::from_ne_bytes(*b)).collect()),
            None => embedder.embed(plain),
        }
    }
}

impl Dossier<'_> {
    /// The passages that say the veteran did this, best first.
    pub fn supporting(&self, duty: &str) -> Result<Vec<Support>> {
        let duty = self.judge.plain(duty);
        let (wanted, vector) = (terms(&duty), self.judge.vector(&duty, &[])?);
        let support = |(passage, plain, other): &(usize, String, Vec<f32>)| {
            let found = terms(plain);
            let shared = wanted.iter().filter(|term| found.contains(term)).count();
            let coverage = shared as f32 / wanted.len().max(1) as f32;
            Support { passage: *passage, score: coverage.max(cosine(&vector, other) + 0.05) }
        };
        let mut found: Vec<_> =
            self.claims.iter().map(support).filter(|support| support.score >= 0.5).collect();
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(found)
    }
}
