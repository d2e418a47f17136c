//! Spreading one request's work over the cores.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::Result;

/// How often a thread that has stood aside asks whether it may go on.
const PAUSE: Duration = Duration::from_millis(50);

type Condition = Arc<dyn Fn() -> bool + Send + Sync>;

thread_local! {
    static SPARES_A_CORE: RefCell<Option<Condition>> = const { RefCell::new(None) };
}

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, std::num::NonZero::get));
    *CORES
}

/// Runs `work`, in which every `map` uses one thread fewer while the condition holds.
pub fn sparing_a_core<T>(condition: Condition, work: impl FnOnce() -> T) -> T {
    SPARES_A_CORE.set(Some(condition));
    let done = work();
    SPARES_A_CORE.take();
    done
}

/// Maps the items in order, on this thread and on others that it starts, up to `width` in all.
///
/// In a shared thread pool, a request of five items would wait for all 10,000 of the one before it.
pub fn map<T: Sync, U: Send>(
    items: &[T],
    width: usize,
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let take_items = |stands_aside: Option<Condition>| -> Result<Vec<(usize, U)>> {
        let places = std::iter::repeat_with(|| {
            while next.load(Ordering::Relaxed) < items.len()
                && stands_aside.as_ref().is_some_and(|holds| holds())
            {
                std::thread::park_timeout(PAUSE);
            }
            next.fetch_add(1, Ordering::Relaxed)
        });
        let done =
            places.map_while(|place| Some(work(items.get(place)?).map(|done| (place, done))));
        done.collect::<Result<_>>().inspect_err(|_| next.store(items.len(), Ordering::Relaxed))
    };
    let mut done = std::thread::scope(|scope| -> Result<_> {
        let mut condition = SPARES_A_CORE.with_borrow(Clone::clone);
        let conditions = (1..width.min(items.len())).map(|_| condition.take());
        let others: Vec<_> = conditions.map(|each| scope.spawn(|| take_items(each))).collect();
        let mut done = take_items(None)?;
        for other in others {
            other.thread().unpark();
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(done)
    })?;
    done.sort_unstable_by_key(|(place, _)| *place);
    Ok(done.into_iter().map(|(_, done)| done).collect())
}
