//! How often each party asks for a worker.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Party;
use crate::base::text;
use crate::{Error, Result};

/// A party may send this much of its rate at once.
const BURST: Duration = Duration::from_secs(10);

pub(super) struct Rates {
    max_per_second: u32,
    /// When each party's requests so far would have been due, had they come at the limit.
    due: HashMap<Party, Instant>,
}

impl Rates {
    pub fn new(max_per_second: u32) -> Self {
        Self { max_per_second, due: HashMap::new() }
    }

    pub fn admit(&mut self, party: &Party) -> Result<()> {
        // On loopback they are the operator's scripts. Behind a proxy, one of them would use up the rate of all.
        let is_exempt = matches!(party, Party::Anonymous(address) if address.is_none_or(|address| address.is_loopback()));
        if self.max_per_second == 0 || is_exempt {
            return Ok(());
        }
        let now = Instant::now();
        if self.due.len() == self.due.capacity() {
            self.due.retain(|_, due| *due > now);
        }
        let due = self.due.entry(party.clone()).or_insert(now);
        let next = now.max(*due) + Duration::from_secs(1) / self.max_per_second;
        if next > now + BURST {
            let most = text::thousands(self.max_per_second as usize);
            return Err(Error::TooManyRequests(format!(
                "One caller may make {most} requests a second. Slow down, and try again."
            )));
        }
        *due = next;
        Ok(())
    }
}
