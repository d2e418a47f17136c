//! The routes that speak the model vendors' formats.

use std::num::NonZeroU16;

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Api;
use super::api::{get, post};
use super::body::Body;
use super::parameters::Query;
use super::responses::Reply;
use crate::app::Context;
use crate::tools::formats::{self, Format, ToolCall};
use crate::{Error, Result};

/// Far more than a model asks for in one turn.
const MAX_CALLS: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    format: Option<Format>,
    max_tokens: Option<NonZeroU16>,
}

pub(super) fn routes(api: Api) -> Api {
    let format = json!({"type": "string", "enum": Format::ALL});
    let list = get(
        "/v1/tools",
        "list_tools",
        "Lists the tools that the caller may use, as a vendor's definitions.\nThe format is mcp unless given.",
    );
    let call = post(
        "/v1/tool-calls",
        "answer_tool_calls",
        "Answers a vendor's tool-call block with that vendor's tool-result block, or an array with an array.\n\
         With no format, the block's shape tells the vendor. A bad argument comes back in the block, as a tool error.",
    )
    .query("format", format.clone())
    .query("max_tokens", json!({"type": "integer", "minimum": 1, "maximum": u16::MAX}))
    .takes_media("application/json", json!({"type": ["object", "array"], "maxItems": MAX_CALLS}));
    api.route(list.query("format", format).returns::<Vec<Value>>(), list_tools)
        .route(call.returns::<Value>(), answer_tool_calls)
}

async fn list_tools(context: Context, Query(options): Query<Options>) -> Reply<Vec<Value>> {
    let format = options.format.unwrap_or(Format::Mcp);
    let tools = formats::offered_to(&context.caller);
    Ok(Json(tools.map(|tool| formats::definition(tool, format)).collect()))
}

async fn answer_tool_calls(
    context: Context,
    Query(Options { format, max_tokens }): Query<Options>,
    Body(sent): Body<Value>,
) -> Reply<Value> {
    let max_tokens = max_tokens.unwrap_or(context.config().assistant.result_tokens);
    let Value::Array(blocks) = sent else {
        return Ok(Json(ToolCall::read(&sent, format)?.answer(&context, max_tokens).await));
    };
    if blocks.len() > MAX_CALLS {
        return Err(Error::TooLarge(format!("Send at most {MAX_CALLS} tool calls at once.")));
    }
    let calls =
        blocks.iter().map(|block| ToolCall::read(block, format)).collect::<Result<Vec<_>>>()?;
    let mut results = Vec::new();
    for call in calls {
        results.push(call.answer(&context, max_tokens).await);
    }
    Ok(Json(results.into()))
}
