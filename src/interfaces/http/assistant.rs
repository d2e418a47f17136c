//! The assistant's route.

use axum::Json;
use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::Api;
use super::api::post;
use super::body::Body;
use crate::Result;
use crate::app::Context;
use crate::assistant::{self, Question, Run};

pub(super) fn routes(api: Api) -> Api {
    let operation = post(
        "/v1/agent",
        "ask_assistant",
        "Answers a question with a language model and the tools.\n\
         Streams server-sent events: step, tool_call, tool_result and retry, and last of all done, which holds the run. \
         With `Accept: application/json` it returns the run alone.",
    );
    api.route(operation.takes::<Question>().returns::<Run>(), ask_assistant)
}

async fn ask_assistant(
    context: Context,
    headers: HeaderMap,
    Body(question): Body<Question>,
) -> Result<Response> {
    if headers.get(ACCEPT).is_some_and(|wanted| wanted == "application/json") {
        return Ok(Json(assistant::answer(context, question).await?).into_response());
    }
    let events = UnboundedReceiverStream::new(assistant::start(context, question).await?);
    let events = events.map(|event| sse::Event::default().event(event.name()).json_data(event));
    Ok(Sse::new(events).keep_alive(KeepAlive::default()).into_response())
}
