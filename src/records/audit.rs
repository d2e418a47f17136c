//! Who used which case, tool and release. It holds names and ids, and never text.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::store::Store;
use super::{Actor, Caller, Time};
use crate::Result;
use crate::base::sql::Sql;

/// How long entries gather before they are written together.
const GATHERING: Duration = Duration::from_millis(50);

pub(super) const SELECT: &str = "SELECT id, at, user, actor, action, case_id, subject, release, account, former_owner FROM audit";

/// What was done. The caller supplies who did it, and the case that they are bound to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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

/// Entries for mere reading, which nobody should wait for. A crash or a full disk loses them.
pub(super) struct Backlog {
    store: Arc<Store>,
    entries: Mutex<Vec<Entry>>,
    flushing: Mutex<()>,
}

impl Event {
    /// `action` is a noun and a verb, such as `document.add`.
    pub fn new(action: &'static str) -> Self {
        Self { action, ..Self::default() }
    }

    /// An id. Never text that someone typed.
    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    pub(super) fn about_account(self, name: &str) -> Self {
        Self { account: Some(name.into()), ..self.about(name) }
    }

    pub(super) fn tool(name: &str, release: &str) -> Self {
        Self { release: Some(release.into()), ..Self::new("tool").about(name) }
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

    pub(super) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, at, user, actor, action, case_id, subject, release, account, former_owner) =
            row.try_into()?;
        Ok(Self { id, at, user, actor, action, case_id, subject, release, account, former_owner })
    }
}

/// Adds an entry within a write, so that it stands or falls with the change.
pub(super) fn record(db: &Connection, caller: &Caller, event: Event) -> Result<()> {
    insert(db, &event.by(caller))
}

impl Backlog {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, entries: Mutex::default(), flushing: Mutex::default() }
    }

    pub fn push(self: &Arc<Self>, caller: &Caller, event: Event) {
        let mut entries = self.entries.lock();
        entries.push(event.by(caller));
        if entries.len() == 1 {
            let backlog = self.clone();
            std::thread::spawn(move || {
                std::thread::sleep(GATHERING);
                backlog.flush();
            });
        }
    }

    pub fn flush(&self) {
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
