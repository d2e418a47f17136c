//! Issuing, listing and revoking tokens.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::app::App;
use crate::app::workers::Cost;
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, delete, get};
use crate::interfaces::http::arrival::Arrival;
use crate::interfaces::http::auth::Audience::Person;
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::records::{Caller, IssuedToken, MAX_TOKEN_DAYS, Notice};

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
    let for_agent = "A token for an agent, bound to the case.";
    api.routes([
        create("/v1/login", "log_in", "Trades a password for a token.").answer(|_| Ok(()), log_in),
        create("/v1/users/{name}/tokens", "issue_token", "A token with an account's roles.").by(
            Person,
            |c, (Named(name), Body(Lifetime { days }))| {
                c.records().issue_token(&c.caller, &name, days)
            },
        ),
        create("/v1/cases/{id}/tokens", "issue_case_token", for_agent)
            .on_case(|c, case, Body(Lifetime { days })| c.records().issue_case_token(case, days)),
        get("/v1/tokens", "list_tokens", "The caller's live tokens or, for an admin, everyone's.")
            .by(Person, |c, ()| c.records().tokens(&c.caller)),
        get("/v1/cases/{id}/tokens", "list_case_tokens", "The case's live tokens.")
            .on_case(|c, case, ()| c.records().case_tokens(case)),
        delete("/v1/tokens/{token_id}", "revoke_token", "Ends a token, and those issued with it.")
            .by(Person, |c, Named(id)| c.records().revoke_token(&c.caller, &id)),
    ])
}

async fn log_in(
    (State(app), Extension(arrival)): (State<Arc<App>>, Extension<Arc<Arrival>>),
    Body(Credentials { name, password, days }): Body<Credentials>,
) -> Result<LoggedIn> {
    let (owned, address) = (app.clone(), arrival.address);
    let work = move || {
        let caller = owned.records.identify(&name, &password, address)?;
        let issued = owned.records.issue_token(&caller, &name, days.or(Some(1)))?;
        Ok(LoggedIn { issued, notices: owned.records.notices(&caller)? })
    };
    app.workers.run(&arrival.requester(&Caller::Anonymous), Cost::Hashing, work).await
}
