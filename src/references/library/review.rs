//! Reading the queue, a reviewer's decisions, and deleting an item.

use rusqlite::{Connection, Row};

use super::{Item, ItemStatus, reference_passages};
use crate::base::named::named_enum;
use crate::base::sql::{Json, Sql};
use crate::records::audit::{self, Event};
use crate::records::{Caller, Records, Role, Time};
use crate::retrieval::Embedder;
use crate::{Error, Result};

const SELECT: &str =
    "SELECT id, status, content, submitted_by, submitted_at, decided_by, decided_at
    FROM library_items";

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum ReviewDecision {
        Approve = "approve",
        Reject = "reject",
        Retire = "retire",
    }
}

/// A reviewer sees every item. Others see the approved ones and their own.
fn may_see(caller: &Caller, item: &Item) -> bool {
    item.status == ItemStatus::Approved
        || caller.has_role(Role::Reviewer)
        || caller.name() == Some(&item.submitted_by)
}

/// A reviewer deletes any item. Its author does too, unless it is in use.
pub fn may_delete(caller: &Caller, item: &Item) -> bool {
    caller.has_role(Role::Reviewer)
        || (caller.name() == Some(&item.submitted_by) && item.status != ItemStatus::Approved)
}

/// Newest first.
pub fn list(records: &Records, caller: &Caller, status: Option<ItemStatus>) -> Result<Vec<Item>> {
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
        reference_passages::texts(db, id)
    })
}

/// Approving a reference embeds it, so it blocks for a moment. Without a model, the first search embeds it.
pub fn decide(
    records: &Records,
    caller: &Caller,
    id: &str,
    decision: ReviewDecision,
    embedder: Option<&Embedder>,
) -> Result<Item> {
    caller.require_role(Role::Reviewer)?;
    let (from, to, action) = match decision {
        ReviewDecision::Approve => (ItemStatus::InReview, ItemStatus::Approved, "library.approve"),
        ReviewDecision::Reject => (ItemStatus::InReview, ItemStatus::Rejected, "library.reject"),
        ReviewDecision::Retire => (ItemStatus::Approved, ItemStatus::Retired, "library.retire"),
    };
    let require_status = |db: &Connection| match visible_item(db, caller, id)?.status {
        status if status == from => Ok(()),
        status => Err(Error::Conflict(format!(
            "Only an item that is {from} can be {to}, and this one is {status}."
        ))),
    };
    if let (ReviewDecision::Approve, Some(embedder)) = (decision, embedder) {
        records.read(require_status)?;
        reference_passages::vectors(records, embedder, id)?;
    }
    let update = "UPDATE library_items SET status = ?, decided_by = ?, decided_at = ? WHERE id = ?";
    records.write(|db| {
        require_status(db)?;
        db.run(update, (to, caller.name(), Time::now(), id))?;
        if decision != ReviewDecision::Reject {
            raise_revision(db, id)?;
        }
        audit::record(db, caller, Event::new(action).about(id))?;
        visible_item(db, caller, id)
    })
}

/// Deletes an item for good, so that no file holds its text or vectors. Its id stays in the audit log.
pub fn delete(records: &Records, caller: &Caller, id: &str) -> Result<()> {
    records.erase(|db| {
        let item = visible_item(db, caller, id)?;
        if !may_delete(caller, &item) {
            return Err(Error::Forbidden("Only a reviewer can delete an approved item.".into()));
        }
        db.run("DELETE FROM library_items WHERE id = ?", [id])?;
        if item.status == ItemStatus::Approved {
            raise_revision(db, id)?;
        }
        audit::record(db, caller, Event::new("library.delete").about(id))
    })
}

fn raise_revision(db: &Connection, id: &str) -> Result<()> {
    db.run("INSERT INTO library_revisions (item_id) VALUES (?)", [id]).map(drop)
}

/// The library's revision, and the id of the item that made it.
pub(super) fn last_change(db: &Connection) -> Result<Option<(u64, String)>> {
    let sql = "SELECT revision, item_id FROM library_revisions ORDER BY revision DESC LIMIT 1";
    db.row(sql, [], |row| Ok((row.get::<_, u32>(0)?.into(), row.get(1)?)))
}

pub(super) fn with_status(db: &Connection, status: Option<ItemStatus>) -> Result<Vec<Item>> {
    let sql = format!("{SELECT} WHERE ?1 IS NULL OR status = ?1 ORDER BY rowid DESC");
    db.rows(&sql, [status], read_item)
}

/// An item that the caller may not see answers as a missing one does.
pub(super) fn visible_item(db: &Connection, caller: &Caller, id: &str) -> Result<Item> {
    caller.require_user()?;
    let item = db.row(&format!("{SELECT} WHERE id = ?"), [id], read_item)?;
    item.filter(|item| may_see(caller, item))
        .ok_or_else(|| Error::NotFound("The library has no such item.".into()))
}

fn read_item(row: &Row) -> rusqlite::Result<Item> {
    let (id, status, Json(content), submitted_by, submitted_at, decided_by, decided_at) =
        row.try_into()?;
    Ok(Item { id, status, content, submitted_by, submitted_at, decided_by, decided_at })
}
