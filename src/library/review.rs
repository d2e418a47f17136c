//! Reading the queue, and a reviewer's decisions.

use rusqlite::Connection;

use super::{Item, Status};
use crate::named::named_enum;
use crate::records::audit::{self, Event};
use crate::records::{Caller, Records, Role, Time};
use crate::retrieval::Embedder;
use crate::sql::Sql;
use crate::{Error, Result};

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Decision {
        Approve = "approve",
        Reject = "reject",
        Retire = "retire",
    }
}

/// A reviewer sees every item. Others see the approved ones and their own.
fn may_see(caller: &Caller, item: &Item) -> bool {
    item.status == Status::Approved
        || caller.has_role(Role::Reviewer)
        || caller.name() == Some(&item.submitted_by)
}

/// Newest first.
pub fn list(records: &Records, caller: &Caller, status: Option<Status>) -> Result<Vec<Item>> {
    caller.require_user()?;
    let mut items = records.read(|db| with_status(db, status))?;
    items.retain(|item| may_see(caller, item));
    Ok(items)
}

pub fn get(records: &Records, caller: &Caller, id: &str) -> Result<Item> {
    records.read(|db| visible_item(db, caller, id))
}

/// A reference's text, as it will be quoted.
pub fn passages(records: &Records, caller: &Caller, id: &str) -> Result<Vec<String>> {
    records.read(|db| {
        visible_item(db, caller, id)?;
        db.rows(
            "SELECT text FROM library_passages WHERE item_id = ? ORDER BY position",
            [id],
            |row| row.get(0),
        )
    })
}

/// Approving a reference embeds it, so it blocks for a moment. Without a model, the first search embeds it.
pub fn decide(
    records: &Records,
    caller: &Caller,
    id: &str,
    decision: Decision,
    embedder: Option<&Embedder>,
) -> Result<Item> {
    caller.require_role(Role::Reviewer)?;
    let (from, to, action) = match decision {
        Decision::Approve => (Status::InReview, Status::Approved, "library.approve"),
        Decision::Reject => (Status::InReview, Status::Rejected, "library.reject"),
        Decision::Retire => (Status::Approved, Status::Retired, "library.retire"),
    };
    let embedder = embedder.filter(|_| decision == Decision::Approve);
    let vectors = embedder
        .map(|embedder| embedder.embed_each(&passages(records, caller, id)?))
        .transpose()?;
    records.write(|db| {
        let status = visible_item(db, caller, id)?.status;
        if status != from {
            return Err(Error::Conflict(format!("Only an item that is {from} can be {to}, and this one is {status}.")));
        }
        let update = "UPDATE library_items SET status = ?, decided_by = ?, decided_at = ?,
            revision = iif(?, (SELECT ifnull(max(revision), 0) + 1 FROM library_items), NULL) WHERE id = ?";
        db.run(update, (to, caller.name(), Time::now(), decision != Decision::Reject, id))?;
        for (position, vector) in (1_u32..).zip(vectors.iter().flatten()) {
            let store = "UPDATE library_passages SET model = ?, vector = ? WHERE item_id = ? AND position = ?";
            db.run(store, (embedder.map(Embedder::fingerprint), crate::retrieval::to_bytes(vector), id, position))?;
        }
        audit::record(db, caller, Event::new(action).about(id))?;
        visible_item(db, caller, id)
    })
}

pub(super) fn with_status(db: &Connection, status: Option<Status>) -> Result<Vec<Item>> {
    let sql = format!(
        "SELECT {} FROM library_items WHERE ?1 IS NULL OR status = ?1 ORDER BY rowid DESC",
        Item::COLUMNS
    );
    db.rows(&sql, [status], Item::read)
}

/// An item that the caller may not see answers as a missing one does.
pub(super) fn visible_item(db: &Connection, caller: &Caller, id: &str) -> Result<Item> {
    caller.require_user()?;
    let item = db.row(
        &format!("SELECT {} FROM library_items WHERE id = ?", Item::COLUMNS),
        [id],
        Item::read,
    )?;
    item.filter(|item| may_see(caller, item))
        .ok_or_else(|| Error::NotFound("The library has no such item.".into()))
}
