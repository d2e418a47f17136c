//! Limits on what the bodies of requests may cost.

use reqwest::Method;
use serde_json::json;

use crate::support::{Home, Response, assert_has};

#[test]
fn a_body_of_too_many_values_or_fields_is_refused() {
    let server = Home::shared().serve();
    for path in ["/v1/tools/ask", "/v1/tool-calls", "/mcp"] {
        assert_has(server.post(path, json!(vec![0; 2_001])).text, "more than 2,000 JSON values");
    }
    let form = server.request(Method::POST, "/login").body("a&".repeat(20_001));
    assert_eq!(Response::of(form).status, 413);
    server.tool("search_references", json!({"query": "\",".repeat(5_000), "mode": "lexical"}));
}
