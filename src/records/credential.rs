//! What a caller proved themselves with. It bounds what they can issue, and each change checks that it still stands.

use rusqlite::{Connection, params};

use super::secret::Hash;
use super::{Time, User};
use crate::base::sql::Sql;
use crate::{Error, Result};

/// A person, and their proof.
#[derive(Debug)]
pub(super) struct Identity {
    pub user: User,
    pub credential: Credential,
}

#[derive(Debug)]
pub(super) enum Credential {
    Password { stored_hash: String },
    Session { hash: Hash, expires_at: Time },
    Token { id: String, expires_at: Time, opens_cases: bool },
}

impl Credential {
    pub fn expires_at(&self) -> Option<Time> {
        match self {
            Self::Password { .. } => None,
            Self::Session { expires_at, .. } | Self::Token { expires_at, .. } => Some(*expires_at),
        }
    }

    pub fn token_id(&self) -> Option<&str> {
        if let Self::Token { id, .. } = self { Some(id) } else { None }
    }

    pub fn opens_cases(&self) -> bool {
        !matches!(self, Self::Token { opens_cases: false, .. })
    }
}

impl Identity {
    /// Refuses a request whose credential has ended since it was checked, as by a reset.
    pub fn confirm(&self, db: &Connection) -> Result<()> {
        let found = match &self.credential {
            Credential::Password { stored_hash } => db.row(
                "SELECT 1 FROM users WHERE id = ? AND password_hash = ? AND NOT disabled",
                params![self.user.id, stored_hash],
                |_| Ok(()),
            ),
            Credential::Session { hash, .. } => {
                db.row("SELECT 1 FROM sessions WHERE hash = ?", [hash], |_| Ok(()))
            }
            Credential::Token { id, .. } => {
                db.row("SELECT 1 FROM tokens WHERE id = ?", [id], |_| Ok(()))
            }
        };
        found?.ok_or_else(|| {
            Error::LoginRequired("The password, login or token has just ended.".into())
        })
    }
}

/// Ends a token, and those that were issued with it.
pub(super) fn revoke_token(db: &Connection, id: &str) -> Result<()> {
    // A foreign key's cascade would fail on a long enough chain, which could then not be revoked.
    let sql = "WITH RECURSIVE ended (id) AS (
            VALUES (?) UNION SELECT tokens.id FROM tokens JOIN ended ON parent_id = ended.id
        )
        DELETE FROM tokens WHERE id IN ended";
    db.run(sql, [id]).map(drop)
}

/// Also ends what the old password gave access to, but for one token.
pub(super) fn replace_password(
    db: &Connection,
    user: &User,
    hash: Option<&str>,
    spared_token: Option<&str>,
) -> Result<()> {
    db.run("UPDATE users SET password_hash = ? WHERE id = ?", params![hash, user.id])?;
    end_all(db, user, spared_token)
}

/// Ends an account's sessions and tokens.
pub(super) fn end_all(db: &Connection, user: &User, spared_token: Option<&str>) -> Result<()> {
    db.run("DELETE FROM sessions WHERE user_id = ?", [user.id])?;
    // The spared token must not go with a parent that ends here.
    let detach = "UPDATE tokens SET parent_id = NULL
        WHERE id = ? AND parent_id IN (SELECT id FROM tokens WHERE user_id = ?)";
    db.run(detach, params![spared_token, user.id])?;
    let sql = "SELECT id FROM tokens WHERE user_id = ? AND id IS NOT ?";
    let ids: Vec<String> = db.rows(sql, params![user.id, spared_token], |row| row.get(0))?;
    ids.iter().try_for_each(|id| revoke_token(db, id))
}
