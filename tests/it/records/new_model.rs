//! After a change of model, stored vectors are made again, once, with no step by anyone.

use serde_json::{Value, json};

use super::office::{FORKLIFT, PAYROLL, database, run_as, text};
use crate::support::{Home, each, notes};

/// Another fingerprint, and other vectors.
const OTHER_MODEL: &str = "[embedding]\npooling = 'cls'";

fn json_as(home: &Home, token: &str, arguments: &[&str]) -> Value {
    serde_json::from_str(&run_as(home, token, &[arguments, &["--json"]].concat(), "")).unwrap()
}

fn blob(home: &Home, sql: &str) -> Vec<u8> {
    database(home).query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn a_check_mends_a_cases_encodings_whatever_model_embeds_the_references() {
    let home = Home::sample();
    let token = home.token_for("counselor");
    let run = |arguments: &[&str]| json_as(&home, &token, arguments);
    let case = text(&run(&["case", "add", "File 7"])["id"]);
    let file = home.write("notes.txt", format!("{FORKLIFT} {PAYROLL}"));
    run(&["case", "add-document", &case, &file, "--basis", "self_reported"]);
    let encoding = || blob(&home, "SELECT encoding FROM encodings WHERE passage = 1");
    let sound = encoding();
    let stale =
        "UPDATE encodings SET encoding = (SELECT encoding FROM encodings WHERE passage = 2)";
    database(&home).execute(stale, []).unwrap();

    home.configure(OTHER_MODEL);
    let reply = run(&["case", "check", &case, "operate a forklift"]);
    assert_eq!(each(&reply, "text"), [FORKLIFT]);
    assert!(!notes(&reply).contains("only"));
    assert_eq!(encoding(), sound);
}

#[test]
fn a_search_gives_the_library_new_vectors() {
    let home = Home::sample();
    let token = home.token_for("reviewer");
    let run = |arguments: &[&str]| json_as(&home, &token, arguments);
    let item = run(&["library", "add-reference", &home.write("guide.txt", FORKLIFT)]);
    run(&["library", "approve", &text(&item["id"])]);
    let vector = || blob(&home, "SELECT vector FROM library_passages");
    let old = vector();

    let server = home.configure(OTHER_MODEL).serve();
    let query = json!({"query": FORKLIFT, "source": "library"});
    let reply = server.with_token(&token).tool("search_references", query);
    assert!(reply["results"][0]["dense_score"].as_f64().unwrap() > 0.95, "{reply}");
    assert_ne!(vector(), old);
}
