//! Clients that stall, trickle or never read, against the real server.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use reqwest::Method;
use serde_json::json;

use crate::support::{Home, Response, Server, assert_has};

const LOOK_UP: &str = "/v1/tools/lookup_crosswalk";
const HEALTH: &str = "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n";
const FILE_PART: &str = "--b\r\nContent-Disposition: form-data; name=file; filename=a.txt\r\n\r\n";

fn send(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.url["http://".len()..]).unwrap();
    // Only so that a failing test ends.
    stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// Announces a large upload, and sends none of its file.
fn begin_upload(server: &Server, path: &str, token: &str) -> TcpStream {
    let head = format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}");
    let kind = "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 22000000";
    send(server, &format!("{head}\r\n{kind}\r\n\r\n{FILE_PART}"))
}

/// All that comes until the server closes the connection.
fn rest(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(fault) = stream.read_to_end(&mut bytes) {
        assert_eq!(fault.kind(), ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into()
}

/// Reads one whole reply to `HEALTH`.
fn health(stream: &TcpStream) -> String {
    let mut reply = Vec::new();
    BufReader::new(stream).read_until(b'}', &mut reply).unwrap();
    String::from_utf8(reply).unwrap()
}

fn padded_look_up(padding: usize) -> reqwest::blocking::Body {
    let body = " ".repeat(padding) + r#"{"military_code": "88M"}"#;
    // Of no declared size, so it is sent in chunks.
    reqwest::blocking::Body::new(std::io::Cursor::new(body))
}

#[test]
fn stalled_uploads_hold_up_no_one_elses_body() {
    let home = Home::sample();
    let server = home.configure("server.stall_seconds = 3600").serve();
    let (stalling, other) = (home.token_for("counselor"), home.token_for("reviewer"));
    let mut stalled: Vec<_> = (0..20).map(|_| begin_upload(&server, "/login", "")).collect();
    for _ in 0..5 {
        let mut upload = begin_upload(&server, "/v1/library/references", &stalling);
        upload.set_write_timeout(Some(Duration::from_secs(1))).unwrap();
        upload.write_all(&vec![b'a'; 19 << 20]).ok();
        stalled.push(upload);
    }
    let look_up = |token: &str, padding| {
        let request = server.with_token(token).request(Method::POST, LOOK_UP);
        Response::of(request.body(padded_look_up(padding))).status
    };
    assert_eq!([look_up(&stalling, 0), look_up(&other, 1 << 20)], [200; 2]);
    let anonymous = server.request(Method::POST, LOOK_UP).body(padded_look_up(1 << 20));
    assert_eq!(Response::of(anonymous).status, 200);
}

#[test]
fn an_upload_without_a_sound_token_is_refused_unread() {
    let server = Home::shared().serve();
    assert_has(rest(begin_upload(&server, "/v1/library/references", "wrong")), "401");
}

#[test]
fn more_large_bodies_than_fit_at_once_are_all_read_in_turn() {
    let server = Home::shared().serve();
    let look_up = || server.request(Method::POST, LOOK_UP).body(padded_look_up(2_000_000));
    std::thread::scope(|scope| {
        for request in std::iter::repeat_with(look_up).take(30) {
            scope.spawn(|| assert_eq!(Response::of(request).status, 200));
        }
    });
}

#[test]
fn a_client_that_stalls_or_trickles_is_dropped_and_an_idle_one_is_not() {
    let home = Home::sample();
    let server = home.configure("server.stall_seconds = 2").serve();
    let [mut idle, mut second_request] = [(); 2].map(|()| send(&server, HEALTH));
    assert!([&idle, &second_request].iter().all(|stream| health(stream).contains("200 OK")));
    second_request.write_all(b"GET /hea").unwrap();
    let (silent, stalled_body) = (send(&server, ""), begin_upload(&server, "/login", ""));
    let mut trickling = vec![send(&server, "GET /health?"), begin_upload(&server, "/login", "")];
    for _ in 0..500 {
        trickling.retain_mut(|stream| stream.write_all(b"a").is_ok());
        std::thread::sleep(Duration::from_millis(if trickling.is_empty() { 0 } else { 100 }));
    }
    assert!(trickling.is_empty());
    assert_eq!([silent, second_request].map(rest), ["", ""]);
    assert_has(rest(stalled_body), "408 Request Timeout");
    idle.write_all(HEALTH.as_bytes()).unwrap();
    assert_has(health(&idle), "200 OK");
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let home = Home::sample();
    let server = home.configure("server.stall_seconds = 1").serve();
    let mut stream = send(&server, "");
    let request = HEALTH.replace("health", "openapi.json");
    // Once the buffers are full of replies, the server stops reading, and then these writes block.
    stream.set_write_timeout(Some(Duration::from_secs(100))).unwrap();
    let fault =
        std::iter::repeat_with(|| stream.write_all(request.as_bytes())).find_map(Result::err);
    assert!(matches!(fault.unwrap().kind(), ErrorKind::ConnectionReset | ErrorKind::BrokenPipe));
}

#[test]
fn a_caller_gets_no_more_large_replies_while_many_are_unread() {
    let home = Home::sample();
    let server = home.configure("server.stall_seconds = 3600").serve();
    let token = home.token_for("counselor");
    let counselor = server.with_token(&token);
    let case = counselor.post("/v1/cases", json!({"label": "large"})).json["id"].clone();
    let case = format!("/v1/cases/{}", case.as_str().unwrap());
    for number in 0..4 {
        let text = format!("Moved {number} pallets{}.\n\n", " and crates".repeat(20)).repeat(3_500);
        let document = json!({"name": "list", "text": text, "basis": "standard_description"});
        assert_eq!(counselor.post(&format!("{case}/documents"), document).status, 201);
    }
    let request = format!(
        "GET {case}/export HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n"
    );
    let mut unread = Vec::new();
    let was_refused = (0..20).any(|_| {
        let (mut stream, mut start) = (send(&server, &request), [0; 12]);
        stream.read_exact(&mut start).unwrap();
        unread.push(stream);
        start.ends_with(b"429")
    });
    assert!(was_refused && unread.len() > 2);
    drop(unread);
    assert!((0..20).any(|_| counselor.get(&format!("{case}/export")).status == 200));
}

#[cfg(unix)]
#[test]
fn with_every_connection_taken_the_one_that_has_stalled_longest_makes_room() {
    let home = Home::sample();
    home.configure("server.stall_seconds = 3600");
    let server = home.serve_within("-n 200");
    let mut stalled: Vec<_> = (0..250).map(|_| send(&server, "GET /")).collect();
    assert_eq!(server.get("/health").status, 200);
    assert_eq!(rest(stalled.remove(0)), "");
}
