//! Things that one thread uses at a time, made when first needed and then kept.

use std::ops::{Deref, DerefMut};

use parking_lot::{Condvar, Mutex};

use crate::Result;

pub struct Pool<T> {
    shelf: Mutex<Shelf<T>>,
    returned: Condvar,
    make: Box<dyn Fn() -> Result<T> + Send + Sync>,
}

struct Shelf<T> {
    idle: Vec<T>,
    unmade: usize,
}

/// Goes back to its pool when dropped.
pub struct Lease<'a, T> {
    pool: &'a Pool<T>,
    item: Option<T>,
}

impl<T> Pool<T> {
    pub fn with_capacity(
        capacity: usize,
        make: impl Fn() -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let shelf = Mutex::new(Shelf { idle: Vec::new(), unmade: capacity });
        Self { shelf, returned: Condvar::new(), make: Box::new(make) }
    }

    /// The item used last, since it is likeliest to be in the processor's cache. Waits while all are out.
    pub fn lease(&self) -> Result<Lease<'_, T>> {
        let mut shelf = self.shelf.lock();
        self.returned.wait_while(&mut shelf, |shelf| shelf.idle.is_empty() && shelf.unmade == 0);
        if let Some(item) = shelf.idle.pop() {
            return Ok(Lease { pool: self, item: Some(item) });
        }
        shelf.unmade -= 1;
        drop(shelf);
        let item = (self.make)().inspect_err(|_| {
            self.shelf.lock().unmade += 1;
            self.returned.notify_one();
        })?;
        Ok(Lease { pool: self, item: Some(item) })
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
        self.pool.shelf.lock().idle.extend(self.item.take());
        self.pool.returned.notify_one();
    }
}
