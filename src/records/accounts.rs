//! Adding and changing accounts. An account is disabled, never deleted, so its name in a history keeps its meaning.

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Deserialize;

use super::audit::{self, Event};
use super::users::{all, find, insert_row, named};
use super::{Caller, IssuedToken, Records, Role, Time, User, credential, passwords};
use crate::base::sql::{Json, Sql};
use crate::base::text;
use crate::{Error, Result};

const MAX_NAME_CHARS: usize = 64;
const OWN_ADMIN_ROLE: &str =
    "An admin can't disable their own account or drop their own admin role. Ask another admin.";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAccount {
    pub name: String,
    pub roles: Vec<Role>,
    /// For logging in with a browser.
    pub password: Option<String>,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountChange {
    pub roles: Option<Vec<Role>>,
    /// Disabling an account also ends its sessions and tokens for good.
    pub disabled: Option<bool>,
}

impl Records {
    pub fn add_user(&self, caller: &Caller, account: &NewAccount) -> Result<User> {
        caller.require_role(Role::Admin)?;
        let hash = account.password.as_deref().map(passwords::hash).transpose()?;
        self.write_as(caller, |db| insert(db, caller, account, hash.as_deref()))
    }

    /// An account and its first token.
    pub fn add_user_with_token(
        &self,
        caller: &Caller,
        account: &NewAccount,
    ) -> Result<IssuedToken> {
        self.issue_token(caller, &self.add_user(caller, account)?.name, None)
    }

    pub fn users(&self, caller: &Caller) -> Result<Vec<User>> {
        caller.require_role(Role::Admin)?;
        self.read(all)
    }

    /// The names of those with whom a case can be shared.
    pub fn counselors(&self, caller: &Caller) -> Result<Vec<String>> {
        caller.require_role(Role::Admin).or_else(|_| caller.require_role(Role::Counselor))?;
        let users = self.read(all)?.into_iter();
        Ok(users.filter(User::keeps_cases).map(|user| user.name).collect())
    }

    pub fn change_user(&self, caller: &Caller, name: &str, change: &AccountChange) -> Result<User> {
        caller.require_role(Role::Admin)?;
        self.write_as(caller, |db| {
            let mut user = named(db, name)?;
            user.roles = checked_roles(change.roles.as_ref().unwrap_or(&user.roles))?;
            user.disabled = change.disabled.unwrap_or(user.disabled);
            let is_own = caller.user().is_some_and(|own| own.id == user.id);
            if is_own && (user.disabled || !user.roles.contains(&Role::Admin)) {
                return Err(Error::Conflict(OWN_ADMIN_ROLE.into()));
            }
            save(db, &user)?;
            let record =
                |action| audit::record(db, caller, Event::new(action).about_account(&user.name));
            if change.roles.is_some() {
                record("user.change_roles")?;
            }
            if let Some(disabled) = change.disabled {
                record(if disabled { "user.disable" } else { "user.enable" })?;
            }
            Ok(user)
        })
    }
}

/// Stores the roles and the status.
pub(super) fn save(db: &Connection, user: &User) -> Result<()> {
    db.run(
        "UPDATE users SET roles = ?, disabled = ? WHERE id = ?",
        params![Json(&user.roles), user.disabled, user.id],
    )?;
    if user.disabled { credential::end_all(db, user, None) } else { Ok(()) }
}

pub(super) fn insert(
    db: &Connection,
    by: &Caller,
    account: &NewAccount,
    hash: Option<&str>,
) -> Result<User> {
    let (name, roles) = (checked_name(&account.name)?, checked_roles(&account.roles)?);
    if find(db, &name)?.is_some() {
        return Err(Error::Conflict(format!("There is already an account named {name}.")));
    }
    let user = insert_row(db, &name, &roles, hash, Time::now())?;
    audit::record(db, by, Event::new("user.add").about_account(&name))?;
    Ok(user)
}

fn checked_name(typed: &str) -> Result<String> {
    let name = text::tidy(typed);
    let is_sound = name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= MAX_NAME_CHARS
        && name.chars().all(|c| c.is_alphanumeric() || " ._-@+'".contains(c));
    if !is_sound {
        return Err(Error::invalid(format!(
            "A name starts with a letter or digit, and has up to {MAX_NAME_CHARS} letters, digits, spaces and . _ - @ + ' signs."
        )));
    }
    Ok(name.into())
}

fn checked_roles(wanted: &[Role]) -> Result<Vec<Role>> {
    if wanted.is_empty() {
        return Err(Error::invalid("An account needs at least one role."));
    }
    Ok(Role::ALL.iter().copied().filter(|role| wanted.contains(role)).collect())
}
