//! Accounts, passwords, tokens and the audit log, over HTTP.

use serde_json::{Value, json};

use super::office::{FORKLIFT, Office, PASSWORD, assert_refused, column, delete, ok, patch, text};
use crate::support::{Client, Response};

fn log_in(client: &Client, name: &str, password: &str) -> Response {
    client.post("/v1/login", json!({"name": name, "password": password}))
}

/// An office whose admin has added Ann, a counselor with a password.
pub fn with_ann() -> (Office, Client) {
    let office = Office::open();
    let admin = office.hire("admin", "admin");
    ok(admin
        .post("/v1/users", json!({"name": "Ann", "roles": ["counselor"], "password": PASSWORD})));
    (office, admin)
}

fn as_ann(office: &Office) -> Client {
    office.server.with_token(&text(&ok(log_in(&office.server, " ann ", PASSWORD))["token"]))
}

#[test]
fn no_file_holds_a_password_or_a_token() {
    let (office, _) = with_ann();
    let token = text(&ok(log_in(&office.server, "Ann", PASSWORD))["token"]);
    assert_eq!(ok(office.server.with_token(&token).get("/v1/me"))["name"], "Ann");
    assert_eq!(log_in(&office.server, PASSWORD, "typed in the wrong box").status, 401);
    assert!(office.traces_of(PASSWORD).is_empty() && office.traces_of(&token[8..]).is_empty());
    assert!(!office.traces_of("$argon2id$").is_empty());
}

#[test]
fn bad_accounts_are_refused_with_the_cause() {
    let (_office, admin) = with_ann();
    let add = |account: Value| admin.post("/v1/users", account);
    assert_refused(add(json!({"name": "ANN", "roles": ["admin"]})), 409, "already");
    assert_refused(add(json!({"name": "Bo", "roles": []})), 400, "role");
    assert_refused(add(json!({"name": "Bo", "roles": ["boss"]})), 400, "counselor, reviewer");
    assert_refused(add(json!({"name": "<b>", "roles": ["admin"]})), 400, "letter");
    assert_refused(add(json!({"name": "Bo", "roles": ["admin"], "password": "short"})), 400, "12");
    assert_refused(admin.post("/v1/users/Ann/tokens", json!({"days": 0})), 400, "days");
    assert_eq!(column(&ok(admin.get("/v1/users")), "name"), ["admin", "Ann", "counselor"]);
}

#[test]
fn failed_logins_lock_an_account_until_a_reset_and_hide_whether_it_exists() {
    let (office, _) = with_ann();
    let tries =
        |name| (0..6).map(|_| log_in(&office.server, name, "wrong").text).collect::<Vec<_>>();
    assert_eq!(tries("Ann"), tries("Nobody"));
    assert_refused(log_in(&office.server, "ann", PASSWORD), 429, "Too many");
    let password = text(&office.home.json(&["user", "reset-password", "ann"])["password"]);
    assert_eq!(log_in(&office.server, "Ann", PASSWORD).status, 401);
    ok(log_in(&office.server, "Ann", &password));
}

#[test]
fn changing_a_password_takes_the_current_one() {
    let (office, _) = with_ann();
    let ann = as_ann(&office);
    let change = |current| {
        ann.post("/v1/me/password", json!({"current": current, "new": "a longer pass phrase"}))
    };
    assert_refused(change("a guess"), 400, "current password");
    ok(change(PASSWORD));
    assert_eq!(log_in(&office.server, "Ann", PASSWORD).status, 401);
    ok(log_in(&office.server, "Ann", "a longer pass phrase"));
}

#[test]
fn a_change_of_roles_holds_at_once_for_tokens_and_case_tokens() {
    let (office, admin) = with_ann();
    let case = office.case();
    ok(patch(&admin, "/v1/users/counselor", json!({"roles": ["analyst", "reviewer"]})));
    assert_eq!(case.owner.get(&case.url("")).status, 403);
    assert_eq!(case.agent.get(&case.url("")).status, 401);
    case.owner.tool("read_schema", json!({}));
}

#[test]
fn disabling_ends_tokens_for_good_and_keeps_the_password() {
    let (office, admin) = with_ann();
    let ann = as_ann(&office);
    ok(patch(&admin, "/v1/users/Ann", json!({"disabled": true})));
    assert_eq!(log_in(&office.server, "Ann", PASSWORD).status, 401);
    assert_refused(admin.post("/v1/users/Ann/tokens", json!({})), 409, "disabled");
    ok(patch(&admin, "/v1/users/Ann", json!({"disabled": false})));
    assert_eq!((ann.get("/v1/me").status, as_ann(&office).get("/v1/me").status), (401, 200));
}

#[test]
fn new_roles_are_audited_even_where_the_account_is_enabled_with_them() {
    let (_office, admin) = with_ann();
    ok(patch(&admin, "/v1/users/Ann", json!({"roles": ["admin"], "disabled": false})));
    let latest = ok(admin.get("/v1/audit?limit=2"));
    assert_eq!(column(&latest, "action"), ["user.enable", "user.change_roles"]);
}

#[test]
fn an_admin_cannot_lock_themselves_out() {
    let (_office, admin) = with_ann();
    assert_eq!(patch(&admin, "/v1/users/admin", json!({"disabled": true})).status, 409);
    assert_eq!(patch(&admin, "/v1/users/admin", json!({"roles": ["analyst"]})).status, 409);
}

#[test]
fn a_revoked_case_token_stops_at_once() {
    let office = Office::open();
    let case = office.case();
    let tokens = ok(case.owner.get(&case.url("/tokens")));
    assert_eq!(column(&tokens, "token"), [Value::Null]);
    ok(delete(&case.owner, &format!("/v1/tokens/{}", text(&tokens[0]["id"]))));
    assert_refused(case.agent.get(&case.url("")), 401, "revoked");
}

#[test]
fn the_audit_log_says_who_used_which_case_tool_and_release_and_holds_no_text() {
    let (office, admin) = with_ann();
    let case = office.case();
    let release = case.check("operate a forklift")["release"].clone();
    office.counselor.tool("search_references", json!({"query": "zebra grooming"}));
    ok(case.propose("operate a forklift", FORKLIFT));

    let log = admin.get("/v1/audit");
    assert!(["forklift", "zebra", "Case 1", "notes"].iter().all(|word| !log.text.contains(word)));
    let entry = |tool| log.json.as_array().unwrap().iter().find(|e| e["subject"] == tool).unwrap();
    let who =
        |tool| ["user", "actor", "case_id", "release"].map(|field| entry(tool)[field].clone());
    assert_eq!(json!(who("check_evidence")), json!(["counselor", "case_token", case.id, release]));
    assert_eq!(json!(who("search_references")), json!(["counselor", "user", null, release]));

    let page = |query: &str| ok(admin.get(&format!("/v1/audit?case_id={}&{query}", case.id)));
    let both = column(&page("limit=2"), "id");
    assert_eq!(column(&page(&format!("limit=1&before={}", both[0])), "id"), both[1..]);
    assert_eq!(page("user=ann"), json!([]));
    assert_eq!(admin.get("/v1/audit?limit=0").status, 400);
}

#[test]
fn a_held_write_lock_delays_no_login_check_or_look_up() {
    let office = Office::open();
    let (case, other_process) = (office.case(), super::office::database(&office.home));
    other_process.execute_batch("BEGIN IMMEDIATE").unwrap();
    office.counselor.tool("lookup_crosswalk", json!({"military_code": "88M"}));
    assert_eq!(case.read()["label"], "Case 1");
}
