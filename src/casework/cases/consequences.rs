//! What one verdict does to the findings on its duty.
//!
//! A verdict on a passage is a verdict on its words, in whichever documents they stand. Ruling out
//! a duty rejects its other findings for as long as the ruling lasts.

use super::{Finding, FindingStatus, Quote, Verdict};
use crate::{Error, Result};

/// What a verdict is given on.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Finding(&'a Finding),
    /// A passage, an answer, or with neither the whole duty.
    Grounds(Option<&'a Quote>),
}

pub(super) struct Consequences<'a> {
    /// The finding that the verdict is on. With none, a new one is made.
    pub target: Option<&'a Finding>,
    pub status: FindingStatus,
    /// The target's among them.
    pub changes: Vec<Change<'a>>,
}

pub(super) struct Change<'a> {
    pub finding: &'a Finding,
    pub status: FindingStatus,
    pub with_duty: bool,
}

impl<'a> Consequences<'a> {
    /// `findings` are all those on the duty.
    pub fn of(verdict: Verdict, subject: Subject<'a>, findings: &[&'a Finding]) -> Result<Self> {
        let (target, quote) = match subject {
            Subject::Finding(finding) => (Some(finding), finding.quote.as_ref()),
            Subject::Grounds(quote) => (earlier_finding(verdict, quote, findings), quote),
        };
        let status = match verdict {
            Verdict::Confirm if quote.is_none() => {
                return Err(Error::invalid(
                    "A confirmation needs a quote or the veteran's answer.",
                ));
            }
            Verdict::Confirm => FindingStatus::Confirmed,
            Verdict::Reject => FindingStatus::Rejected,
            Verdict::Reopen if target.is_none() => return Err(super::storage::missing("finding")),
            Verdict::Reopen if quote.is_some_and(Quote::is_passage) => FindingStatus::InReview,
            Verdict::Reopen => FindingStatus::Withdrawn,
        };
        let mut consequences = Self { target, status, changes: Vec::new() };
        let is_other = |finding: &&Finding| target.is_none_or(|target| target.id != finding.id);
        let others = findings.iter().copied().filter(is_other);
        let others: Vec<_> =
            others.filter(|finding| finding.status != FindingStatus::Withdrawn).collect();
        match quote.filter(|quote| quote.is_passage()) {
            Some(quote) => consequences.on_words(subject, quote, &others),
            None => consequences.on_duty(quote, &others),
        }
        if let Some(target) = target {
            consequences.set(target, consequences.status);
        }
        Ok(consequences)
    }

    fn on_words(&mut self, subject: Subject, quote: &Quote, others: &[&'a Finding]) {
        let twins = others.iter().copied().filter(|finding| finding.has_the_words_of(quote));
        let is_confirmed = |finding: &Finding| finding.status == FindingStatus::Confirmed;
        let is_repeat = matches!(subject, Subject::Finding(own) if !is_confirmed(own))
            && twins.clone().any(is_confirmed);
        if is_repeat && self.status != FindingStatus::Confirmed {
            // Turning down a repeat is no verdict on the confirmation that it repeats.
            self.status = FindingStatus::Withdrawn;
            return;
        }
        for twin in twins {
            if self.status == FindingStatus::Rejected {
                self.set(twin, FindingStatus::Rejected);
            } else if !is_confirmed(twin) || twin.rests_on(Some(quote)) {
                self.set(twin, FindingStatus::Withdrawn);
            } else if self.status == FindingStatus::InReview {
                // The words stay confirmed from another document, so there is nothing to review.
                self.status = FindingStatus::Withdrawn;
            }
        }
    }

    fn on_duty(&mut self, answer: Option<&Quote>, others: &[&'a Finding]) {
        let was_rejected =
            self.target.is_some_and(|target| target.status == FindingStatus::Rejected);
        let rulings = others.iter().copied().filter(|finding| finding.rules_out_its_duty());
        if self.status == FindingStatus::Rejected {
            let open = others.iter().filter(|finding| finding.status != FindingStatus::Rejected);
            let reject =
                |&finding| Change { finding, status: FindingStatus::Rejected, with_duty: true };
            self.changes.extend(open.map(reject));
            return;
        }
        if self.status == FindingStatus::Withdrawn && (was_rejected || answer.is_none()) {
            rulings.for_each(|ruling| self.set(ruling, FindingStatus::Withdrawn));
        } else if rulings.count() > 0 {
            return;
        }
        self.changes.extend(released(others));
    }

    fn set(&mut self, finding: &'a Finding, status: FindingStatus) {
        if finding.status != status || finding.is_rejected_with_its_duty() {
            self.changes.push(Change { finding, status, with_duty: false });
        }
    }
}

/// What deleting a finding does to the others on its duty.
pub(super) fn of_deletion<'a>(others: &[&'a Finding]) -> Vec<Change<'a>> {
    let is_ruled_out = others.iter().any(|finding| finding.rules_out_its_duty());
    if is_ruled_out { Vec::new() } else { released(others) }
}

/// Once a duty is no longer ruled out, what was rejected with it is reopened. Only a person confirms it again.
fn released<'a>(findings: &[&'a Finding]) -> Vec<Change<'a>> {
    let reopen = |&finding: &&'a Finding| {
        let status = if finding.quotes_a_passage() {
            FindingStatus::InReview
        } else {
            FindingStatus::Withdrawn
        };
        Change { finding, status, with_duty: false }
    };
    findings.iter().filter(|finding| finding.is_rejected_with_its_duty()).map(reopen).collect()
}

/// The finding that a verdict on these grounds carries on, if there is one.
fn earlier_finding<'a>(
    verdict: Verdict,
    quote: Option<&Quote>,
    findings: &[&'a Finding],
) -> Option<&'a Finding> {
    let stands_in = |finding: &Finding| match quote {
        // A confirmation cites its own document, whose basis may differ.
        Some(quote) => verdict != Verdict::Confirm && finding.has_the_words_of(quote),
        None => verdict == Verdict::Reopen && finding.rules_out_its_duty(),
    };
    let fitting =
        findings.iter().copied().filter(|finding| finding.rests_on(quote) || stands_in(finding));
    fitting.max_by_key(|finding| {
        let (is_standing, is_confirmed) = (
            finding.status != FindingStatus::Withdrawn,
            finding.status == FindingStatus::Confirmed,
        );
        (is_standing, finding.rests_on(quote), is_confirmed)
    })
}
