//! Accounts, passwords and the audit log.

use axum::Json;
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::app::Context;
use crate::app::workers::Cost;
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, get, patch, post};
use crate::interfaces::http::auth::{Admin, Person};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::{Named, Query};
use crate::interfaces::http::responses::{Created, Done, Reply, created, done};
use crate::records::audit::{self, AuditFilter, Entry};
use crate::records::{AccountChange, NewAccount, Notice, User};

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
    let audit =
        get("/v1/audit", "read_audit_log", "Who used which case, tool and release, newest first.")
            .query("user", json!({"type": "string"}))
            .query("case_id", json!({"type": "string"}))
            .query("before", json!({"type": "integer", "format": "int64"}))
            .query("limit", json!({"type": "integer", "minimum": 1, "maximum": audit::MAX_PAGE}));
    api.route(
        get("/v1/me", "get_own_account", "The caller's account.").returns::<OwnAccount>(),
        own,
    )
    .route(
        post("/v1/me/notices/dismiss", "dismiss_notices", "Marks the caller's notices as read.")
            .takes::<Dismissal>()
            .status(StatusCode::NO_CONTENT),
        dismiss_notices,
    )
    .route(
        post("/v1/me/password", "change_password", "Changes the caller's password.")
            .takes::<PasswordChange>()
            .status(StatusCode::NO_CONTENT),
        change_password,
    )
    .route(get("/v1/users", "list_users", "Every account.").returns::<Vec<User>>(), list)
    .route(
        create("/v1/users", "add_user", "Adds an account.").takes::<NewAccount>().returns::<User>(),
        add,
    )
    .route(
        patch("/v1/users/{name}", "change_user", "Changes roles, or disables an account.")
            .takes::<AccountChange>()
            .returns::<User>(),
        change,
    )
    .route(
        post(
            "/v1/users/{name}/password",
            "reset_password",
            "Resets a password, and ends the account's sessions and tokens.",
        )
        .takes::<Password>()
        .returns::<Password>(),
        reset_password,
    )
    .route(
        get("/v1/users/{name}/cases", "list_owned_cases", "The ids of an account's cases.")
            .returns::<Vec<String>>(),
        owned_cases,
    )
    .route(
        post("/v1/users/{name}/transfer", "transfer_cases", "Gives away an account's cases.")
            .takes::<Recipient>()
            .returns::<Vec<String>>(),
        transfer_all,
    )
    .route(
        post("/v1/cases/{id}/transfer", "transfer_case", "Gives a case to another counselor.")
            .takes::<Recipient>()
            .status(StatusCode::NO_CONTENT),
        transfer,
    )
    .route(audit.returns::<Vec<Entry>>(), audit_log)
}

async fn own(Person(Context { app, caller, .. }): Person) -> Reply<OwnAccount> {
    let (user, notices) = (caller.require_user()?.clone(), app.records.notices(&caller)?);
    Ok(Json(OwnAccount { user, notices }))
}

async fn dismiss_notices(
    Person(context): Person,
    Body(Dismissal { up_to }): Body<Dismissal>,
) -> Done {
    context.wait_for(move |c| c.app.records.dismiss_notices(&c.caller, up_to)).await.map(done)
}

async fn change_password(Person(context): Person, Body(body): Body<PasswordChange>) -> Done {
    let PasswordChange { current, new } = body;
    context
        .run(Cost::Hashing, move |c| c.app.records.change_password(&c.caller, &current, &new))
        .await
        .map(done)
}

async fn list(Admin(context): Admin) -> Reply<Vec<User>> {
    context.wait_for(|c| c.app.records.users(&c.caller)).await.map(Json)
}

async fn add(Admin(context): Admin, Body(account): Body<NewAccount>) -> Created<User> {
    context.wait_for(move |c| c.app.records.add_user(&c.caller, &account)).await.map(created)
}

async fn change(
    Admin(context): Admin,
    Named(name): Named,
    Body(change): Body<AccountChange>,
) -> Reply<User> {
    context.wait_for(move |c| c.app.records.change_user(&c.caller, &name, &change)).await.map(Json)
}

async fn reset_password(
    Admin(context): Admin,
    Named(name): Named,
    Body(Password { password }): Body<Password>,
) -> Reply<Password> {
    let set = context
        .wait_for(move |c| c.app.records.reset_password(&c.caller, &name, password.as_deref()));
    Ok(Json(Password { password: Some(set.await?) }))
}

async fn owned_cases(Admin(context): Admin, Named(name): Named) -> Reply<Vec<String>> {
    context.wait_for(move |c| c.app.records.owned_cases(&c.caller, &name)).await.map(Json)
}

async fn transfer_all(
    Admin(context): Admin,
    Named(from): Named,
    Body(Recipient { to }): Body<Recipient>,
) -> Reply<Vec<String>> {
    context.wait_for(move |c| c.app.records.transfer_cases(&c.caller, &from, &to)).await.map(Json)
}

async fn transfer(
    Admin(context): Admin,
    Named(id): Named,
    Body(Recipient { to }): Body<Recipient>,
) -> Done {
    context.wait_for(move |c| c.app.records.transfer_case(&c.caller, &id, &to)).await.map(done)
}

async fn audit_log(Admin(context): Admin, Query(filter): Query<AuditFilter>) -> Reply<Vec<Entry>> {
    context.wait_for(move |c| c.app.records.audit_log(&c.caller, &filter)).await.map(Json)
}
