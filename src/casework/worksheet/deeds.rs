//! The worksheet turned around: each thing that the veteran did, with the tasks that it supports.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Job, Requirement, RowStatus, Target, Worksheet};
use crate::Result;
use crate::app::Context;
use crate::base::text;
use crate::casework::cases::{self, Quote, Summary};
use crate::records::CaseScope;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ByDeed {
    pub case: Summary,
    #[serde(flatten)]
    pub job: Job,
    /// Those that support the most tasks first. The last may support none.
    pub deeds: Vec<Deed>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Deed {
    pub quote: Quote,
    /// In the worksheet's order. A faint match supports nothing.
    pub supports: Vec<Supported>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Supported {
    pub requirement: Requirement,
    /// `confirmed` or `possible_match`, for this deed and this task.
    pub status: RowStatus,
    /// The confirmation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding_id: Option<String>,
}

pub fn by_deed(context: &Context, case: &CaseScope, target: &Target) -> Result<ByDeed> {
    let sheet = Worksheet::new(context, case, target)?;
    let deeds = sheet.all_deeds(context, case)?;
    Ok(ByDeed { case: sheet.case, job: sheet.job, deeds, notes: sheet.notes })
}

impl Worksheet {
    /// The deeds that support a row, and then the case's others.
    pub fn all_deeds(&self, context: &Context, case: &CaseScope) -> Result<Vec<Deed>> {
        let mut deeds = self.supporting_deeds();
        let mut seen: rustc_hash::FxHashSet<_> =
            deeds.iter().map(|deed| text::squash(&deed.quote.text)).collect();
        let others = cases::deed_quotes(context, case)?.into_iter();
        let others = others.filter(|quote| seen.insert(text::squash(&quote.text)));
        deeds.extend(others.map(|quote| Deed { quote, supports: Vec::new() }));
        Ok(deeds)
    }

    /// The same words in two documents are one deed.
    pub(super) fn supporting_deeds(&self) -> Vec<Deed> {
        let (mut deeds, mut places) = (Vec::new(), rustc_hash::FxHashMap::default());
        for row in &self.rows {
            for quote in row.evidence.iter().chain(&row.more) {
                let place = *places.entry(text::squash(&quote.text)).or_insert_with(|| {
                    deeds.push(Deed { quote: quote.clone(), supports: Vec::new() });
                    deeds.len() - 1
                });
                let finding_id = row.confirmation_of(quote).map(|finding| finding.id.clone());
                let status = match finding_id {
                    Some(_) => RowStatus::Confirmed,
                    None => RowStatus::PossibleMatch,
                };
                let requirement = row.requirement.clone();
                deeds[place].supports.push(Supported { requirement, status, finding_id });
            }
        }
        deeds.sort_by_key(|deed| Reverse(deed.supports.len()));
        deeds
    }
}
