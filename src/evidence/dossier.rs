//! One case's claims, searched in memory.

use super::Judge;
use super::cues::WORDING;
use super::judge::Meaning;
use super::stance::{ClaimKind, Stance, standing};
use super::support::{self, Comparison};
use crate::Result;
use crate::documents::Basis;
use crate::retrieval::{best_first, cosine};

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
    /// Above zero. It orders the passages, and confirms nothing.
    pub score: f32,
}

/// One case's passages, ready for any number of duties.
pub struct Dossier<'a> {
    judge: Judge<'a>,
    claims: Vec<Claim>,
}

struct Claim {
    passage: usize,
    kind: ClaimKind,
    meaning: Meaning,
}

impl<'a> Judge<'a> {
    /// Takes a case's passages in the order in which they were written, since one can deny the one before.
    pub fn open<'p>(self, passages: impl IntoIterator<Item = Passage<'p>>) -> Result<Dossier<'a>> {
        let own = passages.into_iter().enumerate().filter(|(_, p)| p.basis.describes_the_person());
        let (own, mut claims) = (own.collect::<Vec<_>>(), Vec::new());
        for document in own.chunk_by(|(_, a), (_, b)| a.document == b.document) {
            let stances: Vec<Stance> = document.iter().map(|(_, p)| Stance::of(p.text)).collect();
            let read = document.iter().zip(standing(&stances));
            for (&(passage, Passage { prepared, .. }), (stance, stands)) in read {
                for (text, kind) in stance.claims() {
                    let kind = if stands { kind } else { ClaimKind::Disowned };
                    claims.push(Claim { passage, kind, meaning: self.meaning(text, prepared)? });
                }
            }
        }
        Ok(Dossier { judge: self, claims })
    }
}

impl Dossier<'_> {
    /// The passages that say the veteran did this, best first.
    pub fn supporting(&self, duty: &str) -> Result<Vec<Support>> {
        let is_watchful = WORDING.watchful_duty.is_in(duty);
        let (mut found, mut best_disowned) = (Vec::new(), 0.0);
        for (claim, score) in self.claims.iter().zip(self.scores(duty)?) {
            match claim.kind {
                ClaimKind::Deed | ClaimKind::Post => found.push((claim.passage, score)),
                ClaimKind::Watching if is_watchful => found.push((claim.passage, score)),
                ClaimKind::Watching | ClaimKind::Disowned => {
                    best_disowned = score.max(best_disowned)
                }
            }
        }
        found.retain(|&(_, score)| score > support::bar(best_disowned));
        found.sort_by(best_first);
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|&(passage, _)| seen.insert(passage));
        Ok(found.into_iter().map(|(passage, score)| Support { passage, score }).collect())
    }

    fn scores(&self, duty: &str) -> Result<Vec<f32>> {
        let wanted = self.judge.meaning(duty, &[])?;
        let stems = wanted.stems.iter().map(|stem| Ok((stem, self.judge.rarity(stem)?)));
        let stems = stems.collect::<Result<Vec<_>>>()?;
        if stems.is_empty() {
            return Ok(Vec::new());
        }
        let whole: f32 = stems.iter().map(|(_, rarity)| rarity).sum();
        let score = |Claim { kind, meaning, .. }: &Claim| {
            let shared = stems.iter().filter(|(stem, _)| meaning.stems.contains(*stem));
            let comparison = Comparison {
                cosine: wanted
                    .vector
                    .as_ref()
                    .zip(meaning.vector.as_ref())
                    .map(|(a, b)| cosine(a, b)),
                coverage: shared.clone().map(|(_, rarity)| rarity).sum::<f32>() / whole,
                shared_stems: shared.count(),
                duty_stems: stems.len(),
                claim_stems: meaning.stems.len(),
                names_a_post: *kind == ClaimKind::Post,
                claims_in_case: self.claims.len(),
            };
            comparison.support()
        };
        Ok(self.claims.iter().map(score).collect())
    }
}
