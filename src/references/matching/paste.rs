//! Matching what someone typed: one duty, or a paste of many.

use super::ranking::Blend;
use super::{Ranker, duties};
use crate::base::reply::Outcome;
use crate::{Error, Result};

/// About twenty pages of bullets.
const MAX_DUTIES: usize = 500;
/// The whole text ranks best, and the duties' own part lets a second line of work show below the first.
const DUTIES_PART: f32 = 0.2;
/// Any long text shares words with some occupation, so a paste is matched only if one in this many of its duties is.
const ONE_MATCHED_IN: usize = 5;

impl Ranker<'_> {
    pub(super) fn blend_paste(&self, paste: &str) -> Result<Blend> {
        let texts = duties::split(paste);
        if texts.len() > MAX_DUTIES {
            return Err(Error::TooLarge(format!(
                "`duty` holds {} duties, and the limit is {MAX_DUTIES}. Send it in parts.",
                texts.len()
            )));
        }
        // The whole takes longest, so it is begun first. A single duty is the whole.
        let texts = texts.iter().filter(|_| texts.len() > 1).cloned();
        let mut duties = self.rank_each([paste.into()].into_iter().chain(texts).collect())?;
        let (_, whole) = duties.remove(0);
        let mut shares = vec![0.0; self.matcher.occupations.len()];
        whole.add_shares(&mut shares, if duties.is_empty() { 1.0 } else { 1.0 - DUTIES_PART }, 1.0);
        for (_, duty) in &duties {
            duty.add_shares(&mut shares, DUTIES_PART * duty.confidence / duties.len() as f32, 1.0);
        }
        let matched = duties.iter().filter(|(_, duty)| duty.outcome() == Outcome::Matched).count();
        let outcome = match whole.outcome() {
            Outcome::Matched if matched * ONE_MATCHED_IN < duties.len() => Outcome::WeakMatch,
            Outcome::NotFound if matched > 0 => Outcome::WeakMatch,
            outcome => outcome,
        };
        Ok(Blend { whole, duties, shares, outcome })
    }
}
