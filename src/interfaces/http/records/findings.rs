//! A counselor's checks and decisions.

use axum::Json;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::casework::cases::{self, Decision, Finding, Verdict, Waiting};
use crate::interfaces::http::api::{create, delete, get, patch, post};
use crate::interfaces::http::auth::{Counselor, OnCase};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::responses::{Created, Done, Reply, created, done};
use crate::interfaces::http::{Api, tools};
use crate::tools::Tool;
use crate::tools::check_evidence::CheckEvidence;

const FINDING: &str = "/v1/cases/{id}/findings/{finding_id}";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewVerdict {
    verdict: Verdict,
    /// The case's `revision` when it was read. The verdict is then refused if the duty has been decided since.
    revision: Option<u32>,
}

pub(super) fn routes(api: Api) -> Api {
    let tool = crate::tools::find(CheckEvidence::NAME).expect("in the registry");
    let check =
        post("/v1/cases/{id}/check", "check_case", "check_evidence, with a counselor's own token.");
    api.route(tools::with_schemas(check, tool), move |on: OnCase, body| {
        tools::call(tool, on.bound(), body)
    })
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

async fn decide(on: OnCase, Body(decision): Body<Decision>) -> Created<Finding> {
    on.run(move |c, case| cases::decide(c, case, &decision)).await.map(created)
}

async fn decide_finding(
    on: OnCase,
    Named(id): Named,
    Body(NewVerdict { verdict, revision }): Body<NewVerdict>,
) -> Reply<Finding> {
    on.run(move |c, case| cases::decide_finding(c, case, &id, verdict, revision)).await.map(Json)
}

async fn remove(on: OnCase, Named(id): Named) -> Done {
    on.run(move |c, case| cases::delete_finding(c, case, &id, None)).await.map(done)
}

async fn queue(Counselor(context): Counselor) -> Reply<Vec<Waiting>> {
    context.wait_for(cases::review_queue).await.map(Json)
}
