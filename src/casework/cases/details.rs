//! The pay grade and the schools that a counselor accepted from a DD-214.

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::base::named::named_enum;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::sql::Sql;
use crate::records::{CaseScope, Time};

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum DetailKind {
        PayGrade = "pay_grade",
        School = "school",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Detail {
    pub layer: EvidenceLayer,
    pub source: Source,
    pub id: String,
    pub kind: DetailKind,
    pub text: String,
}

pub(super) fn all(db: &Connection, case: &CaseScope) -> Result<Vec<Detail>> {
    let sql = "SELECT id, added_at, kind, text FROM service_details WHERE case_id = ? ORDER BY kind, rowid";
    db.rows(sql, [case.id()], |row| {
        let (id, added_at, kind, text): (_, Time, _, _) = row.try_into()?;
        let source = Source::new("Service history", &added_at.date());
        Ok(Detail { layer: EvidenceLayer::default(), source, id, kind, text })
    })
}
