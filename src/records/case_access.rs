//! Who may see which case. Reading one takes a `CaseScope` and changing one a `CaseControl`, which only this folder makes.

use std::ops::Deref;
use std::sync::Arc;

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::audit::{self, Event};
use super::credential::Identity;
use super::{Caller, CaseScope, Records, Role, Time, User, new_id, users};
use crate::base::sql::Sql;
use crate::base::text;
use crate::{Error, Result};

/// A counselor's right to change one case. A case token never gives one.
#[derive(Debug, Clone)]
pub struct CaseControl {
    scope: CaseScope,
    is_owner: bool,
}

/// A counselor who sees a case.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Member {
    pub name: String,
    pub is_owner: bool,
}

impl CaseScope {
    /// Refuses if the case has since been deleted or taken away, or the credential has ended. Each transaction on a case starts with it.
    fn confirm(&self, db: &Connection) -> Result<()> {
        is_owner(db, self.id(), &self.identity.user)?;
        self.identity.confirm(db)
    }

    /// The owner first.
    pub fn members(&self, db: &Connection) -> Result<Vec<Member>> {
        db.rows(
            "SELECT name, is_owner FROM case_access JOIN users ON id = user_id
             WHERE case_id = ? ORDER BY is_owner DESC, handle",
            [self.id()],
            |row| Ok(Member { name: row.get(0)?, is_owner: row.get(1)? }),
        )
    }
}

impl CaseControl {
    pub fn is_owner(&self) -> bool {
        self.is_owner
    }

    pub fn require_owner(&self) -> Result<()> {
        if !self.is_owner {
            return Err(Error::Forbidden("Only the case's owner can do that.".into()));
        }
        Ok(())
    }

    fn new(id: &str, counselor: &Arc<Identity>, is_owner: bool) -> Self {
        Self { scope: CaseScope::of_counselor(id, counselor), is_owner }
    }
}

impl Deref for CaseControl {
    type Target = CaseScope;

    fn deref(&self) -> &CaseScope {
        &self.scope
    }
}

/// The only ways to a connection from outside this folder. Each checks the handle in the same transaction.
impl Records {
    pub fn read_case<T>(
        &self,
        case: &CaseScope,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.read(|db| case.confirm(db).and_then(|()| work(db)))
    }

    /// Reads every case that the caller owns, or that is shared with them.
    pub fn read_each_case<T>(
        &self,
        caller: &Caller,
        work: impl Fn(&Connection, &CaseScope) -> Result<T>,
    ) -> Result<Vec<T>> {
        let counselor = counselor(caller)?;
        self.read(|db| {
            let sql = "SELECT case_id FROM case_access WHERE user_id = ?";
            let ids: Vec<String> = db.rows(sql, [counselor.user.id], |row| row.get(0))?;
            ids.iter().map(|id| work(db, &CaseScope::of_counselor(id, counselor))).collect()
        })
    }

    /// A durable change, which raises the case's revision and is audited.
    pub fn change_case<T>(
        &self,
        case: &CaseScope,
        event: Event,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.write_case(case, |db| {
            let sql = "UPDATE cases SET updated_at = ?, revision = revision + 1 WHERE id = ?";
            db.run(sql, params![Time::now(), case.id()])?;
            audit::record(db, &case.caller(), event)?;
            work(db)
        })
    }

    /// A change after which no file holds the text that it removed.
    pub fn erase_from_case<T>(
        &self,
        case: &CaseScope,
        event: Event,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.erased(self.change_case(case, event, work)?)
    }

    /// A write of what can be worked out again, so that a failure only goes to the log.
    pub fn cache_in_case(&self, case: &CaseScope, work: impl FnOnce(&Connection) -> Result<()>) {
        self.cache(|db| case.confirm(db).and_then(|()| work(db)));
    }

    pub(super) fn write_case<T>(
        &self,
        case: &CaseScope,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.write(|db| case.confirm(db).and_then(|()| work(db)))
    }
}

impl Records {
    /// A new case, which the caller owns.
    pub fn create_case(&self, caller: &Caller, label: &str) -> Result<CaseControl> {
        let case = CaseControl::new(&new_id(), counselor(caller)?, true);
        let sql = "INSERT INTO cases (id, created_at, updated_at, label) VALUES (?1, ?2, ?2, ?3)";
        self.write_as(caller, |db| {
            db.run(sql, params![case.id(), Time::now(), label])?;
            set_owner(db, case.id(), &case.identity.user)?;
            audit::record(db, &case.caller(), Event::new("case.create"))
        })?;
        Ok(case)
    }

    /// For a counselor on the case, or its case token.
    pub fn open_case(&self, caller: &Caller, id: &str) -> Result<CaseScope> {
        match caller {
            Caller::Agent(case) if case.id() == id => {
                self.audit_soon(caller, Event::new("case.open"));
                Ok(case.clone())
            }
            Caller::Agent(_) => Err(no_such_case()),
            _ => Ok(self.control_case(caller, id)?.scope),
        }
    }

    /// For a counselor on the case. It is quick, and waits for no writer.
    pub fn control_case(&self, caller: &Caller, id: &str) -> Result<CaseControl> {
        if matches!(caller, Caller::Agent(case) if case.id() != id) {
            return Err(no_such_case());
        }
        let counselor = counselor(caller)?;
        let case =
            CaseControl::new(id, counselor, self.read(|db| is_owner(db, id, &counselor.user))?);
        self.audit_soon(&case.caller(), Event::new("case.open"));
        Ok(case)
    }

