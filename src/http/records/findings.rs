//! A counselor's checks and decisions.

use axum::Json;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Created, Done, Reply, create, created, delete, done, get, patch, post};
use crate::Result;
use crate::cases::{self, Decision, Finding, Verdict, Waiting};
use crate::http::Api;
use crate::http::auth::{Counselor, Named, OnCase};
use crate::http::body::{Body, RawJson};
use crate::tools::check_evidence::CheckEvidence;
use crate::tools::{Entry, Tool};

const FINDING: &str = "/v1/cases/{id}/findings/{finding_id}";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewVerdict {
    verdict: Verdict,
}

pub(super) fn routes(api: Api) -> Api {
    let tool = crate::tools::find(CheckEvidence::NAME).expect("in the registry");
    api.route(
        post("/v1/cases/{id}/check", "check_case", "check_evidence, with a counselor's own token.")
            .takes_media("application/json", tool.input_schema.clone())
            .returns_schema(tool.reply_schema),
        move |on, arguments| check(tool, on, arguments),
    )
    .route(
        create(
            "/v1/cases/{id}/findings",
            "decide_duty",
            "Confirms or rejects a duty, or records an answer.",
        )
        .takes::<Decision>()
        .returns::<Finding>(),
        decide,
    )
    .route(
        patch(FINDING, "decide_finding", "Decides a proposal, or changes a decision.")
            .takes::<NewVerdict>()
            .returns::<Finding>(),
        decide_finding,
    )
    .route(delete(FINDING, "delete_finding", "Deletes a finding for good."), remove)
    .route(
        get("/v1/proposals", "list_proposals", "What awaits review in the caller's cases.")
            .returns::<Vec<Waiting>>(),
        queue,
    )
}

async fn check(
    tool: &'static Entry,
    on: OnCase,
    Body(arguments): Body<Value>,
) -> Result<RawJson<String>> {
    tool.dispatch(on.bound(), arguments).await.map(RawJson)
}

async fn decide(on: OnCase, Body(decision): Body<Decision>) -> Created<Finding> {
    on.run(move |c, case| cases::decide(c, case, &decision)).await.map(created)
}

async fn decide_finding(
    on: OnCase,
    Named(id): Named,
    Body(NewVerdict { verdict }): Body<NewVerdict>,
) -> Reply<Finding> {
    on.run(move |c, case| cases::decide_finding(c, case, &id, verdict)).await.map(Json)
}

async fn remove(on: OnCase, Named(id): Named) -> Done {
    on.run(move |c, case| cases::delete_finding(c, case, &id)).await.map(done)
}

async fn queue(Counselor(context): Counselor) -> Reply<Vec<Waiting>> {
    context.wait_for(cases::review_queue).await.map(Json)
}
