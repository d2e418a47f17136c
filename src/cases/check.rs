//! Did this veteran do this duty? A counselor's decisions first, then a search of the case in memory.

use super::{Duty, Finding, Folder, Quote, Status, document, storage};
use crate::Result;
use crate::app::Context;
use crate::evidence::{self, Dossier};
use crate::records::CaseScope;
use crate::reply::Outcome;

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
    Checker::open(context, case)?.check(duty)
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

    pub fn check(&self, duty: &Duty) -> Result<Check> {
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
            check.quotes = self.candidates(duty, &check)?;
            check.outcome = if check.quotes.is_empty() {
                Outcome::NoEvidence
            } else {
                Outcome::NeedsConfirmation
            };
        }
        Ok(check)
    }

    fn candidates(&self, duty: &Duty, check: &Check) -> Result<Vec<Quote>> {
        if check.is_ruled_out() {
            return Ok(Vec::new());
        }
        let passages: Vec<_> = self.folder.passages().collect();
        let found = self.dossier.supporting(&duty.text)?.into_iter().map(|support| {
            let (document, passage) = passages[support.passage];
            Quote::of(document, passage)
        });
        Ok(found.filter(|quote| !check.rejections().any(|f| f.rests_on(Some(quote)))).collect())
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
