//! Turns at the workers. A job here runs until the test lets it end, so no test depends on time.

use std::pin::Pin;
use std::sync::{Arc, mpsc};

use dutyref::app::workers::{Cost, Party, Requester, Workers};
use futures::FutureExt;
use parking_lot::Mutex;

use crate::support::assert_has;

type Outcome<'a> = Pin<Box<dyn Future<Output = dutyref::Result<()>> + 'a>>;

fn person(name: &str, route: &str) -> Requester {
    Requester { party: Party::Person(name.into()), route: route.into(), is_upload: false }
}

fn anonymous(address: &str, route: &str) -> Requester {
    Requester { party: Party::Anonymous(address.parse().ok()), ..person("", route) }
}

/// Hands in a job now. The outcome is to be awaited later.
fn submit<'a>(
    workers: &'a Workers,
    (requester, cost): (&Requester, Cost),
    work: impl FnOnce() + Send + 'static,
) -> Outcome<'a> {
    let requester = requester.clone();
    let work = move || {
        work();
        Ok(())
    };
    let mut outcome: Outcome = Box::pin(async move { workers.run(&requester, cost, work).await });
    match (&mut outcome).now_or_never() {
        Some(early) => Box::pin(std::future::ready(early)),
        None => outcome,
    }
}

/// A job that runs until the sender is dropped.
fn hold<'a>(workers: &'a Workers, by: (&Requester, Cost)) -> (mpsc::Sender<()>, Outcome<'a>) {
    let (release, held) = mpsc::channel();
    (release, submit(workers, by, move || _ = held.recv()))
}

#[tokio::test]
async fn forty_slow_requests_hold_up_neither_another_caller_nor_another_route() {
    for (cost, is_upload) in
        [(Cost::Computing, false), (Cost::Waiting, false), (Cost::Waiting, true)]
    {
        let workers = Workers::new(2, 512, 0);
        let busy = Requester { is_upload, ..person("busy", "/slow") };
        let _held: Vec<_> = (0..40).map(|_| hold(&workers, (&busy, cost))).collect();
        let other = Requester { is_upload, ..person("other", "/slow") };
        for requester in [other, person("busy", "/quick")] {
            submit(&workers, (&requester, cost), || ()).await.unwrap();
        }
    }
}

#[tokio::test]
async fn logins_hold_up_no_page_at_their_address_and_no_login_from_another() {
    let (workers, guesser) = (Workers::new(2, 512, 0), anonymous("192.0.2.1", "/login"));
    let _held: Vec<_> = (0..64).map(|_| hold(&workers, (&guesser, Cost::Hashing))).collect();
    submit(&workers, (&guesser, Cost::Waiting), || ()).await.unwrap();
    submit(&workers, (&anonymous("192.0.2.2", "/login"), Cost::Hashing), || ()).await.unwrap();
}

#[tokio::test]
async fn parties_take_turns_once_every_thread_is_in_use() {
    let (workers, order) = (Workers::new(1, 512, 0), Arc::new(Mutex::new(String::new())));
    let mut held: Vec<_> =
        ["x", "y"].map(|name| hold(&workers, (&person(name, ""), Cost::Hashing))).into();
    let queued = ["a", "a", "a", "b", "b", "c"].map(|name| {
        let order = order.clone();
        submit(&workers, (&person(name, ""), Cost::Hashing), move || order.lock().push_str(name))
    });
    held.pop();
    for outcome in queued {
        outcome.await.unwrap();
    }
    assert_eq!(*order.lock(), "abcaba");
}

#[tokio::test]
async fn past_capacity_the_longest_queue_is_refused_and_look_ups_still_run() {
    let (workers, busy, other) = (Workers::new(1, 3, 0), person("busy", ""), person("other", ""));
    let held = [&busy, &other].map(|requester| hold(&workers, (requester, Cost::Computing)));
    let [first, second, third, modest] = [&busy, &busy, &busy, &other]
        .map(|requester| submit(&workers, (requester, Cost::Computing), || ()));
    assert!(workers.is_full());
    assert_has(third.await.unwrap_err().to_string(), "at capacity");
    submit(&workers, (&busy, Cost::Instant), || ()).await.unwrap();
    drop(held);
    for outcome in [first, second, modest] {
        outcome.await.unwrap();
    }
}

#[tokio::test]
async fn queued_work_is_dropped_as_soon_as_its_caller_hangs_up() {
    let (workers, requester) = (Workers::new(1, 2, 0), person("one", ""));
    let _held = hold(&workers, (&requester, Cost::Computing));
    let (begun, was_begun) = mpsc::channel();
    drop(submit(&workers, (&requester, Cost::Computing), move || begun.send(()).unwrap()));
    assert_eq!(was_begun.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}

#[tokio::test]
async fn work_that_panics_gives_its_thread_back() {
    let (workers, requester) = (Workers::new(1, 0, 0), person("one", ""));
    let panicked = submit(&workers, (&requester, Cost::Computing), || panic!("on purpose"));
    assert_has(panicked.await.unwrap_err().to_string(), "panicked");
    submit(&workers, (&requester, Cost::Computing), || ()).await.unwrap();
}

#[tokio::test]
async fn the_rate_limit_holds_for_each_party_but_not_for_look_ups_or_local_scripts() {
    let workers = Workers::new(1, 512, 1);
    for (requester, cost, is_limited) in [
        (person("one", ""), Cost::Computing, true),
        (person("one", ""), Cost::Instant, false),
        (anonymous("192.0.2.1", ""), Cost::Waiting, true),
        (anonymous("127.0.0.1", ""), Cost::Computing, false),
    ] {
        let sent: Vec<_> = (0..100).map(|_| submit(&workers, (&requester, cost), || ())).collect();
        let outcomes = futures::future::join_all(sent).await;
        assert!(outcomes[..10].iter().all(Result::is_ok));
        let is_refusal = |outcome: &_| matches!(outcome, Err(dutyref::Error::TooManyRequests(_)));
        assert_eq!(outcomes.iter().any(is_refusal), is_limited, "{requester:?}");
    }
}
