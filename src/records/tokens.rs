//! Tokens for programs: a person's, which holds their roles, and a case's, which is what an agent gets.

use std::net::IpAddr;

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::audit::{self, Event};
use super::{Caller, CaseControl, CaseScope, Records, Role, Time, User, accounts, secret};
use crate::sql::Sql;
use crate::{Error, Result};

pub const MAX_TOKEN_DAYS: u16 = 3650;
/// Lets secret scanners and people tell what a stray token is.
const PREFIX: &str = "dutyref_";
const SELECT_LIVE: &str = "SELECT tokens.id, name, case_id, tokens.created_at, expires_at
    FROM tokens JOIN users ON users.id = user_id WHERE expires_at > unixepoch()";
const NEWEST_FIRST: &str = "ORDER BY tokens.created_at DESC, tokens.id";

/// What is known of a token. The token itself is not kept.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Token {
    /// Names the token in lists, and for revoking it.
    pub id: String,
    /// Its holder or, for a case token, its issuer.
    pub user: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case_id: Option<String>,
    pub created_at: Time,
    pub expires_at: Time,
}

#[derive(Serialize, JsonSchema)]
pub struct IssuedToken {
    /// Shown this once.
    pub token: String,
    #[serde(flatten)]
    pub details: Token,
}

impl Records {
    /// The caller who holds a token, or an anonymous one for none. It is quick, and waits for no writer.
    pub fn authenticate(&self, token: Option<&str>) -> Result<Caller> {
        let Some(token) = token else { return Ok(Caller::Anonymous) };
        let caller = self.read(|db| {
            let found: Option<(i64, Option<String>)> = db.row(
                "SELECT user_id, case_id FROM tokens WHERE hash = ? AND expires_at > unixepoch()",
                [secret::hash(token)],
                |row| row.try_into(),
            )?;
            let Some((user_id, case_id)) = found else { return Ok(None) };
            let user = accounts::with_id(db, user_id)?;
            Ok(match case_id {
                None => (!user.disabled).then(|| Caller::of(user)),
                Some(id) => user.keeps_cases().then(|| CaseScope::of_token(&id, user).caller()),
            })
        })?;
        caller
            .ok_or_else(|| Error::LoginRequired("The token is unknown, revoked or expired.".into()))
    }

    /// A token for the caller's own account or, from an admin, for anyone's.
    pub fn issue_token(
        &self,
        caller: &Caller,
        name: &str,
        days: Option<u16>,
    ) -> Result<IssuedToken> {
        require_self_or_admin(caller, name)?;
        let expires_at = expiry(days.unwrap_or(self.settings.token_days.get()))?;
        self.write(|db| {
            let user = accounts::named(db, name)?;
            if user.disabled {
                return Err(Error::Conflict("That account is disabled.".into()));
            }
            insert(db, caller, &user, None, expires_at)
        })
    }

    /// A token that lasts a day, for a program that holds a password. `address` is the client's.
    pub fn token_for_password(
        &self,
        name: &str,
        password: &str,
        address: Option<IpAddr>,
    ) -> Result<IssuedToken> {
        self.issue_token(&self.identify(name, password, address)?, name, Some(1))
    }

    pub fn issue_case_token(&self, case: &CaseControl, days: Option<u16>) -> Result<IssuedToken> {
        let expires_at = expiry(days.unwrap_or(self.settings.case_token_days.get()))?;
        self.write(|db| {
            case.confirm(db)?;
            insert(db, &case.caller(), &case.user, Some(case.id()), expires_at)
        })
    }

    /// The live tokens of the caller's account or, for an admin, of every account. The newest come first.
    pub fn tokens(&self, caller: &Caller) -> Result<Vec<Token>> {
        let only =
            if caller.has_role(Role::Admin) { None } else { Some(caller.require_user()?.id) };
        let sql = format!("{SELECT_LIVE} AND (?1 IS NULL OR user_id = ?1) {NEWEST_FIRST}");
        self.read(|db| db.rows(&sql, [only], Token::from_row))
    }

    pub fn case_tokens(&self, case: &CaseControl) -> Result<Vec<Token>> {
        let sql = format!("{SELECT_LIVE} AND case_id = ? {NEWEST_FIRST}");
        self.read(|db| db.rows(&sql, [case.id()], Token::from_row))
    }

    /// A token is revoked by its holder, an admin or, for a case token, any counselor on the case.
    pub fn revoke_token(&self, caller: &Caller, id: &str) -> Result<()> {
        if !caller.has_role(Role::Admin) {
            caller.require_user()?;
        }
        let may_revoke = |token: &Token| {
            require_self_or_admin(caller, &token.user).is_ok()
                || token.case_id.as_ref().is_some_and(|id| self.control_case(caller, id).is_ok())
        };
        let sql = format!("{SELECT_LIVE} AND tokens.id = ?");
        let token = self.read(|db| db.row(&sql, [id], Token::from_row))?.filter(may_revoke);
        let token = token.ok_or_else(|| Error::NotFound("There is no such token.".into()))?;
        self.write(|db| {
            db.run("DELETE FROM tokens WHERE id = ?", [id])?;
            audit::record(db, caller, token.event("token.revoke"))
        })
    }
}

impl Token {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, user, case_id, created_at, expires_at) = row.try_into()?;
        Ok(Self { id, user, case_id, created_at, expires_at })
    }

    fn event(&self, action: &'static str) -> Event {
        Event::new(action)
            .about(format!("{} {}", self.user, self.id))
            .in_case(self.case_id.as_deref())
    }
}

pub(super) fn revoke_all(db: &Connection, user: &User) -> Result<()> {
    db.run("DELETE FROM tokens WHERE user_id = ?", [user.id]).map(drop)
}

fn require_self_or_admin(caller: &Caller, name: &str) -> Result<()> {
    match caller.user() {
        Some(own) if accounts::handle(&own.name) == accounts::handle(name) => Ok(()),
        _ => caller.require_role(Role::Admin),
    }
}

fn expiry(days: u16) -> Result<Time> {
    if !(1..=MAX_TOKEN_DAYS).contains(&days) {
        return Err(Error::invalid(format!("A token lasts from 1 to {MAX_TOKEN_DAYS} days.")));
    }
    Ok(Time::in_hours(u32::from(days) * 24))
}

fn insert(
    db: &Connection,
    by: &Caller,
    user: &User,
    case_id: Option<&str>,
    expires_at: Time,
) -> Result<IssuedToken> {
    let token = format!("{PREFIX}{}", secret::new_secret());
    let (id, created_at) = (secret::new_id(), Time::now());
    db.run("DELETE FROM tokens WHERE user_id = ? AND expires_at <= unixepoch()", [user.id])?;
    db.run(
        "INSERT INTO tokens (hash, id, user_id, case_id, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
        params![secret::hash(&token), id, user.id, case_id, created_at, expires_at],
    )?;
    let (user, case_id) = (user.name.clone(), case_id.map(String::from));
    let details = Token { id, user, case_id, created_at, expires_at };
    audit::record(db, by, details.event("token.issue"))?;
    Ok(IssuedToken { token, details })
}
