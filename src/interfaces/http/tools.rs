//! `POST /v1/tools/{name}`, for every tool in the registry.

use serde_json::Value;

use super::api::post;
use super::body::{Body, RawJson};
use super::{Api, Operation};
use crate::Result;
use crate::app::Context;
use crate::tools::{Entry, REGISTRY};

pub(super) fn routes(mut api: Api) -> Api {
    for tool in REGISTRY.iter() {
        let operation = post(&format!("/v1/tools/{}", tool.name), tool.name, tool.description);
        api = api
            .route(with_schemas(operation, tool), move |context, body| call(tool, context, body));
    }
    api
}

pub(super) fn with_schemas(operation: Operation, tool: &Entry) -> Operation {
    operation
        .takes_media("application/json", tool.input_schema.clone())
        .returns_schema(tool.reply_schema)
}

pub(super) async fn call(
    tool: &'static Entry,
    context: Context,
    Body(arguments): Body<Value>,
) -> Result<RawJson<String>> {
    tool.dispatch(context, arguments).await.map(RawJson)
}
