//! Things that one thread uses at a time, made when first needed and then kept.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use parking_lot::{Condvar, Mutex};

use crate::Result;

pub struct Pool<T> {
    capacity: usize,
    shelf: Mutex<Shelf<T>>,
    returned: Condvar,
    make: Box<dyn Fn(usize) -> Result<T> + Send + Sync>,
}

struct Shelf<T> {
    /// By number. `None` is one that could not be made, and is tried again.
    idle: BTreeMap<usize, Option<T>>,
    numbered: usize,
    /// How many threads have asked for an item, and how many have got one.
    asked: u64,
    served: u64,
}

/// Goes back to its pool when dropped.
pub struct Lease<'a, T> {
    pool: &'a Pool<T>,
    number: usize,
    item: Option<T>,
}

impl<T> Pool<T> {
    /// `make` is told the item's number, from 0.
    pub fn with_capacity(
        capacity: usize,
        make: impl Fn(usize) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let shelf = Mutex::new(Shelf { idle: BTreeMap::new(), numbered: 0, asked: 0, served: 0 });
        Self { capacity, shelf, returned: Condvar::new(), make: Box::new(make) }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The idle item with the lowest number, so that a light load keeps to one. While all are out,
    /// threads wait in order, so one that leases in a loop starves no other.
    pub fn lease(&self) -> Result<Lease<'_, T>> {
        let mut shelf = self.shelf.lock();
        let turn = shelf.asked;
        shelf.asked += 1;
        self.returned.wait_while(&mut shelf, |shelf| {
            shelf.served != turn || (shelf.idle.is_empty() && shelf.numbered == self.capacity)
        });
        shelf.served += 1;
        let (number, item) = shelf.idle.pop_first().unwrap_or_else(|| {
            shelf.numbered += 1;
            (shelf.numbered - 1, None)
        });
        drop(shelf);
        self.returned.notify_all();
        let mut lease = Lease { pool: self, number, item };
        if lease.item.is_none() {
            lease.item = Some((self.make)(number)?);
        }
        Ok(lease)
    }
}

impl<T> Deref for Lease<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item.as_ref().expect("held until dropped")
    }
}

impl<T> DerefMut for Lease<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.item.as_mut().expect("held until dropped")
    }
}

impl<T> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        self.pool.shelf.lock().idle.insert(self.number, self.item.take());
        self.pool.returned.notify_all();
    }
}
