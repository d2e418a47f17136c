//! Values that are kept in memory for a while, within a bound on their size.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

pub type Key = [u8; 32];

/// What an entry takes beside its value's own bytes.
const ENTRY_BYTES: usize = 512;

pub struct Recent<T> {
    lifetime: Duration,
    /// Negative while too much is kept.
    room: isize,
    values: HashMap<Key, T>,
    /// The oldest first, each with its size.
    ages: VecDeque<(Key, Instant, usize)>,
}

impl<T> Recent<T> {
    pub fn new(lifetime: Duration, max_bytes: isize) -> Self {
        Self { lifetime, room: max_bytes, values: HashMap::new(), ages: VecDeque::new() }
    }

    pub fn insert(&mut self, key: Key, value: T, bytes: usize) {
        self.values.insert(key, value);
        self.ages.push_back((key, Instant::now(), bytes + ENTRY_BYTES));
        self.room = self.room.saturating_sub_unsigned(bytes + ENTRY_BYTES);
        self.forget_oldest();
    }

    pub fn get(&mut self, key: &Key) -> Option<&T> {
        self.forget_oldest();
        self.values.get(key)
    }

    fn forget_oldest(&mut self) {
        while let Some((key, _, bytes)) =
            self.ages.pop_front_if(|(_, since, _)| self.room < 0 || since.elapsed() > self.lifetime)
        {
            self.values.remove(&key);
            self.room = self.room.saturating_add_unsigned(bytes);
        }
    }
}