    /// Lets another counselor read and change the case, but not share or delete it.
    pub fn share_case(&self, case: &CaseControl, name: &str) -> Result<Vec<Member>> {
        case.require_owner()?;
        self.write_case(case, |db| {
            let user = recipient(db, name)?;
            db.run(
                "INSERT OR IGNORE INTO case_access VALUES (?, ?, FALSE)",
                params![case.id(), user.id],
            )?;
            audit::record(db, &case.caller(), Event::new("case.share").about_account(&user.name))?;
            case.members(db)
        })
    }

    /// The owner removes a counselor, or a counselor leaves. The case tokens that they issued end too.
    pub fn unshare_case(&self, case: &CaseControl, name: &str) -> Result<()> {
        if users::handle(name) != users::handle(case.counselor()) {
            case.require_owner()?;
        }
        self.write_case(case, |db| {
            let user = users::named(db, name)?;
            if !unshare(db, case.id(), &user)? {
                return Err(Error::NotFound("The case is not shared with that account.".into()));
            }
            audit::record(db, &case.caller(), Event::new("case.unshare").about_account(&user.name))
        })
    }

    /// The ids of the cases that an account owns. An admin sees no more of them.
    pub fn owned_cases(&self, caller: &Caller, name: &str) -> Result<Vec<String>> {
        caller.require_role(Role::Admin)?;
        self.read(|db| owned_by(db, name))
    }

    /// Gives a case to another counselor. Its former owner no longer sees it.
    pub fn transfer_case(&self, caller: &Caller, id: &str, to: &str) -> Result<()> {
        caller.require_role(Role::Admin)?;
        self.write_as(caller, |db| transfer(db, caller, id, &recipient(db, to)?))
    }

    /// What to ask before `transfer_cases`.
    pub fn transfer_question(&self, caller: &Caller, from: &str, to: &str) -> Result<String> {
        let count = text::thousands(self.owned_cases(caller, from)?.len());
        let (from, to) =
            self.read(|db| Ok((users::named(db, from)?.name, recipient(db, to)?.name)))?;
        Ok(format!(
            "Transfer every case of {from} ({count} in all) to {to}? {from} will no longer see them, and the case tokens that they issued will end."
        ))
    }

    /// Gives all of one account's cases to another, and returns their ids.
    pub fn transfer_cases(&self, caller: &Caller, from: &str, to: &str) -> Result<Vec<String>> {
        caller.require_role(Role::Admin)?;
        self.write_as(caller, |db| {
            let (ids, to) = (owned_by(db, from)?, recipient(db, to)?);
            ids.iter().try_for_each(|id| transfer(db, caller, id, &to))?;
            Ok(ids)
        })
    }
}

fn counselor(caller: &Caller) -> Result<&Arc<Identity>> {
    caller.require_counselor()?;
    Ok(caller.identity().expect("only a person is a counselor"))
}

fn recipient(db: &Connection, name: &str) -> Result<User> {
    let user = users::find(db, name)?.filter(User::keeps_cases);
    user.ok_or_else(|| Error::invalid("No enabled counselor has that name."))
}

/// Someone else's case and a missing one are refused alike.
fn is_owner(db: &Connection, id: &str, user: &User) -> Result<bool> {
    let sql = "SELECT is_owner FROM case_access WHERE case_id = ? AND user_id = ?";
    db.row(sql, params![id, user.id], |row| row.get(0))?.ok_or_else(no_such_case)
}

fn owned_by(db: &Connection, name: &str) -> Result<Vec<String>> {
    let sql = "SELECT case_id FROM case_access WHERE user_id = ? AND is_owner ORDER BY case_id";
    db.rows(sql, [users::named(db, name)?.id], |row| row.get(0))
}

/// Whether the case was shared with them.
pub(super) fn unshare(db: &Connection, id: &str, user: &User) -> Result<bool> {
    let sql = "DELETE FROM case_access WHERE case_id = ? AND user_id = ? AND NOT is_owner";
    Ok(db.run(sql, params![id, user.id])? > 0)
}

fn transfer(db: &Connection, by: &Caller, id: &str, to: &User) -> Result<()> {
    let from = owner(db, id)?.ok_or_else(no_such_case)?;
    replace_owner(db, id, to)?;
    audit::record(db, by, Event::transfer(id, &from, &to.name))
}

pub(super) fn owner(db: &Connection, id: &str) -> Result<Option<String>> {
    let sql =
        "SELECT name FROM case_access JOIN users ON id = user_id WHERE case_id = ? AND is_owner";
    db.row(sql, [id], |row| row.get(0))
}

pub(super) fn replace_owner(db: &Connection, id: &str, to: &User) -> Result<()> {
    let sql = "DELETE FROM case_access WHERE case_id = ? AND is_owner AND user_id != ?";
    db.run(sql, params![id, to.id])?;
    set_owner(db, id, to)
}

/// The `one_owner` index refuses this for a case that has an owner.
fn set_owner(db: &Connection, id: &str, user: &User) -> Result<()> {
    let sql = "INSERT INTO case_access VALUES (?, ?, TRUE)
        ON CONFLICT (case_id, user_id) DO UPDATE SET is_owner = TRUE";
    db.run(sql, params![id, user.id]).map(drop)
}

fn no_such_case() -> Error {
    Error::NotFound("There is no such case, or it is not shared with you.".into())
}
