//! What a restore must not undo: the audit log, and every withdrawal of access that it records.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use super::audit::{self, Entry};
use super::secret::{self, Hash};
use super::{Time, User, accounts, case_access, credential, users};
use crate::Result;
use crate::base::sql::Sql;

/// What the present records know and a backup doesn't.
#[derive(Default)]
pub struct Since {
    /// The oldest first.
    entries: Vec<Entry>,
    /// Entries before this were pruned from the backup, which holds their effects already.
    backup_starts: Option<Time>,
    /// By name, each with its password's hash.
    accounts: HashMap<String, (User, Option<String>)>,
    sessions: HashSet<Hash>,
}

impl Since {
    pub fn read(present: &Connection, backup: &Connection) -> Result<Self> {
        // Ids can't tell the two logs apart, since each may have grown by itself.
        let (mut since, mut shared) = (Self::default(), HashMap::<Hash, u32>::new());
        audit::for_each(backup, |entry| {
            since.backup_starts.get_or_insert(entry.at);
            *shared.entry(fingerprint(&entry)).or_default() += 1;
        })?;
        audit::for_each(present, |entry| match shared.get_mut(&fingerprint(&entry)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => since.entries.push(entry),
        })?;
        for user in users::all(present)? {
            let hash = users::password_hash(present, &user)?;
            since.accounts.insert(user.name.clone(), (user, hash));
        }
        since.sessions.extend(sessions(present)?);
        Ok(since)
    }

    /// Brings the restored records up to date, and returns how many entries they gained.
    pub fn apply(&self, db: &Connection) -> Result<usize> {
        for hash in sessions(db)?.into_iter().filter(|hash| !self.sessions.contains(hash)) {
            db.run("DELETE FROM sessions WHERE hash = ?", [hash])?;
        }
        let mut disabled_since = HashSet::new();
        for entry in &self.entries {
            audit::insert(db, entry)?;
            if self.backup_starts.is_none_or(|start| entry.at >= start) {
                self.repeat(db, entry, &mut disabled_since)?;
            }
        }
        Ok(self.entries.len())
    }

    /// Does again what an entry took away. What it granted is lost, as all later work is.
    fn repeat(
        &self,
        db: &Connection,
        entry: &Entry,
        disabled_since: &mut HashSet<i64>,
    ) -> Result<()> {
        let (action, case) = (entry.action.as_str(), entry.case_id.as_deref().unwrap_or_default());
        let name = entry.account.as_deref().unwrap_or_default();
        match action {
            "case.delete" => {
                return db.run("DELETE FROM tokens WHERE case_id = ?", [case]).map(drop);
            }
            "case.transfer" => return self.transfer(db, case, name),
            "token.revoke" => {
                let id = entry.subject.as_deref().and_then(|subject| subject.rsplit(' ').next());
                return credential::revoke_token(db, id.unwrap_or_default());
            }
            _ if name.is_empty() => return Ok(()),
            _ => {}
        }
        let Some(mut user) = users::find(db, name)? else { return Ok(()) };
        let present = self.accounts.get(name);
        match (action, present) {
            ("case.unshare", _) => return case_access::unshare(db, case, &user).map(drop),
            ("password.reset" | "password.change", _) => {
                let hash = present.and_then(|(_, hash)| hash.as_deref());
                return credential::replace_password(db, &user, hash, None);
            }
            ("user.disable", _) if !user.disabled => user.disabled = disabled_since.insert(user.id),
            ("user.enable", _) if disabled_since.remove(&user.id) => user.disabled = false,
            ("user.change_roles", Some((present, _))) => {
                user.roles.retain(|role| present.roles.contains(role));
                if user.roles.is_empty() {
                    user.roles.clone_from(&present.roles);
                }
            }
            // An earlier restore removed the account, so nothing says which roles it lost.
            ("user.change_roles", None) => user.disabled = true,
            _ => return Ok(()),
        }
        accounts::save(db, &user)
    }

    /// The new owner's account is kept for this, even where it is younger than the backup.
    fn transfer(&self, db: &Connection, case: &str, to: &str) -> Result<()> {
        if case_access::owner(db, case)?.is_none() {
            return Ok(());
        }
        let owner = match (users::find(db, to)?, self.accounts.get(to)) {
            (Some(owner), _) => owner,
            (None, Some((user, hash))) => {
                let added =
                    users::insert_row(db, to, &user.roles, hash.as_deref(), user.created_at)?;
                let owner = User { id: added.id, ..user.clone() };
                accounts::save(db, &owner).map(|()| owner)?
            }
            (None, None) => return Ok(()),
        };
        case_access::replace_owner(db, case, &owner)
    }
}

fn sessions(db: &Connection) -> Result<Vec<Hash>> {
    db.rows("SELECT hash FROM sessions", [], |row| row.get(0))
}

fn fingerprint(entry: &Entry) -> Hash {
    let Entry { at, user, actor, action, case_id, subject, release, .. } = entry;
    secret::hash(&format!("{:?}", (at, user, actor, action, case_id, subject, release)))
}
