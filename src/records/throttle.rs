//! Limits on failed logins, for each account and each address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::AccountSettings;
use super::secret::{self, Hash};
use crate::{Error, Result};

/// A whole office may share one address.
const ACCOUNTS_PER_ADDRESS: u32 = 20;

pub struct Throttle {
    failures: Mutex<HashMap<Key, Failures>>,
    max_failures: u32,
    window: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Account(Hash),
    Address(IpAddr),
}

struct Failures {
    count: u32,
    since: Instant,
}

/// Counted as a failure until it is forgiven, so that guesses sent at once can't pass the limit.
pub struct Attempt(Vec<Key>);

impl Throttle {
    pub fn new(settings: &AccountSettings) -> Self {
        Self {
            failures: Mutex::default(),
            max_failures: settings.max_failed_logins.get().into(),
            window: Duration::from_mins(settings.lockout_minutes.get().into()),
        }
    }

    pub fn admit(&self, account: &str, address: Option<IpAddr>) -> Result<Attempt> {
        let keys = [Some(Key::Account(secret::hash(account))), address.map(Key::Address)];
        let keys: Vec<Key> = keys.into_iter().flatten().collect();
        let mut failures = self.failures.lock();
        failures.retain(|_, failures| failures.since.elapsed() < self.window);
        for key in &keys {
            if let Some(past) = failures.get(key).filter(|past| past.count >= self.limit(key)) {
                let minutes = self.window.saturating_sub(past.since.elapsed()).as_secs() / 60 + 1;
                return Err(Error::TooManyRequests(format!(
                    "Too many failed logins. Try again in {minutes} min, or ask an admin to reset the password."
                )));
            }
        }
        for key in &keys {
            failures.entry(*key).or_insert(Failures { count: 0, since: Instant::now() }).count += 1;
        }
        Ok(Attempt(keys))
    }

    /// Clears the account's failures. The address keeps its earlier ones, which may have been at other accounts.
    pub fn forgive(&self, attempt: &Attempt) {
        let mut failures = self.failures.lock();
        for key in &attempt.0 {
            match (key, failures.get_mut(key)) {
                (Key::Address(_), Some(past)) if past.count > 1 => past.count -= 1,
                _ => drop(failures.remove(key)),
            }
        }
    }

    fn limit(&self, key: &Key) -> u32 {
        match key {
            Key::Account(_) => self.max_failures,
            Key::Address(_) => self.max_failures * ACCOUNTS_PER_ADDRESS,
        }
    }
}
