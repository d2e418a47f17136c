//! Looking up military codes, in both directions, and routing questions.

mod ask;
mod code_list;
mod outcomes;
mod properties;
mod reading;
mod real_data;

use serde_json::{Value, json};

use crate::support::Home;

/// `more` holds the other arguments.
fn look_up_in(home: &Home, code: &str, mut more: Value) -> Value {
    more["military_code"] = code.into();
    home.tool("lookup_crosswalk", more)
}

fn look_up_with(code: &str, more: Value) -> Value {
    look_up_in(Home::shared(), code, more)
}

fn look_up(code: &str) -> Value {
    look_up_with(code, json!({}))
}
