//! How long work tells whoever is waiting what it is doing.

pub trait Progress: Sync {
    /// A step of `total` units begins, and the one before it is over. A total of 0 is unknown.
    fn begin(&self, step: &str, total: u64);
    fn advance(&self, units: u64);
}

pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: u64) {}
    fn advance(&self, _: u64) {}
}
