//! Logging in with a password, and the browser session that follows.

use std::net::IpAddr;

use rusqlite::params;

use super::audit::{self, Event};
use super::credential::Credential;
use super::{Caller, Records, Time, User, secret, users};
use crate::base::sql::Sql;
use crate::{Error, Result};

#[derive(Clone)]
pub struct Session {
    /// The cookie's value.
    pub secret: String,
    /// Every form that changes something sends this back.
    pub csrf: String,
    pub caller: Caller,
}

impl Session {
    fn new(secret: &str, user: User, expires_at: Time) -> Self {
        // Derived from the cookie, which another site can't read, so it needn't be stored.
        let csrf = hex::encode(secret::hash(&format!("csrf {secret}")));
        let credential = Credential::Session { hash: secret::hash(secret), expires_at };
        Self { secret: secret.into(), csrf, caller: Caller::of(user, credential) }
    }

    pub fn check_csrf(&self, sent: &str) -> Result<()> {
        if !secret::matches(sent, &self.csrf) {
            let cause = "The form is from an earlier login, or from another site.";
            return Err(Error::Forbidden(cause.into()));
        }
        Ok(())
    }
}

impl Records {
    /// The caller whose name and password these are. `address` is the client's.
    pub fn identify(&self, name: &str, password: &str, address: Option<IpAddr>) -> Result<Caller> {
        let wrong = || Error::LoginRequired("The name or the password is wrong.".into());
        self.check_password(name, password, address)?.ok_or_else(wrong)
    }

    pub fn log_in(&self, name: &str, password: &str, address: Option<IpAddr>) -> Result<Session> {
        let caller = &self.identify(name, password, address)?;
        let expires_at = Time::in_hours(self.settings.session_hours.get().into());
        let (user, cookie) = (caller.require_user()?, secret::new_secret());
        self.write_as(caller, |db| {
            db.run("DELETE FROM sessions WHERE expires_at <= ?", [Time::now()])?;
            db.run(
                "INSERT INTO sessions (hash, user_id, expires_at) VALUES (?, ?, ?)",
                params![secret::hash(&cookie), user.id, expires_at],
            )?;
            audit::record(db, caller, Event::new("login"))
        })?;
        Ok(Session::new(&cookie, user.clone(), expires_at))
    }

    /// The session of a cookie, unless it has ended. It is quick, and waits for no writer.
    pub fn session(&self, cookie: &str) -> Result<Option<Session>> {
        self.read(|db| {
            let found = db.row(
                "SELECT user_id, expires_at FROM sessions WHERE hash = ? AND expires_at > ?",
                params![secret::hash(cookie), Time::now()],
                |row| row.try_into(),
            )?;
            let Some((user_id, expires_at)) = found else { return Ok(None) };
            let user = users::with_id(db, user_id)?;
            Ok((!user.disabled).then(|| Session::new(cookie, user, expires_at)))
        })
    }

    pub fn log_out(&self, session: &Session) -> Result<()> {
        self.write(|db| {
            db.run("DELETE FROM sessions WHERE hash = ?", [secret::hash(&session.secret)])?;
            audit::record(db, &session.caller, Event::new("logout"))
        })
    }
}
