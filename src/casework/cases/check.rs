//! Did this veteran do this duty? A counselor's decisions first, then a search of the case in memory.

use rustc_hash::FxHashMap;

use super::{
    Duty, Finding, FindingStatus, Folder, Quote, Summary, claims, document, findings, listed_tasks,
    storage,
};
use crate::Result;
use crate::app::Context;
use crate::base::reply::Outcome;
use crate::casework::evidence::{Dossier, Support};
use crate::records::CaseScope;

/// In the units of a support's score: about 0.1 of cosine.
const NEARLY_AS_NEAR: f32 = 1.6;

/// One case, read once and ready for any number of duties.
pub struct Checker<'a> {
    case: CaseScope,
    folder: Folder,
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
        let (folder, vectors, revision) = storage::read(context, case, |db| {
            let folder = Folder::of(db, case)?;
            let vectors = folder.documents.iter().map(|stored| document::vectors(db, stored));
            let vectors = vectors.collect::<Result<Vec<_>>>()?;
            Ok((folder, vectors, Summary::of(db, case)?.revision))
        })?;
        let mut documents = Vec::new();
        for (stored, vectors) in folder.documents.iter().zip(vectors) {
            documents.push(claims::of_stored(context, case, stored, vectors, revision)?);
        }
        let dossier = Dossier::new(claims::judge(context)?, documents);
        Ok(Self { case: case.clone(), folder, dossier })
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
            let best = best.entry(support.place).or_insert(support.score);
            *best = support.score.max(*best);
        }
        let check = |(duty, mut supports): (&Duty, Vec<Support>)| {
            supports.retain(|support| support.score >= best[&support.place] - NEARLY_AS_NEAR);
            self.check(duty, supports)
        };
        Ok(duties.iter().zip(supports).map(check).collect())
    }

    /// What has been decided on a duty, with no search of the passages.
    pub fn decided(&self, duty: &Duty) -> Check {
        self.check(duty, Vec::new())
    }

    /// The case's findings. Each confirmed one has its `tasks`.
    pub fn findings_with_tasks(&self, context: &Context) -> Result<Vec<Finding>> {
        let mut findings = self.folder.findings.clone();
        let confirmed = findings.iter_mut().filter(|f| f.status == FindingStatus::Confirmed);
        listed_tasks::complete(context, &self.case, confirmed)?;
        Ok(findings)
    }

    fn check(&self, duty: &Duty, supports: Vec<Support>) -> Check {
        let findings: Vec<Finding> = self.folder.findings_on(duty).cloned().collect();
        let confirmed = confirmed_quotes(&findings);
        if !confirmed.is_empty() {
            return Check { outcome: Outcome::Confirmed, quotes: confirmed, findings };
        }
        let mut quotes = Vec::new();
        if findings::ruling_out(&findings).is_none() {
            quotes.extend(supports.into_iter().map(|support| self.quote(support)));
            quotes.retain(|quote| !is_rejected(&findings, quote));
        }
        let outcome =
            if quotes.is_empty() { Outcome::NoEvidence } else { Outcome::NeedsConfirmation };
        Check { outcome, quotes, findings }
    }

    fn quote(&self, support: Support) -> Quote {
        let (document, passage) = support.place;
        let document = &self.folder.documents[document];
        Quote::of(document, &document.content.passages[passage])
    }
}

impl Check {
    /// Whether a counselor has rejected the whole duty, and confirmed nothing for it since.
    pub fn is_ruled_out(&self) -> bool {
        findings::ruling_out(&self.findings).is_some()
    }

    /// The passages that wait for review, but for those that a rejection covers.
    pub fn proposed(&self) -> impl Iterator<Item = &Quote> {
        let is_open = !self.is_ruled_out();
        let waiting =
            self.findings.iter().filter(move |f| is_open && f.status == FindingStatus::InReview);
        waiting.flat_map(|f| &f.quote).filter(|quote| !is_rejected(&self.findings, quote))
    }
}

fn confirmed_quotes(findings: &[Finding]) -> Vec<Quote> {
    let confirmed = findings.iter().filter(|finding| finding.status == FindingStatus::Confirmed);
    let mut quotes = Vec::<Quote>::new();
    for quote in confirmed.flat_map(|finding| &finding.quote) {
        if !quotes.iter().any(|earlier| earlier.is(quote)) {
            quotes.push(quote.clone());
        }
    }
    quotes
}

fn is_rejected(findings: &[Finding], quote: &Quote) -> bool {
    findings.iter().any(|f| f.status == FindingStatus::Rejected && f.has_the_words_of(quote))
}
