//! What one connection is waiting for, and since when.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

/// Long, since a simple client that keeps its connection does not expect to find it closed.
const IDLE_LIMIT: Duration = Duration::from_mins(10);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Between requests.
    Idle,
    /// Waiting for a request's headers, all of which have to arrive within the stall limit.
    Headers,
    /// Waiting for more of a body, or for room for it. `bodies` keeps the time.
    Body,
    Answering,
}

pub struct Watch(Mutex<State>);

struct State {
    phase: Phase,
    since: Instant,
    /// Since when the client has taken none of a reply.
    unread_since: Option<Instant>,
}

/// A socket that tells its watch of what passes.
pub struct Watched {
    pub socket: TcpStream,
    pub watch: Arc<Watch>,
}

impl Watch {
    pub fn new() -> Self {
        Self(Mutex::new(State { phase: Phase::Headers, since: Instant::now(), unread_since: None }))
    }

    pub fn enter(&self, phase: Phase) {
        let mut state = self.0.lock();
        (state.phase, state.since) = (phase, Instant::now());
    }

    /// `None` while it is the client that waits for the server.
    pub fn waiting_since(&self) -> Option<Instant> {
        let state = self.0.lock();
        state.unread_since.or((state.phase != Phase::Answering).then_some(state.since))
    }

    pub fn is_overdue(&self, stall_limit: Duration) -> bool {
        let state = self.0.lock();
        match (state.unread_since, state.phase) {
            (Some(since), _) if since.elapsed() > stall_limit => true,
            (_, Phase::Headers) => state.since.elapsed() > stall_limit,
            (None, Phase::Idle) => state.since.elapsed() > IDLE_LIMIT,
            _ => false,
        }
    }

    fn note_read(&self) {
        let mut state = self.0.lock();
        if state.phase == Phase::Idle {
            (state.phase, state.since) = (Phase::Headers, Instant::now());
        }
    }

    fn note_write<T>(&self, outcome: Poll<T>) -> Poll<T> {
        let mut state = self.0.lock();
        state.unread_since =
            outcome.is_pending().then(|| state.unread_since.unwrap_or_else(Instant::now));
        outcome
    }
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let outcome = Pin::new(&mut self.socket).poll_read(task, buffer);
        if outcome.is_ready() {
            self.watch.note_read();
        }
        outcome
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(task, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let outcome = Pin::new(&mut self.socket).poll_write_vectored(task, slices);
        self.watch.note_write(outcome)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(task)
    }
}
