//! The one-time link that creates a home's first account.

use super::{Caller, NewAccount, Records, Role, User, accounts, passwords, secret, users};
use crate::{Error, Result};

impl Records {
    /// The secret of the one-time link, while there is no account. Each start of the server has its own.
    pub fn first_account_secret(&self) -> Result<Option<&str>> {
        Ok(self.read(users::is_empty)?.then(|| self.first_account_secret.as_str()))
    }

    /// Refuses a link that is wrong, or has been used.
    pub fn check_first_account_secret(&self, sent: &str) -> Result<()> {
        match self.first_account_secret()? {
            Some(secret) if secret::matches(sent, secret) => Ok(()),
            _ => Err(spent_link()),
        }
    }

    /// The first account holds every role, so that one person can try everything.
    pub fn add_first_account(&self, secret: &str, name: &str, password: &str) -> Result<User> {
        self.check_first_account_secret(secret)?;
        let hash = passwords::hash(password)?;
        let account = NewAccount { name: name.into(), roles: Role::ALL.into(), password: None };
        self.write(|db| {
            if !users::is_empty(db)? {
                return Err(spent_link());
            }
            accounts::insert(db, &Caller::Operator, &account, Some(&hash))
        })
    }
}

fn spent_link() -> Error {
    Error::Forbidden(
        "This link has been used, or is from an earlier start of the server. Log in, or use the link that the server last printed.".into(),
    )
}
