//! Issuing, listing and revoking tokens.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::app::workers::Cost;
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, delete, get};
use crate::interfaces::http::arrival::Arrival;
use crate::interfaces::http::auth::{OnCase, Person};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::responses::{Created, Done, Reply, created, done};
use crate::records::{Caller, IssuedToken, MAX_TOKEN_DAYS, Notice, Token};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Credentials {
    name: String,
    password: String,
    /// How long the token lasts. 1 unless given.
    #[schemars(range(min = 1, max = MAX_TOKEN_DAYS))]
    days: Option<u16>,
}

#[derive(Serialize, JsonSchema)]
struct LoggedIn {
    #[serde(flatten)]
    issued: IssuedToken,
    /// What an admin or the operator did to the account, until it is dismissed.
    notices: Vec<Notice>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Lifetime {
    /// In place of the configured number. The new token ends no later than the one that asks for it.
    #[schemars(range(min = 1, max = MAX_TOKEN_DAYS))]
    days: Option<u16>,
}

pub(super) fn routes(api: Api) -> Api {
    let issuing = |path, id, description| create(path, id, description).returns::<IssuedToken>();
    api.route(
        create("/v1/login", "log_in", "Trades a password for a token.")
            .returns::<LoggedIn>()
            .takes::<Credentials>(),
        log_in,
    )
    .route(
        issuing("/v1/users/{name}/tokens", "issue_token", "A token with an account's roles.")
            .takes::<Lifetime>(),
        issue,
    )
    .route(
        issuing(
            "/v1/cases/{id}/tokens",
            "issue_case_token",
            "A token for an agent, bound to the case.",
        )
        .takes::<Lifetime>(),
        issue_for_case,
    )
    .route(
        get("/v1/tokens", "list_tokens", "The caller's live tokens or, for an admin, everyone's.")
            .returns::<Vec<Token>>(),
        list,
    )
    .route(
        get("/v1/cases/{id}/tokens", "list_case_tokens", "The case's live tokens.")
            .returns::<Vec<Token>>(),
        list_for_case,
    )
    .route(
        delete("/v1/tokens/{token_id}", "revoke_token", "Ends a token, and those issued with it."),
        revoke,
    )
}

async fn log_in(
    State(app): State<Arc<App>>,
    Extension(arrival): Extension<Arc<Arrival>>,
    Body(Credentials { name, password, days }): Body<Credentials>,
) -> Created<LoggedIn> {
    let (owned, address) = (app.clone(), arrival.address);
    let work = move || {
        let caller = owned.records.identify(&name, &password, address)?;
        let issued = owned.records.issue_token(&caller, &name, days.or(Some(1)))?;
        Ok(LoggedIn { issued, notices: owned.records.notices(&caller)? })
    };
    app.workers.run(&arrival.requester(&Caller::Anonymous), Cost::Hashing, work).await.map(created)
}

async fn issue(
    Person(context): Person,
    Named(name): Named,
    Body(Lifetime { days }): Body<Lifetime>,
) -> Created<IssuedToken> {
    context.wait_for(move |c| c.app.records.issue_token(&c.caller, &name, days)).await.map(created)
}

async fn issue_for_case(
    on: OnCase,
    Body(Lifetime { days }): Body<Lifetime>,
) -> Created<IssuedToken> {
    on.run(move |c, case| c.app.records.issue_case_token(case, days)).await.map(created)
}

async fn list(Person(context): Person) -> Reply<Vec<Token>> {
    context.wait_for(|c| c.app.records.tokens(&c.caller)).await.map(Json)
}

async fn list_for_case(on: OnCase) -> Reply<Vec<Token>> {
    on.run(|c, case| c.app.records.case_tokens(case)).await.map(Json)
}

async fn revoke(Person(context): Person, Named(id): Named) -> Done {
    context.wait_for(move |c| c.app.records.revoke_token(&c.caller, &id)).await.map(done)
}
