//! One case's claims, searched in memory.

use rustc_hash::FxHashSet;

use super::cues::WORDING;
use super::judge::Meaning;
use super::stance::{ClaimKind, Stance, standing};
use super::support::{self, Comparison};
use super::{ClaimVectors, Judge};
use crate::Result;
use crate::documents::Basis;
use crate::retrieval::dot;

/// What one document says of the person.
pub struct Claims(Vec<Claim>);

struct Claim {
    passage: usize,
    kind: ClaimKind,
    meaning: Meaning,
}

/// One case's claims, ready for any number of duties.
pub struct Dossier<'a> {
    judge: Judge<'a>,
    documents: Vec<Claims>,
}

/// A passage that supports a duty.
#[derive(Debug, Clone, Copy)]
pub struct Support {
    /// Its document's place in the dossier, and its own place in that document.
    pub place: (usize, usize),
    /// Above zero. It orders the passages, and confirms nothing.
    pub score: f32,
}

impl Judge<'_> {
    /// Takes a document's passages in the order in which they were written, since one can deny the one before.
    pub fn claims(
        &self,
        basis: Basis,
        passages: &[&str],
        vectors: &mut ClaimVectors,
    ) -> Result<Claims> {
        if !basis.describes_the_person() {
            return Ok(Claims(Vec::new()));
        }
        let stances: Vec<Stance> = passages.iter().copied().map(Stance::of).collect();
        let (mut texts, mut kinds) = (Vec::new(), Vec::new());
        for (passage, (stance, stands)) in standing(&stances).enumerate() {
            for (text, kind) in stance.claims() {
                texts.push(text);
                kinds.push((passage, if stands { kind } else { ClaimKind::Disowned }));
            }
        }
        let claim = |((passage, kind), meaning)| Claim { passage, kind, meaning };
        Ok(Claims(kinds.into_iter().zip(self.meanings(&texts, vectors)?).map(claim).collect()))
    }
}

impl<'a> Dossier<'a> {
    pub fn new(judge: Judge<'a>, documents: Vec<Claims>) -> Self {
        Self { judge, documents }
    }

    /// The passages that say the veteran did this, best first.
    pub fn supporting(&self, duty: &str) -> Result<Vec<Support>> {
        let is_watchful = WORDING.watchful_duty.is_in(duty);
        let (mut found, mut best_disowned) = (Vec::new(), 0.0);
        for ((document, claim), score) in self.claims().zip(self.scores(duty)?) {
            let support = Support { place: (document, claim.passage), score };
            match claim.kind {
                ClaimKind::Deed | ClaimKind::Post => found.push(support),
                ClaimKind::Watching if is_watchful => found.push(support),
                ClaimKind::Watching | ClaimKind::Disowned => {
                    best_disowned = score.max(best_disowned)
                }
            }
        }
        found.retain(|found| found.score > support::bar(best_disowned));
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut seen = FxHashSet::default();
        found.retain(|found| seen.insert(found.place));
        Ok(found)
    }

    /// Each claim, after its document's place.
    fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        let documents = self.documents.iter().enumerate();
        documents.flat_map(|(place, claims)| claims.0.iter().map(move |claim| (place, claim)))
    }

    fn scores(&self, duty: &str) -> Result<Vec<f32>> {
        let wanted = self.judge.meanings(&[duty], &mut ClaimVectors::default())?.remove(0);
        let stems = wanted.stems.iter().map(|stem| Ok((stem, self.judge.rarity(stem)?)));
        let stems = stems.collect::<Result<Vec<_>>>()?;
        if stems.is_empty() {
            return Ok(Vec::new());
        }
        let whole: f32 = stems.iter().map(|(_, rarity)| rarity).sum();
        let claims_in_case = self.claims().count();
        let score = |Claim { kind, meaning, .. }: &Claim| {
            let shared = stems.iter().filter(|(stem, _)| meaning.stems.contains(*stem));
            let vectors = wanted.vector.as_ref().zip(meaning.vector.as_ref());
            let comparison = Comparison {
                cosine: vectors.map(|(duty, claim)| dot(duty, claim)),
                coverage: shared.clone().map(|(_, rarity)| rarity).sum::<f32>() / whole,
                shared_stems: shared.count(),
                duty_stems: stems.len(),
                claim_stems: meaning.stems.len(),
                names_a_post: *kind == ClaimKind::Post,
                claims_in_case,
            };
            comparison.support()
        };
        Ok(self.claims().map(|(_, claim)| score(claim)).collect())
    }
}
