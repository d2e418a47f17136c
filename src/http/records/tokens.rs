//! Issuing, listing and revoking tokens.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, State};
use axum::{Extension, Json};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::App;
use crate::http::Api;
use crate::http::api::{create, delete, get};
use crate::http::auth::{OnCase, Person};
use crate::http::body::Body;
use crate::http::parameters::Named;
use crate::http::responses::{Created, Done, Reply, created, done};
use crate::records::{IssuedToken, MAX_TOKEN_DAYS, Token};
use crate::workers::Cost;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Lifetime {
    /// In place of the configured number.
    #[schemars(range(min = 1, max = MAX_TOKEN_DAYS))]
    days: Option<u16>,
}

pub(super) fn routes(api: Api) -> Api {
    let issuing = |path, id, description| create(path, id, description).returns::<IssuedToken>();
    api.route(
        issuing("/v1/login", "log_in", "Trades a password for a token that lasts a day.")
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
    .route(delete("/v1/tokens/{token_id}", "revoke_token", "Ends a token at once."), revoke)
}

async fn log_in(
    State(app): State<Arc<App>>,
    Extension(ConnectInfo(client)): Extension<ConnectInfo<SocketAddr>>,
    Body(Credentials { name, password }): Body<Credentials>,
) -> Created<IssuedToken> {
    let (owned, address) = (app.clone(), app.config.server.client_address(client.ip()));
    let work = move || owned.records.token_for_password(&name, &password, address);
    app.workers.run(Cost::Waiting, work).await.map(created)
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
