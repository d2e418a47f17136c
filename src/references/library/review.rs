//! Reading the queue, a reviewer's decisions, and deleting an item.

use super::ItemStatus::{self, Approved, InReview, Rejected, Retired};
use super::{Item, ItemWithText, index};
use crate::base::database::Database;
use crate::base::named::named_enum;
use crate::records::audit::Event;
use crate::records::{Caller, LibraryTables, Records, Role};
use crate::retrieval::Embedder;
use crate::{Error, Result};

/// The library's items, as one caller may read and change them.
pub struct Items<'a> {
    pub records: &'a Records,
    pub release: &'a Database,
    pub caller: &'a Caller,
}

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
    item.status == Approved
        || caller.has_role(Role::Reviewer)
        || caller.name() == Some(&item.submitted_by)
}

/// A reviewer deletes any item. Its author does too, unless it is in use.
pub fn may_delete(caller: &Caller, item: &Item) -> bool {
    caller.has_role(Role::Reviewer)
        || (caller.name() == Some(&item.submitted_by) && item.status != Approved)
}

impl Items<'_> {
    /// Newest first.
    pub fn list(&self, status: Option<ItemStatus>) -> Result<Vec<Item>> {
        self.caller.require_user()?;
        let mut items = self.records.read_library(|tables| tables.items(status, Item::from_row))?;
        items.retain(|item| may_see(self.caller, item));
        Ok(items)
    }

    pub fn get(&self, id: &str) -> Result<ItemWithText> {
        self.records.read_library(|tables| {
            Ok(ItemWithText { item: self.visible(tables, id)?, passages: tables.texts(id)? })
        })
    }

    /// Approving a reference embeds it, so it blocks for a moment. Without a model, the first search embeds it.
    pub fn decide(
        &self,
        id: &str,
        decision: ReviewDecision,
        embedder: Option<&Embedder>,
    ) -> Result<Item> {
        self.caller.require_role(Role::Reviewer)?;
        let (from, to, action) = match decision {
            ReviewDecision::Approve => (InReview, Approved, "library.approve"),
            ReviewDecision::Reject => (InReview, Rejected, "library.reject"),
            ReviewDecision::Retire => (Approved, Retired, "library.retire"),
        };
        let require_status = |tables: LibraryTables| match self.visible(tables, id)?.status {
            status if status == from => Ok(()),
            status => Err(Error::Conflict(format!(
                "Only an item that is {from} can be {to}, and this one is {status}."
            ))),
        };
        if let (ReviewDecision::Approve, Some(embedder)) = (decision, embedder) {
            self.records.read_library(require_status)?;
            index::vectors_of(self.records, embedder, id)?;
        }
        self.records.change_library(self.caller, Event::new(action).about(id), |tables| {
            require_status(tables)?;
            tables.set_status(id, to, self.caller.name())?;
            if decision != ReviewDecision::Reject {
                tables.raise_revision(id)?;
            }
            self.visible(tables, id)
        })
    }

    /// Deletes an item for good, so that no file holds its text or vectors. Its id stays in the audit log.
    pub fn delete(&self, id: &str) -> Result<()> {
        let event = Event::new("library.delete").about(id);
        self.records.erase_from_library(self.caller, event, |tables| {
            let item = self.visible(tables, id)?;
            if !may_delete(self.caller, &item) {
                return Err(Error::Forbidden(
                    "Only a reviewer can delete an approved item.".into(),
                ));
            }
            tables.delete(id)?;
            if item.status == Approved { tables.raise_revision(id) } else { Ok(()) }
        })
    }

    /// An item that the caller may not see answers as a missing one does.
    pub(super) fn visible(&self, tables: LibraryTables, id: &str) -> Result<Item> {
        self.caller.require_user()?;
        let item = tables.item(id, Item::from_row)?.filter(|item| may_see(self.caller, item));
        item.ok_or_else(|| Error::NotFound("The library has no such item.".into()))
    }
}
