//! A restore gives back no access that was taken away, and the audit log forgets nothing.

use serde_json::{Value, json};

use super::office::{Office, PASSWORD, column, delete, ok, run_as, text};
use crate::support::{Home, assert_has};

fn back_up(home: &Home, name: &str) -> String {
    text(&home.json(&["backup", name])["file"])
}

fn user(home: &Home, name: &str) -> Value {
    let users = home.json(&["user", "list"]);
    users.as_array().unwrap().iter().find(|user| user["name"] == name).cloned().unwrap_or_default()
}

#[test]
fn what_was_taken_away_since_the_backup_stays_so() {
    let office = Office::open();
    let (home, case) = (&office.home, office.case());
    let [leaver, paused, colleague, untouched] =
        ["leaver", "paused", "colleague", "untouched"].map(|name| office.hire(name, "counselor"));
    let demoted = office.hire("demoted", "admin,analyst");
    ok(case.post("/counselors", json!({"name": "colleague"})));
    run_as(home, "", &["user", "add", "Ann", "--role", "analyst", "--password"], PASSWORD);
    let records = &home.context().app.records;
    let log_in =
        |password| office.server.post("/v1/login", json!({"name": "Ann", "password": password}));
    let ann = office.server.with_token(&text(&ok(log_in(PASSWORD))["token"]));
    let session = records.log_in("Ann", PASSWORD, None).unwrap();
    let file = back_up(home, "backup.db");

    home.ok(&["user", "disable", "leaver"]);
    home.ok(&["user", "disable", "paused"]);
    home.ok(&["user", "enable", "paused"]);
    home.ok(&["user", "roles", "demoted", "--role", "analyst,reviewer"]);
    let password = text(&home.json(&["user", "reset-password", "Ann"])["password"]);
    home.ok(&["token", "revoke", &text(&ok(case.owner.get(&case.url("/tokens")))[0]["id"])]);
    ok(delete(&case.owner, &case.url("/counselors/colleague")));

    for _ in 0..2 {
        home.ok(&["restore", &file]);
        for client in [&leaver, &paused, &ann, &case.agent] {
            assert_eq!(client.get("/v1/tools").status, 401);
        }
        assert_eq!(
            ["leaver", "paused"].map(|name| user(home, name)["disabled"].clone()),
            [true, false]
        );
        assert_eq!(ok(demoted.get("/v1/me"))["roles"], json!(["analyst"]));
        assert_eq!([log_in(PASSWORD).status, log_in(&password).status], [401, 201]);
        assert!(records.session(&session.secret).unwrap().is_none());
        assert_eq!(
            [&colleague, &case.owner].map(|client| client.get(&case.url("")).status),
            [404, 200]
        );
        ok(untouched.get("/v1/cases"));
    }
}

#[test]
fn a_logout_and_a_transfer_to_a_newcomer_hold() {
    let office = Office::open();
    let (home, case) = (&office.home, office.case());
    run_as(home, "", &["user", "add", "Ann", "--role", "analyst", "--password"], PASSWORD);
    let records = &home.context().app.records;
    let [ended, going] = [(); 2].map(|()| records.log_in("Ann", PASSWORD, None).unwrap());
    let file = back_up(home, "backup.db");
    records.log_out(&ended).unwrap();
    office.hire("newcomer", "counselor");
    home.ok(&["user", "transfer", "counselor", "--to", "newcomer"]);

    home.ok(&["restore", &file]);
    assert_eq!(
        [ended, going].map(|one| records.session(&one.secret).unwrap().is_some()),
        [false, true]
    );
    let newcomer =
        office.server.with_token(&text(&home.json(&["token", "add", "newcomer"])["token"]));
    assert_eq!([&case.owner, &newcomer].map(|client| client.get(&case.url("")).status), [404, 200]);
}

#[test]
fn the_log_keeps_each_entry_once_through_restores_back_and_forth() {
    let home = Home::empty();
    home.token_for("admin");
    let early = back_up(&home, "early.db");
    home.token_for("analyst");
    let late = back_up(&home, "late.db");
    home.ok(&["user", "disable", "analyst"]);
    let before = home.json(&["audit"]).as_array().unwrap().clone();

    assert_has(home.ok(&["restore", &early]), "keeps its later entries (4)");
    assert_eq!(user(&home, "analyst"), Value::Null);
    assert_eq!(home.json(&["audit", "--user", "analyst"])[0]["action"], "user.disable");
    home.ok(&["restore", &late]);
    assert_eq!(user(&home, "analyst")["disabled"], true);
    let after = home.json(&["audit"]);
    assert_eq!(column(&after, "action")[..2], ["records.restore"; 2]);
    assert_eq!(after.as_array().unwrap()[2..], before);
}

#[test]
fn a_damaged_file_still_gives_up_its_log_and_a_lost_one_is_named() {
    let home = Home::empty();
    home.token_for("admin");
    let file = back_up(&home, "backup.db");
    home.ok(&["user", "disable", "admin"]);
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'cases'";
    let page: u32 = super::office::database(&home).query_row(sql, [], |row| row.get(0)).unwrap();
    let mut bytes = std::fs::read(home.path().join("records.db")).unwrap();
    bytes[(page as usize - 1) * 1024..][..1024].fill(0xff);
    home.write("records.db", bytes);
    home.ok(&["restore", &file]);
    assert_eq!(user(&home, "admin")["disabled"], true);

    std::fs::remove_file(home.path().join("records.db")).unwrap();
    assert_has(home.ok(&["restore", &file]), "no later audit log");
}
