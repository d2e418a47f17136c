//! Keeping a case's suggestions with the revision that they were made from.

use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::storage;
use crate::Result;
use crate::app::Context;
use crate::base::sql::{Json, Sql};
use crate::records::CaseScope;

pub struct StoredSuggestions<T> {
    /// The case's, now.
    pub revision: u32,
    /// What was stored last, unless another version of the program wrote it differently.
    pub last: Option<T>,
    /// Whether the case is as it was then.
    pub is_current: bool,
}

impl<T: Serialize + DeserializeOwned> StoredSuggestions<T> {
    pub fn read(context: &Context, case: &CaseScope) -> Result<Self> {
        let sql = "SELECT cases.revision, cases.revision IS stored.revision, suggestions
            FROM cases LEFT JOIN case_suggestions AS stored ON case_id = id WHERE id = ?";
        storage::read(context, case, |db| {
            let (revision, is_current, json): (_, _, Option<String>) =
                db.query_row(sql, [case.id()], |row| row.try_into())?;
            let last = json.and_then(|json| serde_json::from_str(&json).ok());
            Ok(Self { revision, last, is_current })
        })
    }

    /// Does nothing if the case has changed since `read`, so that nothing made from deleted text returns.
    pub fn replace(&self, context: &Context, case: &CaseScope, suggestions: &T) {
        let sql = "INSERT OR REPLACE INTO case_suggestions (case_id, revision, suggestions)
            SELECT id, revision, ? FROM cases WHERE id = ? AND revision = ?";
        let values = params![Json(suggestions), case.id(), self.revision];
        context.records().cache_in_case(case, |db| db.run(sql, values).map(drop));
    }
}
