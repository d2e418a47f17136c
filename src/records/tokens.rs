//! Tokens for programs: a person's, which holds their roles, and a case's, which is what an agent gets.

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::audit::{self, Event};
use super::credential::{self, Credential, Identity};
use super::{Caller, CaseControl, CaseScope, Records, Role, Time, User, secret, users};
use crate::base::sql::Sql;
use crate::{Error, Result};

pub const MAX_TOKEN_DAYS: u16 = 3650;
/// Lets secret scanners and people tell what a stray token is.
const PREFIX: &str = "dutyref_";
const SELECT_LIVE: &str =
    "SELECT tokens.id, name, case_id, tokens.created_at, expires_at, opens_cases
    FROM tokens JOIN users ON users.id = user_id WHERE expires_at > unixepoch()";
const NEWEST_FIRST: &str = "ORDER BY tokens.created_at DESC, tokens.id";
const SHORTENED: &str = "It expires with the token or login that issued it. A longer one takes a password, or the operator.";
const OPENS_NO_CASE: &str = "It opens no case, since an admin issued it for another account.";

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
    /// False where an admin issued it for another account.
    pub opens_cases: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct IssuedToken {
    /// Shown this once.
    pub token: String,
    #[serde(flatten)]
    pub details: Token,
    /// Where the token gives less than was asked for, why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<&'static str>,
}

impl Records {
    /// The caller who holds a token, or an anonymous one for none. It is quick, and waits for no writer.
    pub fn authenticate(&self, token: Option<&str>) -> Result<Caller> {
        let Some(token) = token else { return Ok(Caller::Anonymous) };
        let caller = self.read(|db| {
            let found: Option<(i64, Option<String>, _, _, _)> = db.row(
                "SELECT user_id, case_id, id, expires_at, opens_cases FROM tokens
                 WHERE hash = ? AND expires_at > unixepoch()",
                [secret::hash(token)],
                |row| row.try_into(),
            )?;
            let Some((user_id, case_id, id, expires_at, opens_cases)) = found else {
                return Ok(None);
            };
            let user = users::with_id(db, user_id)?;
            let credential = Credential::Token { id, expires_at, opens_cases };
            Ok(match case_id {
                None => (!user.disabled).then(|| Caller::of(user, credential)),
                Some(id) => user
                    .keeps_cases()
                    .then(|| CaseScope::of_token(&id, Identity { user, credential }).caller()),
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
        self.write_as(caller, |db| {
            let user = users::named(db, name)?;
            if user.disabled {
                return Err(Error::Conflict("That account is disabled.".into()));
            }
            insert(db, caller, &user, None, expires_at)
        })
    }

    pub fn issue_case_token(&self, case: &CaseControl, days: Option<u16>) -> Result<IssuedToken> {
        let expires_at = expiry(days.unwrap_or(self.settings.case_token_days.get()))?;
        self.write_case(case, |db| {
            insert(db, &case.caller(), &case.identity.user, Some(case.id()), expires_at)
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
        self.write_as(caller, |db| {
            credential::revoke_token(db, id)?;
            audit::record(db, caller, token.event("token.revoke"))
        })
    }
}

impl Token {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, user, case_id, created_at, expires_at, opens_cases) = row.try_into()?;
        Ok(Self { id, user, case_id, created_at, expires_at, opens_cases })
    }

    fn event(&self, action: &'static str) -> Event {
        Event::new(action)
            .about_account(&self.user)
            .about(format!("{} {}", self.user, self.id))
            .in_case(self.case_id.as_deref())
    }
}

fn require_self_or_admin(caller: &Caller, name: &str) -> Result<()> {
    match caller.user() {
        Some(own) if users::handle(&own.name) == users::handle(name) => Ok(()),
        _ => caller.require_role(Role::Admin),
    }
}

fn expiry(days: u16) -> Result<Time> {
    if !(1..=MAX_TOKEN_DAYS).contains(&days) {
        return Err(Error::invalid(format!("A token lasts from 1 to {MAX_TOKEN_DAYS} days.")));
    }
    Ok(Time::in_hours(u32::from(days) * 24))
}

/// The new token gives no more than the credential that asks for it.
fn insert(
    db: &Connection,
    by: &Caller,
    user: &User,
    case_id: Option<&str>,
    wanted_expiry: Time,
) -> Result<IssuedToken> {
    let (token, credential) = (format!("{PREFIX}{}", secret::new_secret()), by.credential());
    let (id, created_at) = (secret::new_id(), Time::now());
    let limit = credential.and_then(Credential::expires_at).filter(|limit| *limit < wanted_expiry);
    let expires_at = limit.unwrap_or(wanted_expiry);
    let opens_cases =
        by.identity().is_none_or(|by| by.user.id == user.id && by.credential.opens_cases());
    let parent_id = credential.and_then(Credential::token_id);
    db.run("DELETE FROM tokens WHERE user_id = ? AND expires_at <= unixepoch()", [user.id])?;
    db.run(
        "INSERT INTO tokens (hash, id, user_id, case_id, created_at, expires_at, parent_id, opens_cases)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![secret::hash(&token), id, user.id, case_id, created_at, expires_at, parent_id, opens_cases],
    )?;
    let notes = [limit.map(|_| SHORTENED), (!opens_cases).then_some(OPENS_NO_CASE)];
    let (user, case_id) = (user.name.clone(), case_id.map(String::from));
    let details = Token { id, user, case_id, created_at, expires_at, opens_cases };
    audit::record(db, by, details.event("token.issue"))?;
    Ok(IssuedToken { token, details, notes: notes.into_iter().flatten().collect() })
}
