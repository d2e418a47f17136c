//! The server: the API, MCP and the pages on one port, behind one guard.

mod bodies;
mod guard;
mod metrics;
mod probes;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tower_http::catch_panic::CatchPanicLayer;

use self::bodies::Bodies;
use self::guard::Guard;
use self::metrics::Metrics;
use crate::app::App;
use crate::http::body::RawJson;
use crate::http::problem;
use crate::{Error, Result, http, mcp, tools, web};

/// Until a reply's first byte, uploads included.
const REQUEST_LIMIT: Duration = Duration::from_secs(120);
const DRAIN_LIMIT: Duration = Duration::from_secs(20);

/// What every request passes on its way in and out.
struct Gate {
    guard: Guard,
    bodies: Bodies,
    metrics: Arc<Metrics>,
    log_requests: bool,
}

/// Serves until SIGTERM or Ctrl-C, and then lets the requests under way end.
pub async fn serve(app: Arc<App>, listener: std::net::TcpListener) -> Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
    let service = router(&app).into_make_service_with_connect_info::<SocketAddr>();
    let stop = futures::FutureExt::shared(stop_signal()?);
    tokio::select! {
        served = axum::serve(listener, service).with_graceful_shutdown(stop.clone()) => served?,
        () = async { stop.await; tokio::time::sleep(DRAIN_LIMIT).await } => tracing::warn!("stopped with requests under way"),
    }
    app.records.flush_audit();
    Ok(())
}

fn router(app: &Arc<App>) -> Router {
    let metrics = Arc::new(Metrics::default());
    let (api, document) = probes::routes(http::api(), metrics.clone()).finish();
    let document = Bytes::from(document.to_string());
    let gate = Gate {
        guard: Guard::new(&app.config.server),
        bodies: Bodies::new(),
        metrics,
        log_requests: app.config.server.log_requests,
    };
    api.route("/openapi.json", get(move || std::future::ready(RawJson(document.clone()))))
        .merge(mcp::routes())
        .merge(web::routes())
        .fallback(no_route)
        .method_not_allowed_fallback(wrong_method)
        .layer(CatchPanicLayer::custom(|_| {
            Error::from(anyhow::anyhow!("a handler panicked")).into_response()
        }))
        .layer(middleware::from_fn_with_state(Arc::new(gate), pass_gate))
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

async fn pass_gate(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let started = std::time::Instant::now();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let mut response = match gate.guard.check(request.headers()) {
        Err(refusal) => refusal.into_response(),
        Ok(()) => {
            let answer = async {
                let _room = gate.bodies.reserve(bodies::size(&request)).await;
                next.run(request).await
            };
            tokio::time::timeout(REQUEST_LIMIT, answer).await.unwrap_or_else(|_| {
                problem::respond(
                    StatusCode::REQUEST_TIMEOUT,
                    format!("The request took over {} seconds.", REQUEST_LIMIT.as_secs()),
                )
            })
        }
    };
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    // The route's pattern, never the path itself, which a user may have typed.
    let (route, status, took) = (
        route.as_ref().map_or("unknown", MatchedPath::as_str),
        response.status().as_u16(),
        started.elapsed(),
    );
    gate.metrics.record(route, status, took);
    if gate.log_requests {
        tracing::info!(route, status, microseconds = took.as_micros() as u64, "request");
    }
    response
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
