//! Accepting connections, and closing those whose clients keep the server waiting.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{ConnectInfo, Request};
use axum::response::Response;
use axum::serve::Listener;
use futures::{StreamExt, TryFutureExt};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::{AbortHandle, Id, JoinSet};

use super::watch::{Phase, Watch, Watched};
use crate::Result;
use crate::app::config::ServerSettings;

/// Beside those of the searches that may queue.
const MAX_CONNECTIONS: usize = 1536;
/// For databases, indexes and child processes.
const OTHER_FILES: usize = 256;
const MAX_HEADER_BYTES: usize = 64 << 10;
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// Returns once `stop` has come and the requests under way have ended.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    settings: &ServerSettings,
    stop: impl Future<Output = ()> + Clone + Send + 'static,
) -> Result<()> {
    let capacity = capacity(MAX_CONNECTIONS.saturating_add(settings.max_queued))?;
    let (mut tasks, mut open) = (JoinSet::new(), HashMap::<Id, (Arc<Watch>, AbortHandle)>::new());
    let (mut checks, mut stopped) = (tokio::time::interval(CHECK_INTERVAL), pin!(stop.clone()));
    loop {
        tokio::select! {
            (socket, peer) = Listener::accept(&mut listener) => {
                if open.len() < capacity || close_longest_waiting(&mut open) {
                    let watch = Arc::new(Watch::new());
                    let socket = Watched { socket, watch: watch.clone() };
                    let task = tasks.spawn(converse(socket, peer, router.clone(), stop.clone()));
                    open.insert(task.id(), (watch, task));
                }
            }
            Some(ended) = tasks.join_next_with_id() => {
                open.remove(&ended.map_or_else(|fault| fault.id(), |(id, ())| id));
            }
            _ = checks.tick() => {
                let overdue = open.values().filter(|(watch, _)| watch.is_overdue(settings.stall_limit()));
                overdue.for_each(|(_, task)| task.abort());
            }
            () = &mut stopped => break,
        }
    }
    drop(listener);
    while tasks.join_next().await.is_some() {}
    Ok(())
}

/// As many of the wanted connections as the system lets the process open.
fn capacity(wanted: usize) -> Result<usize> {
    let files = rlimit::increase_nofile_limit(wanted.saturating_add(OTHER_FILES) as u64)? as usize;
    Ok(wanted.min(files.saturating_sub(OTHER_FILES).max(files / 2)))
}

/// Makes room for a newcomer. A limit for each address would shut out all who share one with a flood.
fn close_longest_waiting(open: &mut HashMap<Id, (Arc<Watch>, AbortHandle)>) -> bool {
    let waiting = open.iter().filter_map(|(id, (watch, _))| Some((watch.waiting_since()?, *id)));
    let longest = waiting.min_by_key(|(since, _)| *since).and_then(|(_, id)| open.remove(&id));
    longest.map(|(_, task)| task.abort()).is_some()
}

async fn converse(socket: Watched, peer: SocketAddr, router: Router, stop: impl Future) {
    socket.socket.set_nodelay(true).ok();
    let (watch, router) = (socket.watch.clone(), TowerToHyperService::new(router));
    let answer = service_fn(move |mut request: Request<Incoming>| {
        let answering = Answering::begin(watch.clone());
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(watch.clone());
        router.call(request).map_ok(|response| answering.end_with(response))
    });
    let connection = http1::Builder::new()
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(socket), answer);
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        _ = &mut connection => return,
        _ = stop => connection.as_mut().graceful_shutdown(),
    }
    connection.await.ok();
}

/// The connection is idle again once this is dropped.
struct Answering(Arc<Watch>);

impl Answering {
    fn begin(watch: Arc<Watch>) -> Self {
        watch.enter(Phase::Answering);
        Self(watch)
    }

    /// A streamed reply is still being answered until its stream ends.
    fn end_with(self, response: Response) -> Response {
        if response.body().size_hint().exact().is_some() {
            return response;
        }
        let keep = move |_: &_| {
            let _answering = &self;
        };
        response.map(|body| Body::from_stream(body.into_data_stream().inspect(keep)))
    }
}

impl Drop for Answering {
    fn drop(&mut self) {
        self.0.enter(Phase::Idle);
    }
}
