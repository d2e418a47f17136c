//! What monitors ask: health, readiness and metrics.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::Method;
use axum::http::header::CONTENT_TYPE;
use schemars::JsonSchema;
use serde::Serialize;

use super::metrics::Metrics;
use crate::app::{App, Context};
use crate::interfaces::http::{Api, Operation};
use crate::records::Caller;
use crate::retrieval::Mode;
use crate::{Error, Result};

#[derive(Serialize, JsonSchema)]
struct Health {
    release: String,
    /// Whether the built-in sample is answering.
    sample: bool,
    /// `lexical` where there is no embedding model.
    search: Mode,
}

pub(super) fn routes(api: Api, metrics: Arc<Metrics>) -> Api {
    let get = |path, id, description| Operation::new(Method::GET, path, id, description);
    let scrape = move |_: Context| {
        std::future::ready((
            [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
            metrics.text(),
        ))
    };
    api.route(
        get("/health", "get_health", "200 once searches can be answered.").returns::<Health>(),
        health,
    )
    .route(
        get("/ready", "get_readiness", "As /health, but 503 while the queue of searches is full.")
            .returns::<Health>(),
        readiness,
    )
    .route(
        get(
            "/metrics",
            "get_metrics",
            "Request counts and times by route and status, for Prometheus.",
        ),
        scrape,
    )
}

async fn health(State(app): State<Arc<App>>) -> Result<Json<Health>> {
    let context = app.context(Caller::Anonymous)?;
    let search = if context.embedder().is_ok() { Mode::Hybrid } else { Mode::Lexical };
    Ok(Json(Health {
        release: context.release.id.clone(),
        sample: context.release.manifest.sample,
        search,
    }))
}

async fn readiness(app: State<Arc<App>>) -> Result<Json<Health>> {
    if app.workers.is_full() {
        return Err(Error::Unavailable("The queue of searches is full.".into()));
    }
    health(app).await
}
