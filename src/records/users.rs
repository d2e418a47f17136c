//! An account's row and its roles.

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::Time;
use crate::base::named::named_enum;
use crate::base::sql::{Json, Sql};
use crate::base::text;
use crate::{Error, Result};

const SELECT: &str =
    "SELECT id, name, roles, password_hash IS NOT NULL, disabled, created_at FROM users";

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Role {
        /// Keeps cases.
        Counselor = "counselor" | "counsellor",
        /// Approves what enters the organisation's library.
        Reviewer = "reviewer",
        /// Queries the reference tables.
        Analyst = "analyst",
        /// Manages accounts and reads the audit log, but no case.
        Admin = "admin" | "administrator",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct User {
    #[serde(skip)]
    pub(super) id: i64,
    pub name: String,
    pub roles: Vec<Role>,
    /// Without one, the account has tokens only.
    pub has_password: bool,
    pub disabled: bool,
    pub created_at: Time,
}

impl User {
    pub(super) fn keeps_cases(&self) -> bool {
        !self.disabled && self.roles.contains(&Role::Counselor)
    }

    /// As `counselor, admin`.
    pub fn role_names(&self) -> String {
        self.roles.iter().map(|role| role.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, name, Json(roles), has_password, disabled, created_at) = row.try_into()?;
        Ok(Self { id, name, roles, has_password, disabled, created_at })
    }
}

/// A name as it is compared.
pub(super) fn handle(name: &str) -> String {
    text::tidy(name).to_lowercase()
}

pub(super) fn find(db: &Connection, name: &str) -> Result<Option<User>> {
    db.row(&format!("{SELECT} WHERE handle = ?"), [handle(name)], User::from_row)
}

pub(super) fn named(db: &Connection, name: &str) -> Result<User> {
    find(db, name)?.ok_or_else(|| Error::NotFound("No account has that name.".into()))
}

pub(super) fn with_id(db: &Connection, id: i64) -> Result<User> {
    let user = db.row(&format!("{SELECT} WHERE id = ?"), [id], User::from_row)?;
    Ok(user.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
}

pub(super) fn password_hash(db: &Connection, user: &User) -> Result<Option<String>> {
    Ok(db.query_row("SELECT password_hash FROM users WHERE id = ?", [user.id], |row| row.get(0))?)
}

pub(super) fn all(db: &Connection) -> Result<Vec<User>> {
    db.rows(&format!("{SELECT} ORDER BY handle"), [], User::from_row)
}

pub(super) fn is_empty(db: &Connection) -> Result<bool> {
    Ok(db.row("SELECT 1 FROM users LIMIT 1", [], |_| Ok(()))?.is_none())
}

pub(super) fn insert_row(
    db: &Connection,
    name: &str,
    roles: &[Role],
    hash: Option<&str>,
    created_at: Time,
) -> Result<User> {
    db.run(
        "INSERT INTO users (name, handle, roles, password_hash, created_at) VALUES (?, ?, ?, ?, ?)",
        params![name, handle(name), Json(roles), hash, created_at],
    )?;
    named(db, name)
}
