//! Several rankings made one: a whole text's, and those of its duties.

use super::algebra::softmax;
use super::ranking::Ranking;
use super::weights::CONFIDENT;
use crate::reply::Outcome;

/// Below this confidence, showing occupations would mislead more than help.
const HOPELESS: f32 = 0.01;
/// A duty supports its few best occupations, if each has this much of the best one's share.
const SUPPORTED: usize = 3;
const MIN_RELATIVE_SHARE: f32 = 0.05;

pub(super) struct Blend {
    pub whole: Ranking,
    /// Each with its text. Empty where the whole is one duty.
    pub duties: Vec<(String, Ranking)>,
    /// By occupation. Zero for one that is not to be shown.
    pub shares: Vec<f32>,
    pub outcome: Outcome,
}

impl Ranking {
    pub fn outcome(&self) -> Outcome {
        match self.confidence {
            CONFIDENT.. => Outcome::Matched,
            HOPELESS.. => Outcome::WeakMatch,
            _ => Outcome::NotFound,
        }
    }

    /// Shares out `total` among the occupations. A `spread` above 1 gives the runners-up more.
    pub fn add_shares(&self, shares: &mut [f32], total: f32, spread: f32) {
        let own = softmax(&self.best.iter().map(|(_, score)| score / spread).collect::<Vec<_>>());
        self.best
            .iter()
            .zip(own)
            .for_each(|(&(occupation, _), share)| shares[occupation] += total * share);
    }

    pub fn supported(&self) -> impl Iterator<Item = usize> {
        let near_best = self
            .best
            .iter()
            .take(SUPPORTED)
            .filter(|(_, score)| (score - self.best[0].1).exp() >= MIN_RELATIVE_SHARE);
        near_best.filter(|_| self.outcome() == Outcome::Matched).map(|&(occupation, _)| occupation)
    }
}
