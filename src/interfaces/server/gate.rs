//! What every request passes on its way in and out.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;

use super::bodies::Bodies;
use super::guard::Guard;
use super::metrics::Metrics;
use super::replies::Replies;
use crate::app::config::ServerSettings;
use crate::interfaces::http::arrival::Arrival;
use crate::interfaces::http::problem;
use crate::interfaces::http::upload::is_multipart;

/// Until a reply's first byte.
const REQUEST_LIMIT: Duration = Duration::from_secs(120);
/// Reading a scan takes seconds a page.
const UPLOAD_LIMIT: Duration = Duration::from_mins(15);
/// Without it, a client that tries again at once would keep a core busy with being refused.
const REFUSAL_PAUSE: Duration = Duration::from_millis(250);

pub struct Gate {
    settings: ServerSettings,
    guard: Guard,
    bodies: Arc<Bodies>,
    replies: Arc<Replies>,
    metrics: Arc<Metrics>,
}

pub async fn pass(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let arrival = Arc::new(gate.arrival(&request));
    let mut response = match gate.guard.check(request.headers()) {
        Err(refusal) => refusal.into_response(),
        Ok(()) => gate.answer(&arrival, request, next).await,
    };
    if response.status() == StatusCode::TOO_MANY_REQUESTS {
        tokio::time::sleep(REFUSAL_PAUSE).await;
    }
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    // The route's pattern, never the path itself, which a user may have typed.
    let (route, status, took) = (&*arrival.route, response.status().as_u16(), started.elapsed());
    gate.metrics.record(route, status, took);
    if gate.settings.log_requests {
        tracing::info!(route, status, microseconds = took.as_micros() as u64, "request");
    }
    response
}

impl Gate {
    pub fn new(settings: &ServerSettings, metrics: Arc<Metrics>) -> Self {
        Self {
            settings: settings.clone(),
            guard: Guard::new(settings),
            bodies: Arc::new(Bodies::new(settings.stall_limit())),
            replies: Arc::default(),
            metrics,
        }
    }

    fn arrival(&self, request: &Request) -> Arrival {
        let route = request.extensions().get::<MatchedPath>();
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        Arrival {
            route: route.map_or("unknown", MatchedPath::as_str).into(),
            address: peer.and_then(|peer| self.settings.client_address(peer.ip())),
            is_multipart: is_multipart(request),
            account: OnceLock::new(),
        }
    }

    async fn answer(&self, arrival: &Arc<Arrival>, mut request: Request, next: Next) -> Response {
        let only_reads = request.method() == Method::GET;
        request.extensions_mut().insert(arrival.clone());
        let (request, intake) = self.bodies.meter(request, arrival);
        let mut answer = pin!(next.run(request));
        let response = match timeout(REQUEST_LIMIT, &mut answer).await {
            Ok(response) => response,
            Err(_) if arrival.is_upload() => timeout(UPLOAD_LIMIT - REQUEST_LIMIT, answer)
                .await
                .unwrap_or_else(|_| too_long(UPLOAD_LIMIT)),
            Err(_) => too_long(REQUEST_LIMIT),
        };
        if intake.is_some_and(|intake| intake.has_stalled()) {
            let cause = "The request's body stopped arriving, or came at less than 1 KiB a second.";
            return problem::respond(StatusCode::REQUEST_TIMEOUT, cause);
        }
        // The reply to a change is never withheld, since the change has been made.
        if only_reads { self.replies.meter(response, arrival).await } else { response }
    }
}

fn too_long(limit: Duration) -> Response {
    let cause = format!("The request took over {} seconds.", limit.as_secs());
    problem::respond(StatusCode::REQUEST_TIMEOUT, cause)
}
