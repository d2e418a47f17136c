//! Lets Back return to results, which no browser may store: for a while, a random address repeats the search.

use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::input::Input;
use super::recent::{Key, Recent};
use super::visit::Visit;
use crate::records::new_id;

const LIFETIME: Duration = Duration::from_mins(30);
const MAX_BYTES: isize = 4 << 20;

static SEARCHES: LazyLock<Mutex<Recent<Input>>> =
    LazyLock::new(|| Mutex::new(Recent::new(LIFETIME, MAX_BYTES)));

/// The address of the search that is being answered.
pub fn remember(visit: &Visit) -> String {
    if !visit.is_form {
        return visit.path.clone();
    }
    let (id, fields) = (new_id() + &new_id(), visit.input.without_files());
    let bytes =
        fields.sent().iter().map(|field| size_of_val(field) + field.0.len() + field.1.len()).sum();
    SEARCHES.lock().insert(key(visit, &id), fields, bytes);
    format!("/search/{id}")
}

/// The visit as it was when that address was given, if it is from the same login.
pub fn recall(visit: &Visit) -> Option<Visit> {
    let input = SEARCHES.lock().get(&key(visit, visit.input.text("search")))?.clone();
    Some(Visit { input, ..visit.clone() })
}

fn key(visit: &Visit, id: &str) -> Key {
    let session = visit.session.as_ref().map_or("", |session| &session.secret);
    Sha256::digest(format!("{session} {id}")).into()
}
