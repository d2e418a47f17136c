//! MCP on the wire. `tests/vendors` drives it with the official clients.

use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use super::{case_token, column};
use crate::support::{Client, Home, Response, Run, assert_has};

fn message(id: u8, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

fn initialize() -> Value {
    let client = json!({"name": "test", "version": "1"});
    message(
        0,
        "initialize",
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
    )
}

fn paramedics() -> Value {
    json!({"name": "get_occupation", "arguments": {"occupation": "Paramedics"}})
}

fn post(client: &Client, message: &Value) -> RequestBuilder {
    client
        .request(Method::POST, "/mcp")
        .header("Accept", "application/json, text/event-stream")
        .json(message)
}

fn send(client: &Client, method: &str, params: Value) -> Value {
    Response::of(post(client, &message(1, method, params))).json
}

#[test]
fn stdio_carries_nothing_but_the_protocol() {
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let sent = [
        initialize(),
        ready,
        message(1, "tools/list", json!({})),
        message(2, "tools/call", paramedics()),
    ];
    let run = Run::of(
        &mut Home::empty().command(&["mcp"]),
        &sent.map(|line| format!("{line}\n")).concat(),
    );
    let mut replies: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    assert_eq!((run.code, replies.len()), (Some(0), 3), "{}", run.stderr);
    assert_eq!(replies[0]["result"]["serverInfo"]["name"], "dutyref");
    assert_eq!(replies[1]["result"]["tools"], Home::shared().json(&["tools"]));
    assert_eq!(replies[2]["result"]["structuredContent"]["outcome"], "matched");
}

#[test]
fn a_call_returns_the_whole_reply_and_its_compact_view() {
    let server = Home::shared().serve();
    assert_eq!(
        Response::of(post(&server, &initialize())).json["result"]["protocolVersion"],
        "2025-06-18"
    );
    let result = &send(&server, "tools/call", paramedics())["result"];
    assert_eq!(
        result["structuredContent"],
        server.tool("get_occupation", paramedics()["arguments"].take())
    );
    assert_has(result["content"][0]["text"].as_str().unwrap(), "\"layer\":\"reference_passage\"");

    let bad = &send(&server, "tools/call", json!({"name": "get_occupation"}))["result"];
    assert_eq!(bad["isError"], true);
    assert_has(bad["content"].to_string(), "`occupation` is required");
    assert_eq!(send(&server, "tools/call", json!({"name": "nothing"}))["error"]["code"], -32602);
}

#[test]
fn the_2026_revision_needs_no_handshake() {
    let (server, mut params) = (Home::shared().serve(), paramedics());
    params["_meta"] = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let request = post(&server, &message(1, "tools/call", params))
        .header("MCP-Protocol-Version", "2026-07-28");
    let response = Response::of(
        request.header("Mcp-Method", "tools/call").header("Mcp-Name", "get_occupation"),
    );
    assert_eq!(response.json["result"]["resultType"], "complete", "{}", response.text);
}

#[test]
fn a_configured_host_is_served_with_a_token_and_another_sites_page_never() {
    let home = Home::sample();
    let server = home.configure("server.public_url = 'https://dutyref.example.org'").serve();
    let user = server.with_token(&home.token_for("counselor"));
    let status = |client, header, value| {
        Response::of(post(client, &initialize()).header(header, value)).status
    };
    assert_eq!(status(&user, "Host", "dutyref.example.org"), 200);
    assert_eq!(status(&user, "Origin", "https://elsewhere.example.org"), 403);
    assert_eq!(status(&server, "Host", "dutyref.example.org"), 401);
}

#[test]
fn case_tools_appear_only_with_a_case_token() {
    let home = Home::sample();
    let server = home.serve();
    let token = case_token(&server.with_token(&home.token_for("counselor")), "Drove a forklift.");
    let writers = |client: &Client| {
        let tools = &send(client, "tools/list", json!({}))["result"]["tools"];
        let hints = column(tools, "name").into_iter().zip(column(tools, "annotations"));
        hints
            .filter(|(_, hints)| hints["readOnlyHint"] != true)
            .map(|(name, _)| name.clone())
            .collect::<Value>()
    };
    assert_eq!(
        [writers(&server), writers(&server.with_token(&token))],
        [json!([]), json!(["propose_evidence"])]
    );
    assert_eq!(send(&server, "tools/call", json!({"name": "get_case"}))["result"]["isError"], true);

    let sent =
        format!("{}\n{}\n", initialize(), message(1, "tools/call", json!({"name": "get_case"})));
    assert_has(
        Run::of(home.command(&["mcp"]).env("DUTYREF_TOKEN", token), &sent).stdout,
        "Drove a forklift.",
    );
}
