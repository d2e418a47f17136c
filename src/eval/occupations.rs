//! Ranking the release's occupations, as `match_occupations` does for a caller with no library.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Dataset, Ranking, ReleaseSummary};
use crate::app::{App, Context};
use crate::records::Caller;
use crate::references::matching::Ranker;
use crate::references::occupation;
use crate::retrieval::Mode;
use crate::{Error, Result};

/// The most that `match_occupations` returns.
const MAX_DEPTH: usize = 100;

pub(super) struct Occupations {
    pub context: Context,
    codes: BTreeSet<String>,
}

impl Occupations {
    pub fn of(app: &Arc<App>) -> Result<Self> {
        // An anonymous caller has no library, so the figures depend on the release alone.
        let context = app.context(Caller::Anonymous)?;
        let all = occupation::all(&context.release.db)?;
        Ok(Self { codes: all.iter().map(|it| it.onet_code.to_string()).collect(), context })
    }

    /// Notes on what would make the figures mislead.
    pub fn check(&self, dataset: &Dataset, depth: usize) -> Result<Vec<String>> {
        if depth > MAX_DEPTH {
            return Err(Error::invalid(format!(
                "occupations are ranked {MAX_DEPTH} deep at most, so a metric's cutoff can't be {depth}"
            )));
        }
        let is_sample = self.context.release.manifest.sample;
        let release = if is_sample { "the built-in sample" } else { "the release" };
        let lacking = dataset.check_against(release, |id| self.codes.contains(id)).map_err(|cause| {
            Error::invalid(format!(
                "{cause}. With no corpus.jsonl in the folder, an id is an O*NET-SOC code such as 29-2043.00."
            ))
        })?;
        let sample =
            "These figures are of the built-in sample. `dutyref setup` gets the real data.";
        Ok(is_sample.then(|| sample.into()).into_iter().chain(lacking).collect())
    }

    pub fn summary(&self) -> ReleaseSummary {
        let release = &self.context.release;
        ReleaseSummary {
            id: release.id.clone(),
            sample: release.manifest.sample,
            occupations: self.codes.len(),
            sources: release.manifest.sources.clone(),
        }
    }

    pub fn rank(&self, duty: &str, mode: Mode, depth: usize) -> Result<Ranking> {
        let hybrid = self.context.ranker()?;
        let ranker = match mode {
            Mode::Lexical => Ranker { embedder: None, ..hybrid },
            Mode::Dense => Ranker { uses_words: false, ..hybrid },
            Mode::Hybrid => hybrid,
        };
        let results = ranker.match_duty(duty, None, depth)?.results;
        Ok(results.into_iter().map(|found| (found.onet_code.to_string(), found.score)).collect())
    }
}
