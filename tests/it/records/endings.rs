//! A credential gives no more than it has, and ends when it should.

use dutyref::Error;
use dutyref::records::Caller;
use dutyref::references::library::Term;
use serde_json::{Value, json};

use super::accounts::with_ann;
use super::office::{Case, Office, PASSWORD, assert_refused, column, delete, ok, run_as, text};
use crate::support::{Client, Home, Run, assert_has};

fn log_in(office: &Office, password: &str) -> Value {
    ok(office.server.post("/v1/login", json!({"name": "Ann", "password": password})))
}

fn holder(office: &Office, issued: &Value) -> Client {
    office.server.with_token(&text(&issued["token"]))
}

fn works(client: &Client) -> bool {
    client.get("/v1/tools").status == 200
}

#[test]
fn a_token_makes_none_that_outlasts_it() {
    let (office, _) = with_ann();
    let first = log_in(&office, PASSWORD);
    let ann = holder(&office, &first);
    let case = Case::open(&ann, "File 1");
    for path in ["/v1/users/Ann/tokens".into(), case.url("/tokens")] {
        for body in [json!({"days": 3650}), json!({})] {
            let issued = ok(ann.post(&path, body));
            assert_eq!(issued["expires_at"], first["expires_at"]);
            assert_has(issued["notes"].to_string(), "expires with the token");
        }
    }
    let arguments = ["case", "token", &case.id, "--days", "3650"];
    assert_has(
        run_as(&office.home, &text(&first["token"]), &arguments, ""),
        "expires with the token",
    );

    let body = json!({"name": "Ann", "password": PASSWORD, "days": 30});
    assert!(
        text(&ok(office.server.post("/v1/login", body))["expires_at"]) > text(&first["expires_at"])
    );
}

#[test]
fn revoking_a_token_ends_those_issued_with_it_however_many() {
    let home = Home::sample();
    let (context, root) =
        (home.context(), home.json(&["user", "add", "Ann", "--role", "counselor"]));
    let (records, other) = (&context.app.records, home.json(&["token", "add", "Ann"]));
    let caller = records.authenticate(root["token"].as_str()).unwrap();
    let child = records.issue_token(&caller, "Ann", None).unwrap().details.id;
    let chain = format!(
        "WITH RECURSIVE link (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM link WHERE n < 2000)
         INSERT INTO tokens (hash, id, user_id, created_at, expires_at, parent_id)
         SELECT randomblob(32), 'n' || n, 1, 0, unixepoch() + 99, iif(n = 1, '{child}', 'n' || (n - 1)) FROM link"
    );
    super::office::database(&home).execute_batch(&chain).unwrap();
    home.ok(&["token", "revoke", &text(&root["id"])]);
    assert_eq!(column(&home.json(&["token", "list"]), "id"), [other["id"].clone()]);
}

#[test]
fn a_reset_ends_every_credential_and_a_change_all_but_the_token_that_asks() {
    let (office, admin) = with_ann();
    let first = holder(&office, &log_in(&office, PASSWORD));
    let (agent, asking) =
        (Case::open(&first, "File 1").agent, ok(first.post("/v1/users/Ann/tokens", json!({}))));
    let asking = holder(&office, &asking);
    ok(asking.post("/v1/me/password", json!({"current": PASSWORD, "new": "a longer pass phrase"})));
    assert_eq!([&first, &agent, &asking].map(works), [false, false, true]);

    let agent = Case::open(&asking, "File 2").agent;
    ok(admin.post("/v1/users/Ann/password", json!({})));
    assert_eq!([&agent, &asking, &office.counselor].map(works), [false, false, true]);
}

#[test]
fn a_request_that_a_reset_overtakes_changes_nothing() {
    let home = Home::sample();
    let token = run_as(
        &home,
        "",
        &["--json", "user", "add", "Ann", "--role", "counselor,admin", "--password"],
        PASSWORD,
    );
    let token = text(&serde_json::from_str::<Value>(&token).unwrap()["token"]);
    let app = home.context().app;
    let records = &app.records;
    let callers = [
        records.identify("Ann", PASSWORD, None).unwrap(),
        records.log_in("Ann", PASSWORD, None).unwrap().caller,
        records.authenticate(Some(&token)).unwrap(),
    ];
    let case =
        dutyref::casework::cases::create(&app.context(callers[0].clone()).unwrap(), "File 1")
            .unwrap();
    records.reset_password(&Caller::Operator, "Ann", Some(PASSWORD)).unwrap();
    for caller in &callers {
        let case = records.control_case(caller, &case.id).unwrap();
        let term = Term { term: "PMCS".into(), meaning: "routine checks".into() };
        for outcome in [
            app.context(caller.clone()).unwrap().library_items().submit_term(&term).map(drop),
            records.read_case(&case, |_| Ok(())),
            records.issue_token(caller, "Ann", None).map(drop),
            records.issue_case_token(&case, None).map(drop),
            records.reset_password(caller, "Ann", None).map(drop),
        ] {
            assert!(matches!(outcome, Err(Error::LoginRequired(_))), "{outcome:?}");
        }
    }
}

