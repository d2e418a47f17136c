//! Did this veteran do this duty? A counselor's decisions first, then a search of the case in memory.

use rustc_hash::FxHashMap;

use super::{Duty, Finding, Folder, Quote, Status, document, storage};
use crate::Result;
use crate::app::Context;
use crate::evidence::{self, Dossier, Support};
use crate::records::CaseScope;
use crate::reply::Outcome;

/// In the units of a support's score: about 0.1 of cosine.
const NEARLY_AS_NEAR: f32 = 1.6;

/// One case, read once and ready for any number of duties.
pub struct Checker<'a> {
    pub folder: Folder,
    dossier: Dossier<'a>,
}

#[derive(Debug, Clone)]
pub struct Check {
    /// `Confirmed`, `NeedsConfirmation` or `NoEvidence`.
    pub outcome: Outcome,
    /// What a counselor confirmed or else, best first, the supporting passages that none has rejected.
    pub quotes: Vec<Quote>,
    /// All that has been proposed and decided on that very duty.
    pub findings: Vec<Finding>,
}

pub fn check(context: &Context, case: &CaseScope, duty: &Duty) -> Result<Check> {
    let checker = Checker::open(context, case)?;
    Ok(checker.check(duty, checker.dossier.supporting(&duty.text)?))
}

impl<'a> Checker<'a> {
    pub fn open(context: &'a Context, case: &CaseScope) -> Result<Self> {
        let (folder, prepared) = storage::read(context, case, |db| {
            let folder = Folder::of(db, case)?;
            let prepared = folder.documents.iter().map(|stored| document::prepared(db, &stored.id));
            let prepared = prepared.collect::<Result<Vec<_>>>()?;
            Ok((folder, prepared))
        })?;
        let passages = (0..).zip(folder.documents.iter().zip(&prepared)).flat_map(
            |(document, (stored, prepared))| {
                let basis = stored.content.basis;
                stored.content.passages.iter().zip(prepared).map(move |(passage, prepared)| {
                    evidence::Passage { text: &passage.text, document, basis, prepared }
                })
            },
        );
        let dossier = document::judge(context)?.open(passages)?;
        Ok(Self { folder, dossier })
    }

    /// Checks the tasks of one occupation. They are so alike that most passages would pass for most of them,
    /// so a passage supports only those that it is nearest to.
    pub fn check_together(&self, duties: &[Duty]) -> Result<Vec<Check>> {
        let supports = duties
            .iter()
            .map(|duty| self.dossier.supporting(&duty.text))
            .collect::<Result<Vec<_>>>()?;
        let mut best = FxHashMap::default();
        for support in supports.iter().flatten() {
            best.entry(support.passage)
                .and_modify(|best: &mut f32| *best = best.max(support.score))
                .or_insert(support.score);
        }
        let check = |(duty, mut supports): (&Duty, Vec<Support>)| {
            supports.retain(|support| support.score >= best[&support.passage] - NEARLY_AS_NEAR);
            self.check(duty, supports)
        };
        Ok(duties.iter().zip(supports).map(check).collect())
    }

    fn check(&self, duty: &Duty, supports: Vec<Support>) -> Check {
        let findings = self.folder.findings_on(duty).cloned().collect();
        let mut check = Check { outcome: Outcome::Confirmed, quotes: Vec::new(), findings };
        for quote in
            check.findings.iter().filter(|f| f.status == Status::Confirmed).flat_map(|f| &f.quote)
        {
            if !check.quotes.iter().any(|earlier| earlier.is(quote)) {
                check.quotes.push(quote.clone());
            }
        }
        if check.quotes.is_empty() {
            check.quotes = self.candidates(supports, &check);
            check.outcome = if check.quotes.is_empty() {
                Outcome::NoEvidence
            } else {
                Outcome::NeedsConfirmation
            };
        }
        check
    }

    fn candidates(&self, supports: Vec<Support>, check: &Check) -> Vec<Quote> {
        if check.is_ruled_out() {
            return Vec::new();
        }
        let passages: Vec<_> = self.folder.passages().collect();
        let found = supports.into_iter().map(|support| {
            let (document, passage) = passages[support.passage];
            Quote::of(document, passage)
        });
        found.filter(|quote| !check.rejections().any(|f| f.rests_on(Some(quote)))).collect()
    }
}

impl Check {
    /// Whether a counselor has rejected the whole duty, and confirmed nothing for it since.
    pub fn is_ruled_out(&self) -> bool {
        !self.findings.iter().any(|finding| finding.status == Status::Confirmed)
            && self.rejections().any(|finding| !finding.quotes_a_passage())
    }

    fn rejections(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.status == Status::Rejected)
    }
}
