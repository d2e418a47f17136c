//! What the tests share: homes in scratch folders, the real program run in them, and its server.

mod home;
mod mock;
mod server;
mod sources;

use std::path::PathBuf;

pub use home::{Home, Run};
pub use mock::serve_mock;
use serde_json::Value;
pub use server::{Client, Response, Server};
pub use sources::{Sources, zip_of};

/// One field of each of a reply's results.
pub fn each<'a>(reply: &'a Value, field: &str) -> Vec<&'a str> {
    let results = reply["results"].as_array().unwrap_or_else(|| panic!("no results in {reply}"));
    results.iter().map(|result| result[field].as_str().unwrap_or_default()).collect()
}

/// A reply's notes, as one text.
pub fn notes(reply: &Value) -> String {
    reply["notes"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect::<Vec<_>>()
        .join("\n")
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "{part:?} is not in:\n{}", text.as_ref());
}

/// The folder of the publishers' real files. A test that uses it is marked `#[ignore]`.
pub fn real_data() -> PathBuf {
    std::env::var_os("DUTYREF_TEST_DATA").expect("DUTYREF_TEST_DATA names a folder").into()
}

/// Settings for a property test that is quick, and the same on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