#[test]
fn an_admins_token_for_a_counselor_opens_no_case_and_makes_none_that_does() {
    let (office, admin) = with_ann();
    let case = office.case();
    let issued = ok(admin.post("/v1/users/counselor/tokens", json!({})));
    let second = ok(holder(&office, &issued).post("/v1/users/counselor/tokens", json!({})));
    for token in [issued, second] {
        let client = holder(&office, &token);
        assert_eq!(token["opens_cases"], false);
        for path in [&case.url(""), &case.url("/export"), "/v1/cases", "/v1/proposals"] {
            assert_refused(client.get(path), 403, "opens no case");
        }
        for path in [&case.url("/tokens"), "/v1/cases"] {
            assert_refused(client.post(path, json!({"label": "x"})), 403, "opens no case");
        }
        assert_eq!(client.post("/v1/me/notices/dismiss", json!({"up_to": 999})).status, 403);
        let mut command = office.home.command(&["case", "show", &case.id]);
        assert_has(
            Run::of(command.env("DUTYREF_TOKEN", text(&token["token"])), "").stderr,
            "opens no case",
        );
        client.tool("lookup_crosswalk", json!({"military_code": "88M"}));
    }
    ok(holder(&office, &office.home.json(&["token", "add", "counselor"])).get(&case.url("")));
}

#[test]
fn a_counselor_is_told_of_resets_and_transfers_even_if_an_admin_dismissed_them() {
    let (office, admin) = with_ann();
    let first = log_in(&office, PASSWORD);
    assert_eq!(first["notices"], json!([]));
    for label in ["File 1", "File 2"] {
        Case::open(&holder(&office, &first), label);
    }
    ok(admin.post("/v1/users/Ann/transfer", json!({"to": "counselor"})));
    let reset = || ok(admin.post("/v1/users/Ann/password", json!({"password": PASSWORD})));
    reset();

    let second = log_in(&office, PASSWORD);
    assert_eq!(column(&second["notices"], "action"), ["password.reset", "case.transfer"]);
    assert_has(second["notices"].to_string(), "admin transferred 2 cases of yours to counselor");
    assert_has(office.counselor.get("/v1/me").text, "admin transferred 2 cases from Ann to you");
    let mut command = office.home.command(&["case", "list"]);
    let listed = Run::of(command.env("DUTYREF_TOKEN", text(&second["token"])), "");
    assert_has(listed.stderr, "admin reset your password");

    ok(holder(&office, &second)
        .post("/v1/me/notices/dismiss", json!({"up_to": second["notices"][0]["id"]})));
    assert_eq!(log_in(&office, PASSWORD)["notices"], json!([]));
    reset();
    assert_eq!(column(&log_in(&office, PASSWORD)["notices"], "action").len(), 3);
}

#[test]
fn a_leavers_entries_are_those_by_them_and_about_them() {
    let (office, admin) = with_ann();
    let issued = log_in(&office, PASSWORD);
    let case = Case::open(&holder(&office, &issued), "File 1");
    ok(delete(&admin, &format!("/v1/tokens/{}", text(&issued["id"]))));
    office.home.ok(&["user", "reset-password", "Ann"]);
    office.home.ok(&["case", "transfer", &case.id, "--to", "counselor"]);
    office.home.ok(&["user", "disable", "Ann"]);

    let log = ok(admin.get("/v1/audit?user=ann"));
    let mut actions = column(&log, "action");
    actions.retain(|action| action != "case.open");
    let about = ["user.disable", "case.transfer", "password.reset", "token.revoke"];
    assert_eq!(
        actions,
        [&about[..], &["token.issue", "case.create", "token.issue", "user.add"]].concat()
    );
    assert_eq!(
        ok(admin.get(&format!("/v1/audit?user=ann&limit=1&before={}", log[0]["id"])))[0],
        log[1]
    );
    assert_has(office.home.ok(&["audit", "--user", "counselor"]), "from Ann to counselor");
}
