//! Limits on what the bodies of requests may cost.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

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

#[test]
fn a_fifth_large_upload_waits_for_room_and_a_look_up_does_not() {
    let server = Home::shared().serve();
    let announce = || {
        let mut stream = TcpStream::connect(&server.url["http://".len()..]).unwrap();
        let head = "POST /login HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 22000000";
        write!(stream, "{head}\r\nContent-Type: multipart/form-data; boundary=b\r\n\r\n").unwrap();
        stream
    };
    let is_asked_for_its_body = |mut stream: &TcpStream, wait| {
        stream.set_read_timeout(wait).unwrap();
        stream.read_exact(&mut [0; 12]).is_ok()
    };
    let four = [(); 4].map(|()| announce());
    assert!(four.iter().all(|stream| is_asked_for_its_body(stream, None)));
    let fifth = announce();
    server.tool("lookup_crosswalk", json!({"military_code": "88M"}));
    assert!(!is_asked_for_its_body(&fifth, Some(Duration::from_millis(100))));
    drop(four);
    assert!(is_asked_for_its_body(&fifth, None));
}
