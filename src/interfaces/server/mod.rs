//! The server: the API, MCP and the pages on one port, behind one guard.

mod bodies;
mod connections;
mod gate;
mod guard;
mod metrics;
mod probes;
mod replies;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::net::TcpListener;
use tower_http::catch_panic::CatchPanicLayer;

use self::gate::Gate;
use self::metrics::Metrics;
use crate::app::App;
use crate::interfaces::http::body::RawJson;
use crate::interfaces::http::problem;
use crate::interfaces::{http, mcp, web};
use crate::{Error, Result, tools};

const DRAIN_LIMIT: Duration = Duration::from_secs(20);

/// Serves until SIGTERM or Ctrl-C, and then lets the requests under way end.
pub async fn serve(app: Arc<App>, listener: std::net::TcpListener) -> Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let stop = futures::FutureExt::shared(stop_signal()?);
    tokio::select! {
        served = connections::serve(listener, router(&app), &app.config.server, stop.clone()) => served?,
        () = async { stop.await; tokio::time::sleep(DRAIN_LIMIT).await } => tracing::warn!("stopped with requests under way"),
    }
    app.records.flush_audit();
    Ok(())
}

fn router(app: &Arc<App>) -> Router {
    let metrics = Arc::new(Metrics::default());
    let (api, document) = probes::routes(http::api(), metrics.clone()).finish();
    let document = Bytes::from(document.to_string());
    let gate = Gate::new(&app.config.server, metrics);
    api.route("/openapi.json", get(move || std::future::ready(RawJson(document.clone()))))
        .merge(mcp::routes())
        .merge(web::routes())
        .fallback(no_route)
        .method_not_allowed_fallback(wrong_method)
        .layer(CatchPanicLayer::custom(|_| {
            Error::from(anyhow::anyhow!("a handler panicked")).into_response()
        }))
        .layer(middleware::from_fn_with_state(Arc::new(gate), gate::pass))
        .with_state(app.clone())
}

async fn no_route(State(app): State<Arc<App>>, request: Request) -> Response {
    let unknown_tool =
        request.uri().path().strip_prefix("/v1/tools/").and_then(|name| tools::find(name).err());
    let no_route = || Error::NotFound("There is no such route. /openapi.json lists them.".into());
    web::missing_page(&app, &request)
        .unwrap_or_else(|| unknown_tool.unwrap_or_else(no_route).into_response())
}

async fn wrong_method(State(app): State<Arc<App>>, request: Request) -> Response {
    let refusal = || {
        problem::respond(
            StatusCode::METHOD_NOT_ALLOWED,
            "The Allow header lists this route's methods.",
        )
    };
    web::missing_page(&app, &request).unwrap_or_else(refusal)
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
