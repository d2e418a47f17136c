//! `backup` and `restore`.

use serde_json::json;

use super::office::{FORKLIFT, Office, column, delete, ok, text};
use crate::support::{Home, assert_has};

/// Backs a home up into a folder of its own.
fn back_up(home: &Home) -> (Home, String) {
    let shelf = Home::empty();
    let file = shelf.path().join("backup.db").display().to_string();
    home.ok(&["backup", &file]);
    (shelf, file)
}

fn names(home: &Home) -> Vec<serde_json::Value> {
    column(&home.json(&["user", "list"]), "name")
}

#[test]
fn a_running_servers_backup_restores_into_a_new_home() {
    let office = Office::open();
    let case = office.case();
    case.decide(json!({"verdict": "confirm", "duty": "operate a forklift", "quote": FORKLIFT}));
    let token = text(&office.home.json(&["token", "add", "counselor"])["token"]);
    let ((_shelf, file), new) = (back_up(&office.home), Home::sample());

    new.ok(&["restore", &file]);
    assert_eq!(ok(new.serve().with_token(&token).get(&case.url(""))), case.read());
}

#[test]
fn a_restore_beside_a_running_server_takes_effect_and_keeps_what_it_replaced() {
    let office = Office::open();
    let earlier = office.case();
    let (_shelf, file) = back_up(&office.home);
    ok(delete(&earlier.owner, &earlier.url("")));
    let later = office.case();
    let ids = || column(&ok(office.counselor.get("/v1/cases")), "id");

    let replaced = text(&office.home.json(&["restore", &file])["replaced"]);
    assert_eq!(ids(), [&*earlier.id]);
    earlier.add("Still takes writes.", "self_reported");
    office.home.ok(&["restore", &replaced]);
    assert_eq!(ids(), [&*later.id]);
}

#[test]
fn a_bad_backup_is_refused_and_changes_nothing() {
    let home = Home::empty();
    home.token_for("admin");
    let (_shelf, file) = back_up(&home);
    let whole = std::fs::read(&file).unwrap();
    for bytes in [&b""[..], b"not a database", &whole[..whole.len() / 2]] {
        assert_has(home.fails(&["restore", &home.write("bad.db", bytes)]), "not a dutyref backup");
    }
    assert_has(home.fails(&["restore", "missing.db"]), "missing.db");
    assert_has(home.fails(&["restore", "records.db"]), "not a backup");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert_has(home.fails(&["restore", &file]), "newer dutyref");
    assert_eq!(names(&home), ["admin"]);
}

#[test]
fn a_damaged_file_is_named_and_can_be_restored() {
    let home = Home::empty();
    home.token_for("admin");
    let (_shelf, file) = back_up(&home);
    home.write("records.db", "overwritten by accident ".repeat(100));
    assert_has(home.fails(&["user", "list"]), "dutyref restore");
    home.ok(&["restore", &file]);
    assert_eq!(names(&home), ["admin"]);
}

#[test]
fn a_backup_overwrites_only_an_earlier_backup() {
    let home = Home::empty();
    assert_has(home.fails(&["backup", "copy.db"]), "nothing to back up");
    home.token_for("admin");
    home.ok(&["backup", "copy.db"]);
    home.ok(&["backup", "copy.db"]);
    for taken in [&home.write("thesis.txt", "years of work"), "records.db", "."] {
        assert_has(home.fails(&["backup", taken]), "not an earlier backup");
    }
    assert_has(home.fails(&["backup", "no/such/folder.db"]), "could not write");
}
