//! Who used which case, tool and release. It holds names and ids, and never text.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::{Connection, Row, ToSql, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::store::Store;
use super::{Actor, Caller, Records, Role, Time, accounts};
use crate::base::sql::Sql;
use crate::{Error, Result};

pub const MAX_PAGE: u32 = 1000;
/// How long entries gather before they are written together.
const GATHERING: Duration = Duration::from_millis(50);

const SELECT: &str = "SELECT id, at, user, actor, action, case_id, subject, release, account, former_owner FROM audit";

/// What was done. The caller supplies who did it, and the case that they are bound to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    action: &'static str,
    case_id: Option<String>,
    subject: Option<String>,
    release: Option<String>,
    account: Option<String>,
    former_owner: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Entry {
    /// Rises with each entry.
    pub id: i64,
    pub at: Time,
    /// The account. For a case token, its issuer's.
    pub user: Option<String>,
    pub actor: Actor,
    /// Such as `document.add`, or `tool` with the tool's name as the subject.
    pub action: String,
    pub case_id: Option<String>,
    /// The id or name of what was acted on.
    pub subject: Option<String>,
    pub release: Option<String>,
    /// The account that was acted on. For a transfer, the new owner.
    pub account: Option<String>,
    /// For a transfer.
    pub former_owner: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuditFilter {
    /// Entries by this account, or about it.
    pub user: Option<String>,
    pub case_id: Option<String>,
    /// Only entries with a lower id, for the next page.
    pub before: Option<i64>,
    /// 100 unless given.
    pub limit: Option<u32>,
}

/// Entries for mere reading, which nobody should wait for. A crash or a full disk loses them.
pub(super) struct Backlog {
    store: Arc<Store>,
    entries: Mutex<Vec<Entry>>,
    flushing: Mutex<()>,
}

impl Event {
    /// `action` is a noun and a verb, such as `document.add`.
    pub fn new(action: &'static str) -> Self {
        Self {
            action,
            case_id: None,
            subject: None,
            release: None,
            account: None,
            former_owner: None,
        }
    }

    /// An id. Never text that someone typed.
    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    pub(super) fn about_account(self, name: &str) -> Self {
        Self { account: Some(name.into()), ..self.about(name) }
    }

    pub(super) fn transfer(case_id: &str, from: &str, to: &str) -> Self {
        let event = Self::new("case.transfer").in_case(Some(case_id)).about_account(to);
        Self { former_owner: Some(from.into()), ..event }
    }

    pub(super) fn in_case(self, id: Option<&str>) -> Self {
        Self { case_id: id.map(String::from), ..self }
    }

    fn by(self, caller: &Caller) -> Entry {
        Entry {
            id: 0,
            at: Time::now(),
            user: caller.name().map(String::from),
            actor: caller.actor(),
            action: self.action.into(),
            case_id: self.case_id.or_else(|| caller.case().map(|case| case.id().into())),
            subject: self.subject,
            release: self.release,
            account: self.account,
            former_owner: self.former_owner,
        }
    }
}

impl Entry {
    /// The subject, or for a transfer both owners.
    pub fn object(&self) -> String {
        let subject = self.subject.clone().unwrap_or_default();
        match &self.former_owner {
            Some(from) => format!("from {from} to {subject}"),
            None => subject,
        }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, at, user, actor, action, case_id, subject, release, account, former_owner) =
            row.try_into()?;
        Ok(Self { id, at, user, actor, action, case_id, subject, release, account, former_owner })
    }
}

/// Adds an entry within a write, so that it stands or falls with the change.
pub fn record(db: &Connection, caller: &Caller, event: Event) -> Result<()> {
    insert(db, &event.by(caller))
}

impl Records {
    /// Adds an entry in a write of its own.
    pub fn audit(&self, caller: &Caller, event: Event) -> Result<()> {
        self.write(|db| record(db, caller, event))
    }

    /// Blocks only for a caller who is bound to a case, whose entry is on the disk before any reply.
    pub fn audit_tool(&self, caller: &Caller, tool: &str, release: &str) -> Result<()> {
        let event = || Event { release: Some(release.into()), ..Event::new("tool").about(tool) };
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
        let mut entries = self.backlog.entries.lock();
        entries.push(event.by(caller));
        if entries.len() == 1 {
            let backlog = self.backlog.clone();
            std::thread::spawn(move || {
                std::thread::sleep(GATHERING);
                backlog.flush();
            });
        }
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

impl Backlog {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, entries: Mutex::default(), flushing: Mutex::default() }
    }

    fn flush(&self) {
        let _turn = self.flushing.lock();
        let entries = std::mem::take(&mut *self.entries.lock());
        if !entries.is_empty()
            && let Err(fault) =
                self.store.write(|db| entries.iter().try_for_each(|entry| insert(db, entry)))
        {
            tracing::error!(fault = fault.to_string(), lost = entries.len(), "could not audit");
        }
    }
}

/// An account's name as the log spells it. After a restore, the log may name accounts that are gone.
fn logged_name(db: &Connection, typed: &str) -> Result<String> {
    let sql = "SELECT account FROM audit WHERE account = ? LIMIT 1";
    match db.row(sql, [typed], |row| row.get(0))? {
        Some(name) => Ok(name),
        None => Ok(accounts::named(db, typed)?.name),
    }
}

/// Every entry, the oldest first.
pub(super) fn for_each(db: &Connection, mut visit: impl FnMut(Entry)) -> Result<()> {
    db.rows(&format!("{SELECT} ORDER BY id"), [], |row| Entry::from_row(row).map(&mut visit))
        .map(drop)
}

/// The entry keeps its id, unless that is not the highest.
pub(super) fn insert(db: &Connection, entry: &Entry) -> Result<()> {
    let Entry { id, at, user, actor, action, case_id, subject, release, account, former_owner } =
        entry;
    db.run(
        "INSERT INTO audit (id, at, user, actor, action, case_id, subject, release, account, former_owner)
         VALUES (max(?, (SELECT ifnull(max(id), 0) + 1 FROM audit)), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, at, user, actor, action, case_id, subject, release, account, former_owner],
    )
    .map(drop)
}
