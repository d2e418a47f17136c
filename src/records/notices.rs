//! Telling people what an admin or the operator did to their account and cases. It is read from the audit log.

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Caller, Records, Time, User};
use crate::Result;
use crate::base::sql::Sql;
use crate::base::text;

/// How long a notice can be read again after it was dismissed.
pub const NOTICE_DAYS: u32 = 90;

/// The entries after `?2` that the account `?1` is told of. One admin's transfers of a day are told together.
const SELECT: &str = "SELECT max(id), at, action, user, account, former_owner, count(*) FROM (
        SELECT * FROM audit WHERE account = ?1 AND id > ?2
        UNION SELECT * FROM audit WHERE former_owner = ?1 AND id > ?2
    )
    WHERE user IS NOT ?1 AND former_owner IS NOT account
        AND (action IN ('password.reset', 'case.transfer') OR (action = 'token.issue' AND actor = 'user'))
    GROUP BY action, user, account, former_owner, iif(action = 'case.transfer', at / 86400, id)
    ORDER BY 1 DESC LIMIT 100";

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Notice {
    /// Of its entry in the audit log.
    pub id: i64,
    pub at: Time,
    /// `password.reset`, `case.transfer` or `token.issue`.
    pub action: String,
    pub message: String,
}

impl Records {
    /// Those that the caller has not dismissed, the newest first.
    pub fn notices(&self, caller: &Caller) -> Result<Vec<Notice>> {
        let user = caller.require_user()?;
        self.read(|db| after(db, user, told_up_to(db, user)?))
    }

    /// Those and the ones of the last `NOTICE_DAYS`.
    pub fn recent_notices(&self, caller: &Caller) -> Result<Vec<Notice>> {
        let user = caller.require_user()?;
        self.read(|db| after(db, user, before_recent(db, user)?))
    }

    /// Dismisses the notice with this id, and those before it.
    pub fn dismiss_notices(&self, caller: &Caller, id: i64) -> Result<()> {
        let user = caller.require_holder()?;
        let sql = "UPDATE users SET told_up_to = max(told_up_to, min(?, (SELECT ifnull(max(id), 0) FROM audit)))
            WHERE id = ?";
        self.write_as(caller, |db| db.run(sql, [id, user.id]).map(drop))
    }
}

/// Whoever knew the last password may have dismissed notices in the holder's place.
pub(super) fn tell_again(db: &Connection, user: &User) -> Result<()> {
    db.run("UPDATE users SET told_up_to = ? WHERE id = ?", [before_recent(db, user)?, user.id])
        .map(drop)
}

fn told_up_to(db: &Connection, user: &User) -> Result<i64> {
    let sql = "SELECT told_up_to FROM users WHERE id = ?";
    Ok(db.row(sql, [user.id], |row| row.get(0))?.unwrap_or_default())
}

/// An id that comes before every notice that is recent or untold.
fn before_recent(db: &Connection, user: &User) -> Result<i64> {
    let sql = "SELECT ifnull(max(id), 0) FROM audit
        WHERE (account = ?1 OR former_owner = ?1) AND at < unixepoch() - ?2 * 86400";
    let last_old: i64 = db.query_row(sql, params![user.name, NOTICE_DAYS], |row| row.get(0))?;
    Ok(last_old.min(told_up_to(db, user)?))
}

fn after(db: &Connection, user: &User, id: i64) -> Result<Vec<Notice>> {
    db.rows(SELECT, params![user.name, id], |row| {
        let (id, at, action, by, to, from, count): (_, Time, String, Name, String, Name, u32) =
            row.try_into()?;
        let cases = format!("{} case{}", text::thousands(count), if count == 1 { "" } else { "s" });
        let deed = match (action.as_str(), from) {
            ("password.reset", _) => {
                "reset your password, which ended your logins and tokens".into()
            }
            ("token.issue", _) => "issued a token for your account, which opens no case".into(),
            _ if to != user.name => format!("transferred {cases} of yours to {to}"),
            (_, Some(from)) => format!("transferred {cases} from {from} to you"),
            (_, None) => format!("transferred {cases} to you"),
        };
        let message = format!("{} {deed} ({at}).", by.as_deref().unwrap_or("The operator"));
        Ok(Notice { id, at, action, message })
    })
}

type Name = Option<String>;
