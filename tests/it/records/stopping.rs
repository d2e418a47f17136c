//! What signals leave behind, and whom a waiting deletion holds up.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::office::{Case, FORKLIFT, Office, PASSWORD, database, delete, ok, run_as, text};
use crate::support::Home;

fn signal(process: &mut Child, name: &str) {
    let command = format!("kill -s {name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    process.wait().unwrap();
}

/// How many rows a table has in a copy of `records.db` alone.
fn rows_in_a_copy(home: &Home, table: &str) -> u32 {
    let copy = Home::empty();
    copy.write("records.db", std::fs::read(home.path().join("records.db")).unwrap());
    database(&copy)
        .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
        .unwrap()
}

#[test]
fn a_stopped_server_leaves_the_file_whole() {
    for name in ["TERM", "INT"] {
        let mut office = Office::open();
        (0..40)
            .for_each(|_| drop(ok(office.counselor.post("/v1/cases", json!({"label": "File"})))));
        signal(&mut office.server.process, name);
        assert_eq!(rows_in_a_copy(&office.home, "cases"), 40, "{name}");
    }
}

#[test]
fn so_does_a_command_beside_a_server_and_one_that_a_signal_ends() {
    let office = Office::open();
    let case = office.case();
    office.hire("second", "admin");
    assert_eq!(rows_in_a_copy(&office.home, "users"), 2);

    let token = text(&ok(case.post("/tokens", json!({})))["token"]);
    let mut command = office.home.command(&["mcp"]);
    command.env("DUTYREF_TOKEN", token).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut agent = command.spawn().unwrap();
    let client = json!({"name": "test", "version": "1"});
    let start = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let call =
        json!({"name": "propose_evidence", "arguments": {"duty": "drive", "quote": FORKLIFT}});
    for message in [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call}),
    ] {
        writeln!(agent.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
    BufReader::new(agent.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    signal(&mut agent, "TERM");
    assert_eq!(rows_in_a_copy(&office.home, "findings"), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_backup_leaves_no_copy_and_keeps_the_earlier_one() {
    let (home, shelf) = (Home::empty(), Home::empty());
    home.token_for("admin");
    let file = shelf.path().join("backup.db").display().to_string();
    home.ok(&["backup", &file]);
    let before = (shelf.files(), std::fs::read(&file).unwrap());
    database(&home).execute_batch("CREATE TABLE ballast AS SELECT zeroblob(60e6)").unwrap();

    // It is killed while it fills its first file in that folder, and then its second.
    for files in [1, 2] {
        let mut backup = home.command(&["backup", &file]).spawn().unwrap();
        let handles = format!("/proc/{}/fd", backup.id());
        let filling = || {
            let open = std::fs::read_dir(&handles).into_iter().flatten().flatten();
            let found = open.filter_map(|handle| {
                let name =
                    handle.path().read_link().ok().filter(|name| name.starts_with(shelf.path()))?;
                (std::fs::metadata(handle.path()).ok()?.len() > 1 << 20).then_some(name)
            });
            found.collect::<std::collections::HashSet<_>>().len()
        };
        while filling() < files {
            assert!(backup.try_wait().unwrap().is_none(), "it ended before it could be killed");
        }
        backup.kill().unwrap();
        backup.wait().unwrap();
        assert_eq!(shelf.files(), before.0);
        let now = std::fs::read(&file).unwrap();
        assert!(now == before.1 || now.len() > 60_000_000);
    }
}

#[test]
fn others_log_in_and_write_while_a_deletion_waits_for_a_reader() {
    let office = Office::open();
    run_as(
        &office.home,
        "",
        &["user", "add", "Ann", "--role", "counselor", "--password"],
        PASSWORD,
    );
    let case = Case::open(&office.counselor, "xylomarker");
    let reader = database(&office.home);
    reader.execute_batch("BEGIN; SELECT count(*) FROM cases").unwrap();
    std::thread::scope(|scope| {
        let deletion = scope.spawn(|| delete(&case.owner, &case.url("")));
        while case.owner.get(&case.url("")).status != 404 {}
        let login =
            ok(office.server.post("/v1/login", json!({"name": "Ann", "password": PASSWORD})));
        Case::open(&office.server.with_token(&text(&login["token"])), "File 2");
        assert!(!deletion.is_finished());
        reader.execute_batch("COMMIT").unwrap();
        ok(deletion.join().unwrap());
    });
    assert_eq!(office.traces_of("xylomarker"), [""; 0]);
}
