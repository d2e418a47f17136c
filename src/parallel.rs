//! Spreading one request's work over the cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Result;

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, std::num::NonZero::get));
    *CORES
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
    let take_items = || -> Result<Vec<(usize, U)>> {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done =
            places.map_while(|place| Some(work(items.get(place)?).map(|done| (place, done))));
        done.collect::<Result<_>>().inspect_err(|_| next.store(items.len(), Ordering::Relaxed))
    };
    let mut done = std::thread::scope(|scope| -> Result<_> {
        let others: Vec<_> = (1..width.min(items.len())).map(|_| scope.spawn(take_items)).collect();
        let mut done = take_items()?;
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(done)
    })?;
    done.sort_unstable_by_key(|(place, _)| *place);
    Ok(done.into_iter().map(|(_, done)| done).collect())
}
