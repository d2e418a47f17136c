//! Accounts, passwords and the audit log.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, get, patch, post};
use crate::interfaces::http::auth::Audience::{Admin, Person};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::{Named, Query};
use crate::records::{Notice, User};

#[derive(Serialize, JsonSchema)]
struct OwnAccount {
    #[serde(flatten)]
    user: User,
    /// What an admin or the operator did to the account, until it is dismissed.
    notices: Vec<Notice>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Dismissal {
    /// The id of the newest notice that was read.
    up_to: i64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PasswordChange {
    current: String,
    new: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Password {
    /// A random one, unless given.
    password: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Recipient {
    /// A counselor's name.
    to: String,
}

pub(super) fn routes(api: Api) -> Api {
    let reset = "Resets a password, and ends the account's sessions and tokens.";
    api.routes([
        get("/v1/me", "get_own_account", "The caller's account.").by(Person, |c, ()| {
            let user = c.caller.require_user()?.clone();
            Ok(OwnAccount { user, notices: c.records().notices(&c.caller)? })
        }),
        post("/v1/me/notices/dismiss", "dismiss_notices", "Marks the caller's notices as read.")
            .by(Person, |c, Body(Dismissal { up_to })| {
                c.records().dismiss_notices(&c.caller, up_to)
            }),
        post("/v1/me/password", "change_password", "Changes the caller's password.").hashing().by(
            Person,
            |c, Body(PasswordChange { current, new })| {
                c.records().change_password(&c.caller, &current, &new)
            },
        ),
        get("/v1/users", "list_users", "Every account.")
            .by(Admin, |c, ()| c.records().users(&c.caller)),
        create("/v1/users", "add_user", "Adds an account.")
            .by(Admin, |c, Body(account)| c.records().add_user(&c.caller, &account)),
        patch("/v1/users/{name}", "change_user", "Changes roles, or disables an account.")
            .by(Admin, |c, (Named(name), Body(to))| c.records().change_user(&c.caller, &name, &to)),
        post("/v1/users/{name}/password", "reset_password", reset).by(
            Admin,
            |c, (Named(name), Body(Password { password }))| {
                let set = c.records().reset_password(&c.caller, &name, password.as_deref())?;
                Ok(Password { password: Some(set) })
            },
        ),
        get("/v1/users/{name}/cases", "list_owned_cases", "The ids of an account's cases.")
            .by(Admin, |c, Named(name)| c.records().owned_cases(&c.caller, &name)),
        post("/v1/users/{name}/transfer", "transfer_cases", "Gives away an account's cases.").by(
            Admin,
            |c, (Named(from), Body(Recipient { to }))| {
                c.records().transfer_cases(&c.caller, &from, &to)
            },
        ),
        post("/v1/cases/{id}/transfer", "transfer_case", "Gives a case to another counselor.")
            .by(Admin, |c, (Named(id), Body(Recipient { to }))| {
                c.records().transfer_case(&c.caller, &id, &to)
            }),
        get("/v1/audit", "read_audit_log", "Who used which case, tool and release, newest first.")
            .by(Admin, |c, Query(filter)| c.records().audit_log(&c.caller, &filter)),
    ])
}
