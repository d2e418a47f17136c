//! Saying how a typed code led to a row.

use super::grammar::{Part, Reading};
use super::{CodeFilter, CodeSystem, Crosswalk, CrosswalkRow, verdict};
use crate::Result;

impl Crosswalk<'_> {
    /// Such as `11B, skill level 2, parachutist (SQI P)`.
    pub(super) fn read_as(
        &self,
        reading: &Reading,
        row: &CrosswalkRow,
        filter: &CodeFilter,
    ) -> Result<String> {
        let mut phrases = vec![row.military_code.clone()];
        for part in &reading.parts {
            match part {
                Part::Said(words) => phrases.push(words.clone()),
                // In `19K10 M1 ARMOR CREWMAN`, M1 begins the title and is no ASI.
                Part::Qualifier(_, code) if row.military_title.split(' ').next() == Some(code) => {}
                Part::Qualifier(system, code) => {
                    phrases.push(self.name_qualifier(*system, code, row, filter)?);
                }
            }
        }
        Ok(phrases.join(", "))
    }

    fn name_qualifier(
        &self,
        system: CodeSystem,
        code: &str,
        qualified: &CrosswalkRow,
        filter: &CodeFilter,
    ) -> Result<String> {
        let own = CodeFilter {
            service: qualified.service,
            personnel_category: Some(qualified.personnel_category),
            code_system: Some(system),
            as_of: filter.as_of,
        };
        let rows = self.rows_of(code)?.into_iter().filter(|row| own.admits(row));
        let label = system.label();
        Ok(match rows.min_by(verdict::likeliest_first) {
            Some(row) => format!("{} ({label} {code})", in_running_text(&row.military_title)),
            None => format!("{label} {code} (not recorded)"),
        })
    }
}

/// The title in lower case, but for its acronyms.
fn in_running_text(title: &str) -> String {
    let is_acronym =
        |word: &str| word.chars().filter(|c| c.is_uppercase() || c.is_numeric()).count() > 1;
    title
        .split(' ')
        .map(|word| if is_acronym(word) { word.into() } else { word.to_lowercase() })
        .collect::<Vec<_>>()
        .join(" ")
}
