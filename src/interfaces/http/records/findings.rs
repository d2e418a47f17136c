//! A counselor's checks and decisions.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::casework::cases::{self, Verdict};
use crate::interfaces::http::api::{create, delete, get, patch, post};
use crate::interfaces::http::auth::{Audience, OnCase};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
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
    let check_case = move |on: OnCase, body| tools::call(tool, on.bound(), body);
    let decides = "Confirms or rejects a duty, or records an answer.";
    api.route(tools::with_schemas(check, tool), check_case).routes([
        create("/v1/cases/{id}/findings", "decide_duty", decides)
            .on_case(|c, case, Body(decision)| cases::decide(c, case, &decision)),
        patch(FINDING, "decide_finding", "Decides a proposal, or changes a decision.").on_case(
            |c, case, (Named(id), Body(NewVerdict { verdict, revision }))| {
                cases::decide_finding(c, case, &id, verdict, revision)
            },
        ),
        delete(FINDING, "delete_finding", "Deletes a finding for good.")
            .on_case(|c, case, Named(id)| cases::delete_finding(c, case, &id, None)),
        get("/v1/proposals", "list_proposals", "What awaits review in the caller's cases.")
            .by(Audience::Counselor, |c, ()| cases::review_queue(c)),
    ])
}
