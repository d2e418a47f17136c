//! Whether a party has the server to itself.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Party;

/// A party counts as present for this long after its request.
const PRESENCE: Duration = Duration::from_secs(1);

/// The two parties that asked for a worker last, the later one first.
#[derive(Default)]
pub(super) struct Company(Mutex<[Option<(Party, Instant)>; 2]>);

impl Company {
    pub fn note(&self, party: &Party) {
        let mut latest = self.0.lock();
        let before = latest[0].replace((party.clone(), Instant::now()));
        if before.as_ref().is_some_and(|(other, _)| other != party) {
            latest[1] = before;
        }
    }

    pub fn has_others_than(&self, party: &Party) -> bool {
        let latest = self.0.lock();
        latest.iter().flatten().any(|(other, seen)| other != party && seen.elapsed() < PRESENCE)
    }
}
