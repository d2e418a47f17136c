//! The server and the commands, as interfaces to the registry.

use std::io::{Read, Write};
use std::net::TcpStream;

use dutyref::tools::REGISTRY;
use reqwest::Method;
use serde_json::json;

use crate::support::{Home, Response, Run, assert_has};

const SEARCH: &str = "/v1/tools/search_references";

#[test]
fn a_command_prints_the_http_body_or_a_layout_that_names_the_layer() {
    let home = Home::shared();
    let body = home.serve().post(SEARCH, json!({"query": "weld steel", "limit": 2})).text;
    assert_eq!(home.ok(&["search", "weld", "steel", "--limit", "2", "--json"]).trim_end(), body);
    assert_eq!(
        Run::of(&mut home.command(&["search", "-", "--limit", "2", "--json"]), "weld steel")
            .stdout
            .trim_end(),
        body
    );
    assert_has(home.ok(&["search", "weld steel"]), "[reference_passage]");
}

#[test]
fn a_command_refuses_a_file_or_piped_text_past_its_limit() {
    let home = Home::sample();
    let file = home.write("big.txt", vec![b'a'; (20 << 20) + 1]);
    assert_has(home.fails(&["library", "add-reference", &file]), "big.txt is over 20 MB");
    let piped = Run::of(&mut home.command(&["search", "-"]), &" ".repeat(5 << 20));
    assert_has(piped.stderr, "standard input is over 4 MB");
}

#[test]
fn every_tool_is_in_the_openapi_document_with_a_flat_schema() {
    let document = Home::shared().serve().get("/openapi.json").json;
    for tool in REGISTRY.iter() {
        assert_eq!(
            document["paths"][format!("/v1/tools/{}", tool.name)]["post"]["operationId"],
            tool.name
        );
        assert!(
            tool.input_schema["properties"]
                .as_object()
                .unwrap()
                .values()
                .all(|property| property["type"].is_string()),
            "{}",
            tool.name
        );
    }
    for reference in document.to_string().split("\"$ref\":\"#").skip(1) {
        assert!(document.pointer(reference.split('"').next().unwrap()).is_some(), "{reference}");
    }
}

#[test]
fn types_of_one_name_keep_their_own_schemas() {
    let schemas =
        Home::shared().serve().get("/openapi.json").json["components"]["schemas"].to_string();
    assert_has(&schemas, r#"["active","obsolete"]"#);
    assert_has(&schemas, r#"["in_review","approved","rejected","retired"]"#);
}

#[test]
fn an_integer_may_come_as_text_or_a_float_or_null() {
    let server = Home::shared().serve();
    for (limit, count) in [(json!("5"), 5), (json!(5.0), 5), (json!(null), 10)] {
        assert_eq!(
            server.tool("search_references", json!({"query": "repair", "limit": limit}))["results"]
                .as_array()
                .unwrap()
                .len(),
            count
        );
    }
}

#[test]
fn a_bad_argument_is_a_problem_that_says_how_to_mend_it() {
    let server = Home::shared().serve();
    for (arguments, detail) in [
        (json!({"query": "weld", "limit": 0}), "from 1 to 100"),
        (json!({"query": "weld", "limit": 1e18}), "from 1 to 100"),
        (json!({"query": "weld", "source_version": "1"}), "It takes: query, limit"),
        (json!({"query": "weld", "mode": "fuzzy"}), "one of lexical, dense, hybrid"),
        (json!({"query": " "}), "`query` is required"),
        (json!({"query": "x".repeat(20_001)}), "at most 20000 characters"),
        (json!(["weld"]), "a JSON object"),
    ] {
        let response = server.post(SEARCH, arguments);
        assert_eq!(
            (response.status, response.headers["content-type"].to_str().unwrap()),
            (400, "application/problem+json")
        );
        assert_has(response.json["detail"].as_str().unwrap(), detail);
    }
    assert_eq!(
        Response::of(server.request(Method::POST, SEARCH).body("[".repeat(100_000))).status,
        400
    );
    assert_eq!(
        Response::of(server.request(Method::POST, SEARCH).body(" ".repeat((2 << 20) + 1))).status,
        413
    );
    assert_has(server.post("/v1/tools/search", json!({})).text, "search_references");
    assert_eq!(server.get(SEARCH).json["status"], 405);
}

#[test]
fn a_mistyped_address_gives_a_browser_a_page() {
    let server = Home::shared().serve();
    let page = Response::of(server.request(Method::GET, "/nowhere").header("accept", "text/html"));
    assert_eq!((page.status, page.text.contains("<h1")), (404, true));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Home::shared().serve();
    let status = |header: &str, value: &str| {
        Response::of(server.request(Method::GET, "/health").header(header, value)).status
    };
    assert!(server.url.starts_with("http://127.0.0.1:"));
    assert_eq!([status("host", "localhost:1"), status("origin", &server.url)], [200; 2]);
    assert_eq!(
        [
            status("host", "rebound.example"),
            status("origin", "https://other.example"),
            status("origin", "null"),
            status("origin", "http://127.0.0.1:1")
        ],
        [403; 4]
    );
}

#[test]
fn a_public_url_is_an_accepted_host_and_closes_the_references() {
    let (home, settings) = (Home::sample(), "[server]\npublic_url = 'https://dutyref.example'\n");
    let status = |settings: &str| {
        let server = home.configure(settings).serve();
        Response::of(
            server
                .request(Method::POST, SEARCH)
                .header("host", "dutyref.example")
                .json(&json!({"query": "weld"})),
        )
        .status
    };
    assert_eq!(
        (status(settings), status(&format!("{settings}open_references = true"))),
        (401, 200)
    );
}

#[test]
fn logs_and_metrics_name_routes_and_never_text() {
    let home = Home::sample();
    let server = home.configure("[server]\nlog_requests = true").serve();
    server.tool("search_references", json!({"query": "weld xylophones"}));
    server.get("/xylophones");
    let seen = server.get("/metrics").text + &server.log();
    assert_has(
        &seen,
        r#"dutyref_request_duration_seconds_count{route="/v1/tools/search_references",status="200"} 1"#,
    );
    assert_has(&seen, r#""route":"/v1/tools/search_references","status":200"#);
    assert!(!seen.contains("xylophones"));
    assert_eq!(server.get("/ready").status, 200);
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_request_under_way_end() {
    let mut server = Home::shared().serve();
    let (mut stream, body) =
        (TcpStream::connect(&server.url["http://".len()..]).unwrap(), r#"{"query": "weld"}"#);
    write!(stream, "POST {SEARCH} HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    stream.read_exact(&mut [0; 12]).unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", server.process.id())])
        .status()
        .unwrap();
    stream.write_all(body.as_bytes()).unwrap();
    assert_has(std::io::read_to_string(stream).unwrap(), "200 OK");
    assert!(server.process.wait().unwrap().success());
}
