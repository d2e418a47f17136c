//! The tools as agents meet them: the vendors' formats, MCP, and the analysts' SQL.

mod compact;
mod exploring;
mod formats;
mod mcp;

use serde_json::{Value, json};

use crate::support::Client;

/// A token for a new case that holds this text.
pub fn case_token(counselor: &Client, text: &str) -> String {
    let case = counselor.post("/v1/cases", json!({"label": "A case"})).json;
    let path = format!("/v1/cases/{}", case["id"].as_str().unwrap());
    counselor.post(
        &format!("{path}/documents"),
        json!({"name": "Notes", "text": text, "basis": "self_reported"}),
    );
    counselor.post(&format!("{path}/tokens"), json!({})).json["token"].as_str().unwrap().into()
}

/// One field of each item of a list.
pub fn column<'a>(items: &'a Value, field: &str) -> Vec<&'a Value> {
    items
        .as_array()
        .unwrap_or_else(|| panic!("{items} is no list"))
        .iter()
        .map(|item| &item[field])
        .collect()
}
