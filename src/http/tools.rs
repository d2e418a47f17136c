//! `POST /v1/tools/{name}`, for every tool in the registry.

use axum::http::Method;
use serde_json::Value;

use super::body::{Body, RawJson};
use super::{Api, Operation};
use crate::app::Context;
use crate::tools::REGISTRY;

pub(super) fn routes(api: Api) -> Api {
    REGISTRY.iter().fold(api, |api, tool| {
        let operation = Operation::new(
            Method::POST,
            format!("/v1/tools/{}", tool.name),
            tool.name,
            tool.description,
        )
        .takes_media("application/json", tool.input_schema.clone())
        .returns_schema(tool.reply_schema);
        api.route(operation, move |context: Context, Body(arguments): Body<Value>| async move {
            tool.dispatch(context, arguments).await.map(RawJson)
        })
    })
}
