//! The commands do what the routes do.

use serde_json::{Value, json};

use super::office::{FORKLIFT, PASSWORD, PAYROLL, column, run_as, text};
use crate::support::{Home, assert_has};

#[test]
fn the_operator_manages_accounts_with_no_token() {
    let home = Home::sample();
    run_as(&home, "", &["user", "add", "Ann", "--role", "admin,counselor", "--password"], PASSWORD);
    assert!(home.context().app.records.log_in("Ann", PASSWORD, None).is_ok());
    assert_has(home.ok(&["user", "list"]), "counselor, admin");
    assert_eq!(
        home.json(&["user", "roles", "ann", "--role", "analyst"])["roles"],
        json!(["analyst"])
    );

    home.ok(&["token", "revoke", &text(&home.json(&["token", "list"])[0]["id"])]);
    assert_eq!(home.json(&["token", "list"]), json!([]));
    assert_has(home.ok(&["user", "disable", "Ann"]), "disabled");
    assert_has(home.fails(&["user", "enable", "Bo"]), "No account");
    assert_eq!(
        column(&home.json(&["audit", "--limit", "2"]), "action"),
        ["user.disable", "token.revoke"]
    );
}

#[test]
fn a_counselor_keeps_a_case_from_the_terminal() {
    let home = Home::sample();
    let token = home.token_for("counselor");
    let case =
        |arguments: &[&str]| run_as(&home, &token, &[&["case"], arguments].concat(), PAYROLL);
    let json = |arguments: &[&str]| {
        serde_json::from_str::<Value>(&case(&[arguments, &["--json"]].concat())).unwrap()
    };
    let (id, file) = (&text(&json(&["add", "File 7"])["id"]), &home.write("eval.txt", FORKLIFT));

    assert_has(
        case(&["add-code", id, "88M", "--from", "2010"]),
        "[crosswalk] 88M Motor Transport Operator",
    );
    assert_has(
        case(&["add-document", id, file, "--basis", "rater_attested", "--preview"]),
        FORKLIFT,
    );
    case(&["add-document", id, file, "--basis", "rater_attested"]);
    case(&["add-document", id, "-", "--basis", "self_reported"]);
    assert_eq!(column(&json(&["export", id])["documents"], "name"), ["eval.txt", "Pasted text"]);
    assert_has(case(&["check", id, "prepare payroll"]), PAYROLL);

    case(&["decide", id, "confirm", "operate a forklift", "--quote", FORKLIFT]);
    assert_has(case(&["show", id]), "confirmed: operate a forklift");
    let agent = text(&json(&["token", id])["token"]);
    assert_has(
        run_as(&home, &agent, &["check", "operate a forklift", "--json"], ""),
        r#""outcome":"confirmed""#,
    );
    assert_has(home.fails(&["case", "show", id]), "DUTYREF_TOKEN");
    case(&["delete", id]);
    assert_eq!(json(&["list"]), json!([]));
}
