//! Adding to the audit log outside a change, and reading it.

use rusqlite::{Connection, ToSql};
use schemars::JsonSchema;
use serde::Deserialize;

use super::audit::{Entry, Event, SELECT, record};
use super::{Caller, Records, Role, users};
use crate::base::sql::Sql;
use crate::{Error, Result};

const MAX_PAGE: u32 = 1000;

#[derive(Debug, Default, clap::Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditFilter {
    /// Only entries by this account, or about it.
    #[arg(long, value_name = "NAME")]
    pub user: Option<String>,
    /// Only this case's entries.
    #[arg(long = "case", value_name = "ID")]
    pub case_id: Option<String>,
    /// Only entries with a lower id, for the next page.
    #[arg(long, value_name = "ID")]
    pub before: Option<i64>,
    /// How many entries to show. 100 unless given.
    #[arg(long)]
    #[schemars(range(min = 1, max = MAX_PAGE))]
    pub limit: Option<u32>,
}

impl Records {
    /// Adds an entry in a write of its own.
    pub fn audit(&self, caller: &Caller, event: Event) -> Result<()> {
        self.write(|db| record(db, caller, event))
    }

    /// Blocks only for a caller who is bound to a case, whose entry is on the disk before any reply.
    pub fn audit_tool(&self, caller: &Caller, tool: &str, release: &str) -> Result<()> {
        let event = || Event::tool(tool, release);
        if caller.case().is_some() {
            return self.audit(caller, event());
        }
        if caller.is_logged_in() {
            self.audit_soon(caller, event());
        }
        Ok(())
    }

    /// Adds an entry without waiting for the disk.
    pub(super) fn audit_soon(&self, caller: &Caller, event: Event) {
        self.backlog.push(caller, event);
    }

    /// Writes the entries that are still gathering.
    pub fn flush_audit(&self) {
        self.backlog.flush();
    }

    /// The newest entries first.
    pub fn audit_log(&self, caller: &Caller, filter: &AuditFilter) -> Result<Vec<Entry>> {
        caller.require_role(Role::Admin)?;
        let limit = filter.limit.unwrap_or(100);
        if !(1..=MAX_PAGE).contains(&limit) {
            return Err(Error::invalid(format!("`limit`: it should be from 1 to {MAX_PAGE}.")));
        }
        self.flush_audit();
        self.read(|db| {
            let name = filter.user.as_ref().map(|name| logged_name(db, name)).transpose()?;
            let before = filter.before.unwrap_or(i64::MAX);
            let mut values: Vec<(&str, &dyn ToSql)> =
                vec![(":before", &before), (":limit", &limit)];
            let mut sql = format!("{SELECT} WHERE id < :before");
            if let Some(id) = &filter.case_id {
                sql += " AND case_id = :case";
                values.push((":case", id));
            }
            if let Some(name) = &name {
                // Unlike OR, a union reads each index in order, and stops at the limit.
                let columns = ["user", "account", "former_owner"];
                sql = columns.map(|column| format!("{sql} AND {column} = :name")).join(" UNION ");
                values.push((":name", name));
            }
            db.rows(&(sql + " ORDER BY id DESC LIMIT :limit"), &*values, Entry::from_row)
        })
    }
}

/// An account's name as the log spells it. After a restore, the log may name accounts that are gone.
fn logged_name(db: &Connection, typed: &str) -> Result<String> {
    let sql = "SELECT account FROM audit WHERE account = ? LIMIT 1";
    match db.row(sql, [typed], |row| row.get(0))? {
        Some(name) => Ok(name),
        None => Ok(users::named(db, typed)?.name),
    }
}
