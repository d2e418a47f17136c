//! What the references add to a crosswalk row: its official description, and O*NET's titles for its occupations.

use schemars::JsonSchema;
use serde::Serialize;

use super::dod::{self, DutyDescription};
use super::occupation;
use crate::Result;
use crate::crosswalk::{CrosswalkRow, Month, PersonnelCategory, Service, Title};
use crate::database::Database;
use crate::reply::{ReferenceLayer, Source};

/// What a service said of a code on the source's date. It describes the job, and not what any holder did.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CodeDescription {
    pub layer: ReferenceLayer,
    pub source: Source,
    pub service: Service,
    pub personnel_category: PersonnelCategory,
    pub military_code: String,
    /// The job's title on the source's date.
    pub title: String,
    pub text: String,
}

/// The description of this row's own job, and never that of another job that had its code.
pub fn of_row(db: &Database, row: &CrosswalkRow) -> Result<Option<CodeDescription>> {
    let Some(source) = db.source(&dod::IMPORTER) else { return Ok(None) };
    let mut reported = dod::of_code(db, &row.military_code)?;
    reported.retain(|report| {
        Some(report.service) == row.service && report.personnel_category == row.personnel_category
    });
    let title = Title::new(&row.military_title);
    let agrees = |report: &DutyDescription| {
        report.military_title == row.military_title
            || title.agrees_with(&Title::new(&report.military_title))
    };
    let month = source.version.parse::<Month>().ok();
    let in_force_then = month.is_some_and(|month| row.in_force(Some(month.into())));
    // A job that was retitled since is the one job that held the code on the report's date.
    let retitled = || {
        reported.iter().position(|report| report.active).filter(|_| {
            in_force_then
                && row.code_system.names_occupations()
                && reported.iter().filter(|report| report.active).count() == 1
        })
    };
    let Some(place) = reported.iter().position(agrees).or_else(retitled) else { return Ok(None) };
    let report = reported.swap_remove(place);
    // The reports repeat the text of a code's latest job under its earlier ones.
    let is_borrowed =
        !report.active && reported.iter().any(|other| other.text == report.text && !agrees(other));
    Ok((!is_borrowed).then(|| CodeDescription {
        layer: ReferenceLayer::default(),
        source: source.clone(),
        service: report.service,
        personnel_category: report.personnel_category,
        military_code: report.military_code,
        title: report.military_title,
        text: report.text,
    }))
}

/// Replaces DMDC's civilian titles with O*NET's, where the release has those occupations.
pub fn use_onet_titles(db: &Database, rows: &mut [CrosswalkRow]) -> Result<()> {
    let mut known: Vec<occupation::Occupation> = Vec::new();
    for linked in rows.iter_mut().flat_map(|row| &mut row.occupations) {
        if known.iter().all(|occupation| occupation.onet_code != linked.onet_code) {
            known.extend(occupation::by_code(db, &linked.onet_code)?);
        }
        if let Some(occupation) =
            known.iter().find(|occupation| occupation.onet_code == linked.onet_code)
        {
            linked.civilian_title.clone_from(&occupation.title);
        }
    }
    Ok(())
}
