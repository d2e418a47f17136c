//! Correcting a worksheet's rows, and reading it by deed.

use serde_json::{Value, json};

use super::former_tasks::DRIVERS;
use super::office::{Case, FORKLIFT, Office, PAYROLL, assert_refused, column, ok, patch, text};
use crate::support::assert_has;

const CHECKS: u32 = 900_198;
const CHECKED: &str = "Checked tires, lights, brakes and couplings before each trip.";

#[track_caller]
fn row(case: &Case) -> Value {
    let sheet = ok(case.owner.get(&case.url(DRIVERS)));
    let mut rows = sheet["rows"].as_array().unwrap().iter();
    rows.find(|row| row["requirement"]["task_id"] == CHECKS).unwrap().clone()
}

#[track_caller]
fn search(case: &Case, words: &str) -> Value {
    ok(case.post("/search", json!({"words": words})))["results"].take()
}

#[track_caller]
fn undo(case: &Case, finding: &Value) {
    let path = case.url(&format!("/findings/{}", text(&finding["id"])));
    ok(patch(&case.owner, &path, json!({"verdict": "reopen"})));
}

#[test]
fn any_passage_is_found_and_attached_and_so_is_a_second() {
    let office = Office::open();
    let case = office.case();
    for words in ["fork", "payroll"] {
        let found = &search(&case, words)[0];
        case.decide(json!({
            "verdict": "confirm", "task_id": CHECKS,
            "document_id": found["document_id"], "passage": found["passage"],
        }));
    }
    let attached = row(&case);
    assert_eq!(column(&attached["evidence"], "text"), [FORKLIFT, PAYROLL]);
    assert_eq!(column(&attached["evidence"], "basis"), ["rater_attested"; 2]);

    // Undone, they are no likelier than they were.
    attached["findings"].as_array().unwrap().iter().for_each(|finding| undo(&case, finding));
    let undone = row(&case);
    assert_eq!(undone["status"], "ask_the_veteran");
    assert_eq!(column(&undone["faint"], "text"), [FORKLIFT, PAYROLL]);
}

#[test]
fn the_search_finds_only_what_may_be_evidence() {
    let office = Office::open();
    let case = office.case();
    case.add("Feeds the zebras of the unit.", "standard_description");
    let notes = "Fed a zebra in private. Describe each zebra here. Groomed the zebras daily.";
    let notes = case.add(notes, "self_reported");
    ok(case.post(&format!("{notes}/marks"), json!({"passages": [1], "private": true})));
    ok(case.post(&format!("{notes}/marks"), json!({"passages": [2], "form_wording": true})));
    assert_eq!(column(&search(&case, "zebra"), "text"), ["Groomed the zebras daily."]);
    let deeds = case.owner.get(&case.url(&format!("{DRIVERS}/deeds"))).text;
    assert_eq!(deeds.matches("zebra").count(), 1, "{deeds}");
    assert_refused(case.post("/search", json!({"words": " "})), 400, "`words`");
}

#[test]
fn a_no_rules_the_task_out_and_stays_off_the_resume() {
    let office = Office::open();
    let case = office.case();
    case.add(CHECKED, "self_reported");
    let answer =
        |verdict| json!({"verdict": verdict, "task_id": CHECKS, "answer": "No, never did that."});
    assert_refused(case.post("/findings", answer("confirm")), 400, "says no");
    let ruling = case.decide(answer("reject"));
    let ruled_out = row(&case);
    assert_eq!([&ruled_out["status"], &ruled_out["question"]], [&json!("ruled_out"), &Value::Null]);
    assert_eq!(ok(case.owner.get(&case.url(DRIVERS)))["resume"], json!([]));
    let csv = case.owner.get(&case.url(&format!("{DRIVERS}/csv"))).text;
    assert_has(csv.lines().find(|line| line.contains("never did")).unwrap(), ",Ruled out,");

    undo(&case, &ruling);
    assert_eq!(row(&case)["status"], "possible_match");
    case.decide(
        json!({"verdict": "confirm", "task_id": CHECKS, "answer": "I never missed a check."}),
    );
}

#[test]
fn each_deed_stands_with_the_tasks_that_it_supports() {
    let office = Office::open();
    let case = office.case();
    case.add(&format!("{CHECKED} I never flew a jet."), "self_reported");
    case.decide(json!({"verdict": "confirm", "task_id": 900_199, "quote": CHECKED}));
    let deeds = ok(case.owner.get(&case.url(&format!("{DRIVERS}/deeds"))))["deeds"].take();
    let mut quotes = column(&column(&deeds, "quote").into(), "text");
    let checked = &deeds[quotes.iter().position(|quote| quote == CHECKED).unwrap()]["supports"];
    assert_eq!(column(checked, "status"), ["possible_match", "confirmed"]);
    assert_eq!(checked[0]["requirement"]["task_id"], CHECKS);
    assert_eq!((quotes.pop().unwrap(), &deeds[2]["supports"]), (PAYROLL.into(), &json!([])));
    assert_eq!(quotes.len(), 2);
}

#[test]
fn a_confirmed_row_still_offers_its_other_likely_quotes() {
    let office = Office::open();
    let case = office.case();
    case.add(CHECKED, "self_reported");
    case.decide(json!({"verdict": "confirm", "task_id": CHECKS, "quote": PAYROLL}));
    assert_eq!(column(&row(&case)["more"], "text"), [CHECKED]);
    case.decide(json!({"verdict": "confirm", "task_id": CHECKS, "quote": CHECKED}));
    assert_eq!(row(&case)["more"], json!([]));
}

#[test]
fn a_faint_match_stands_apart_and_is_neither_counted_nor_exported() {
    let office = Office::with_settings("[embedding]\nfolder = 'none'");
    let case = office.case();
    let faint = "Cleaned pumps and valves.";
    case.add(faint, "self_reported");
    let duty = "Inspect pumps, valves, gauges, boilers, turbines, filters, hoses and tanks";
    let posting = ok(case.post("/postings", json!({"text": format!("Duties\n- {duty}")})));
    let path = case.url(&format!("/worksheets/{}", text(&posting["id"])));
    let row = &ok(case.owner.get(&path))["rows"][0];
    assert_eq!((&row["status"], &row["evidence"]), (&json!("ask_the_veteran"), &json!([])));
    assert_eq!(column(&row["faint"], "text"), [faint]);
    assert!(!case.owner.get(&format!("{path}/csv")).text.contains(faint));
}
