//! Cases, their service history and their counselors.

use axum::Json;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::Context;
use crate::casework::cases::{self, Assignment, Case, Export, HistoryEntry, Summary};
use crate::interfaces::http::Api;
use crate::interfaces::http::api::{create, delete, get, patch, post};
use crate::interfaces::http::auth::{Counselor, OnCase};
use crate::interfaces::http::body::Body;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::responses::{Created, Done, Reply, created, done};
use crate::records::Member;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Label {
    /// What the counselor calls the case. A file number is safer than a name.
    label: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Colleague {
    /// A counselor's name.
    name: String,
}

pub(super) fn routes(api: Api) -> Api {
    api.route(
        get("/v1/cases", "list_cases", "The caller's cases, and those shared with them.")
            .returns::<Vec<Summary>>(),
        list,
    )
    .route(
        create("/v1/cases", "create_case", "Opens a case.").takes::<Label>().returns::<Summary>(),
        open,
    )
    .route(
        get("/v1/cases/{id}", "read_case", "The case with its history, documents and findings.")
            .returns::<Case>(),
        read,
    )
    .route(
        patch("/v1/cases/{id}", "rename_case", "Changes the label.")
            .takes::<Label>()
            .returns::<Summary>(),
        rename,
    )
    .route(delete("/v1/cases/{id}", "delete_case", "Deletes the case for good."), remove)
    .route(
        get("/v1/cases/{id}/export", "export_case", "All that the case holds.").returns::<Export>(),
        export,
    )
    .route(
        create("/v1/cases/{id}/history", "add_code", "Adds a code to the service history.")
            .takes::<Assignment>()
            .returns::<HistoryEntry>(),
        add_code,
    )
    .route(
        delete("/v1/cases/{id}/history/{entry_id}", "delete_code", "Removes a code."),
        remove_code,
    )
    .route(
        post("/v1/cases/{id}/counselors", "share_case", "Shares the case with a counselor.")
            .takes::<Colleague>()
            .returns::<Vec<Member>>(),
        share,
    )
    .route(delete("/v1/cases/{id}/counselors/{name}", "unshare_case", "Stops sharing it."), unshare)
}

async fn list(Counselor(context): Counselor) -> Reply<Vec<Summary>> {
    context.wait_for(cases::list).await.map(Json)
}

async fn open(
    Counselor(context): Counselor,
    Body(Label { label }): Body<Label>,
) -> Created<Summary> {
    context.wait_for(move |c| cases::create(c, &label)).await.map(created)
}

async fn read(context: Context, Named(id): Named) -> Reply<Case> {
    context.wait_for(move |c| cases::show(c, &id)).await.map(Json)
}

async fn rename(on: OnCase, Body(Label { label }): Body<Label>) -> Reply<Summary> {
    on.run(move |c, case| cases::rename(c, case, &label)).await.map(Json)
}

async fn remove(on: OnCase) -> Done {
    on.run(cases::delete).await.map(done)
}

async fn export(on: OnCase) -> Reply<Export> {
    on.run(cases::export).await.map(Json)
}

async fn add_code(on: OnCase, Body(assignment): Body<Assignment>) -> Created<HistoryEntry> {
    on.run(move |c, case| cases::add_assignment(c, case, &assignment)).await.map(created)
}

async fn remove_code(on: OnCase, Named(id): Named) -> Done {
    on.run(move |c, case| cases::delete_assignment(c, case, &id)).await.map(done)
}

async fn share(on: OnCase, Body(Colleague { name }): Body<Colleague>) -> Reply<Vec<Member>> {
    on.run(move |c, case| c.app.records.share_case(case, &name)).await.map(Json)
}

async fn unshare(on: OnCase, Named(name): Named) -> Done {
    on.run(move |c, case| c.app.records.unshare_case(case, &name)).await.map(done)
}
