//! What dutyref 0.1.0 stored opens whole. `fixtures/README.md` describes the records.

use std::path::{Path, PathBuf};

use reqwest::Method;
use serde_json::{Value, json};

use super::office::{column, database, ok, text};
use crate::support::{Client, Home, Response, Server, assert_has};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1").join(name)
}

/// The fixture's records, migrated and served.
pub struct OldHome {
    pub server: Server,
    pub home: Home,
    /// The secrets, the ids, and what 0.1.0 printed.
    pub expected: Value,
}

impl OldHome {
    pub fn open() -> Self {
        let home = Home::sample();
        for name in ["records.db", "records.db-wal"] {
            home.write(name, std::fs::read(fixture(name)).unwrap());
        }
        Self::serve(home)
    }

    fn serve(home: Home) -> Self {
        home.ok(&["user", "list"]);
        // The fixture's credentials have expired since it was made.
        let prolong = |table| format!("UPDATE {table} SET expires_at = unixepoch() + 86400;");
        database(&home).execute_batch(&(prolong("tokens") + &prolong("sessions"))).unwrap();
        let expected = serde_json::from_slice(&std::fs::read(fixture("expected.json")).unwrap());
        Self { server: home.serve(), home, expected: expected.unwrap() }
    }

    pub fn client(&self, token: &str) -> Client {
        self.server.with_token(&text(&self.expected[token]))
    }

    pub fn case_url(&self, rest: &str) -> String {
        format!("/v1/cases/{}{rest}", text(&self.expected["case"]))
    }

    fn assert_whole(&self) {
        let (home, expected) = (&self.home, &self.expected);
        assert_holds(&home.json(&["user", "list"]), &expected["users"], "users");
        assert_eq!(column(&home.json(&["token", "list"]), "id"), column(&expected["tokens"], "id"));
        let log = home.json(&["audit", "--limit", "1000"]);
        let (log, old_log) = (log.as_array().unwrap(), expected["audit"].as_array().unwrap());
        assert_holds(&json!(log[log.len() - old_log.len()..]), &expected["audit"], "audit");

        let mut export = expected["export"].clone();
        for changing in ["exported_at", "release", "format"] {
            export.as_object_mut().unwrap().remove(changing);
        }
        assert_holds(&ok(self.client("ana").get(&self.case_url("/export"))), &export, "export");
        let library = ok(self.client("ben").get("/v1/library/items"));
        assert_holds(&library, &expected["library"], "library");

        let check = self.client("agent").tool("check_evidence", json!({"duty": "weld steel"}));
        assert_eq!(check["outcome"], "confirmed");
        let query = json!({"query": "schedule drivers and track each load"});
        assert_has(
            self.client("cy").tool("search_references", query).to_string(),
            "Dispatch guide",
        );
        assert_eq!(column(&ok(self.client("ben").get("/v1/cases")), "label").len(), 2);
        ok(self.server.post("/v1/login", json!({"name": "Ana", "password": expected["password"]})));
        assert_eq!(
            ["lou", "revoked"].map(|token| self.client(token).get("/v1/me").status),
            [401; 2]
        );
    }
}

/// All that was there is still there. A newer version may add fields.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, value) in fields {
                assert_holds(&found[name], value, &format!("{path}.{name}"));
            }
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            for (place, item) in items.iter().enumerate() {
                assert_holds(&found[place], item, &format!("{path}[{place}]"));
            }
        }
        _ => assert_eq!(found, expected, "at {path}"),
    }
}

#[test]
fn a_format_1_home_opens_whole() {
    let old = OldHome::open();
    old.assert_whole();
    let page =
        old.server.request(Method::GET, "/cases").header("cookie", text(&old.expected["cookie"]));
    assert_has(Response::of(page).text, "File 7");
}

#[test]
fn a_format_1_backup_restores_whole_and_stays_as_it_was() {
    let (home, bytes) = (Home::sample(), std::fs::read(fixture("records.backup")).unwrap());
    let backup = home.write("old.backup", &bytes);
    home.ok(&["restore", &backup]);
    assert!(std::fs::read(&backup).unwrap() == bytes);
    OldHome::serve(home).assert_whole();
}

#[test]
fn a_format_1_backup_undoes_no_later_revocation_and_repeats_no_entry() {
    let old = OldHome::open();
    let backup = old.home.write("old.backup", std::fs::read(fixture("records.backup")).unwrap());
    old.home.ok(&["user", "disable", "Ben"]);
    assert_eq!(old.home.json(&["restore", &backup])["entries_kept"], 1);
    assert_eq!(["ana", "ben"].map(|token| old.client(token).get("/v1/me").status), [200, 401]);
}

#[test]
fn of_the_old_tokens_only_an_admins_for_another_account_opens_no_case() {
    let old = OldHome::open();
    let status = |token| old.client(token).get(&old.case_url("")).status;
    assert_eq!(["ana", "own", "agent", "by_admin"].map(status), [200, 200, 200, 403]);
}

#[test]
fn old_entries_are_found_by_whom_they_are_about() {
    let old = OldHome::open();
    let log = old.home.json(&["audit", "--user", "lou", "--limit", "3"]);
    assert_eq!(column(&log, "action"), ["user.disable", "case.transfer", "password.reset"]);
    assert_eq!([&log[1]["former_owner"], &log[1]["account"]], ["Lou", "Ben"]);
}
