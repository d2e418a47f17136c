//! `records.db` through kills, second processes and newer formats.

use std::collections::HashSet;
use std::sync::mpsc;

use reqwest::Method;
use serde_json::{Value, json};

use super::office::{Office, column, database, ok, text};
use crate::support::{Client, Home, assert_has};

/// Opens cases and adds a document to each until the server is gone. Reports the path of all that was acknowledged.
fn keep_writing(client: &Client, acknowledged: &mpsc::Sender<String>) -> Option<()> {
    let create = |path: &str, body: Value| {
        let response = client.request(Method::POST, path).json(&body).send().ok()?;
        assert_eq!(response.status(), 201);
        let path = format!("{path}/{}", text(&response.json::<Value>().ok()?["id"]));
        acknowledged.send(path.clone()).unwrap();
        Some(path)
    };
    loop {
        let case = create("/v1/cases", json!({"label": "load"}))?;
        create(&format!("{case}/documents"), json!({"text": "Drove.", "basis": "self_reported"}))?;
    }
}

#[test]
fn twenty_kills_under_eight_writers_lose_nothing_that_was_acknowledged() {
    let home = Home::sample();
    let (token, mut written) = (home.token_for("counselor"), Vec::new());
    for round in 0..20 {
        let (server, (sender, receiver)) = (home.serve(), mpsc::channel());
        std::thread::scope(|scope| {
            for (client, sender) in std::iter::repeat_n((server.with_token(&token), sender), 8) {
                scope.spawn(move || keep_writing(&client, &sender));
            }
            written.extend(receiver.iter().take(10 + round));
            drop(server);
        });
        written.extend(receiver);
    }
    assert!(written.len() >= 390);
    assert_eq!(
        written.iter().collect::<HashSet<_>>().len(),
        written.len(),
        "an id was given twice"
    );
    let server = home.serve();
    written.iter().for_each(|path| drop(ok(server.with_token(&token).get(path))));
    let check =
        database(&home).query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(check.unwrap(), "ok");
}

#[test]
fn several_processes_create_the_file_at_once() {
    let home = Home::empty();
    std::thread::scope(|scope| {
        for role in ["admin", "analyst", "counselor", "reviewer"] {
            scope.spawn(|| home.token_for(role));
        }
    });
    assert_eq!(column(&home.json(&["user", "list"]), "name").len(), 4);
}

#[test]
fn reading_creates_no_file() {
    let home = Home::sample();
    let server = home.serve();
    server.tool("lookup_crosswalk", json!({"military_code": "88M"}));
    assert_eq!(server.with_token("dutyref_0123").get("/v1/cases").status, 401);
    assert_eq!(server.post("/v1/login", json!({"name": "Ann", "password": "guess"})).status, 401);
    assert_eq!(home.json(&["user", "list"]), json!([]));
    assert!(!home.path().join("records.db").exists());
}

#[cfg(unix)]
#[test]
fn the_file_its_log_and_its_backups_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let office = Office::open();
    office.case();
    office.home.ok(&["backup", "copy.db"]);
    for name in ["records.db", "records.db-wal", "copy.db"] {
        let mode = office.home.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let home = Home::empty();
    home.token_for("admin");
    database(&home).pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(home.path().join("records.db")).unwrap();
    assert_has(home.fails(&["user", "list"]), "newer dutyref");
    assert_has(home.fails(&["user", "add", "Bo", "--role", "admin"]), "newer dutyref");
    assert!(std::fs::read(home.path().join("records.db")).unwrap() == before);
}
