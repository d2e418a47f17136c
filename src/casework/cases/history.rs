//! The codes that a veteran held, and what the crosswalk records for them at those dates.

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::storage;
use crate::app::Context;
use crate::base::note::Note;
use crate::base::reply::{EvidenceLayer, Outcome, Source};
use crate::base::sql::{Json, Sql};
use crate::crosswalk::{AsOf, CodeFilter, Crosswalk, CrosswalkRow, PersonnelCategory, Service};
use crate::records::audit::Event;
use crate::records::{CaseControl, CaseScope, Time, new_id};
use crate::references::code_descriptions;
use crate::{Error, Result};

const MAX_CODE_CHARS: usize = 100;
const MAX_ASSIGNMENTS: usize = 100;
const MAX_ROWS: usize = 20;

/// One code that the veteran held.
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// As it was written, such as 11B2P or HM-8404.
    pub military_code: String,
    #[arg(long)]
    pub service: Option<Service>,
    #[arg(long)]
    pub personnel_category: Option<PersonnelCategory>,
    /// YYYY or YYYY-MM. Services reuse their codes for other jobs.
    #[arg(long)]
    pub from: Option<AsOf>,
    /// YYYY or YYYY-MM.
    #[arg(long)]
    pub to: Option<AsOf>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct HistoryEntry {
    pub layer: EvidenceLayer,
    pub source: Source,
    pub id: String,
    #[serde(flatten)]
    pub assignment: Assignment,
    /// The look-up's outcome for that code at those dates.
    pub outcome: Outcome,
    /// Looked up at each reading, so it follows the release. It says nothing of what the veteran did.
    pub crosswalk: Vec<CrosswalkRow>,
    pub notes: Vec<Note>,
}

/// A code that the crosswalk lacks is kept all the same: it may be newer than DMDC's file.
pub fn add_assignment(
    context: &Context,
    case: &CaseControl,
    assignment: &Assignment,
) -> Result<HistoryEntry> {
    if assignment.period().is_some_and(|period| period.first > period.last) {
        return Err(Error::invalid("`to` is before `from`."));
    }
    let military_code =
        storage::identifier("military_code", &assignment.military_code, MAX_CODE_CHARS)?;
    let (assignment, now) = (Assignment { military_code, ..*assignment }, Time::now());
    let entry = resolve(context, new_id(), now, assignment)?;
    storage::change(context, case, Event::new("history.add").about(&entry.id), |db| {
        insert(db, case, &entry.id, &entry.assignment)
    })?;
    Ok(entry)
}

pub(super) fn insert(
    db: &Connection,
    case: &CaseControl,
    id: &str,
    held: &Assignment,
) -> Result<()> {
    let count = storage::count(db, case, "service_history")?;
    storage::within_limit(count + 1, MAX_ASSIGNMENTS, "codes")?;
    db.run(
        "INSERT INTO service_history (id, case_id, added_at, assignment) VALUES (?, ?, ?, ?)",
        params![id, case.id(), Time::now(), Json(held)],
    )
    .map(drop)
}

/// Removes a code, a pay grade or a school.
pub fn delete_assignment(context: &Context, case: &CaseControl, id: &str) -> Result<()> {
    storage::erase(context, case, Event::new("history.delete").about(id), |db| {
        storage::delete_part(db, case, "service_details", id)
            .or_else(|_| storage::delete_part(db, case, "service_history", id))
    })
}

/// The earliest first, and those without dates last.
pub(super) fn all(
    context: &Context,
    db: &Connection,
    case: &CaseScope,
) -> Result<Vec<HistoryEntry>> {
    let sql =
        "SELECT id, added_at, assignment FROM service_history WHERE case_id = ? ORDER BY rowid";
    let mut rows: Vec<(_, _, Json<Assignment>)> =
        db.rows(sql, [case.id()], |row| row.try_into())?;
    rows.sort_by_key(|(.., Json(held))| held.period().map_or(u32::MAX, |period| period.first.0));
    rows.into_iter()
        .map(|(id, added_at, Json(held))| resolve(context, id, added_at, held))
        .collect()
}

fn resolve(
    context: &Context,
    id: String,
    added_at: Time,
    assignment: Assignment,
) -> Result<HistoryEntry> {
    let Assignment { service, personnel_category, .. } = assignment;
    let filter =
        CodeFilter { service, personnel_category, code_system: None, as_of: assignment.period() };
    let db = &context.release.db;
    let lookup = Crosswalk::new(db, &context.library.crosswalk)
        .look_up(&assignment.military_code, &filter)?;
    let mut crosswalk: Vec<_> = lookup.deciding_rows().iter().take(MAX_ROWS).cloned().collect();
    code_descriptions::use_onet_titles(db, &mut crosswalk)?;
    Ok(HistoryEntry {
        layer: EvidenceLayer::default(),
        source: Source::new("Service history", &added_at.date()),
        id,
        assignment,
        outcome: lookup.outcome(),
        crosswalk,
        notes: lookup.notes,
    })
}

impl Assignment {
    /// Such as `1995 to 2001-06`, or empty.
    pub fn dates(&self) -> String {
        match (self.from, self.to) {
            (Some(from), Some(to)) => format!("{from} to {to}"),
            (Some(from), None) => format!("from {from}"),
            (None, Some(to)) => format!("until {to}"),
            (None, None) => String::new(),
        }
    }

    /// With one date, only that date is known to fall within it.
    pub(super) fn period(&self) -> Option<AsOf> {
        Some(AsOf { first: self.from.or(self.to)?.first, last: self.to.or(self.from)?.last })
    }
}
