//! A job posting as a worksheet's target. The postings are invented.

use serde_json::{Value, json};

use super::office::{
    Case, FORKLIFT, Office, assert_refused, column, delete, ok, patch, run_as, text,
};
use crate::support::assert_has;

const COMPANY: &str = include_str!("../../../fixtures/postings/company.txt");
const FEDERAL: &str = include_str!("../../../fixtures/postings/federal.txt");
const MARKER: &str = "xylomarker";

#[track_caller]
fn add(case: &Case, posting: &str) -> Value {
    ok(case.post("/postings", json!({"text": posting})))
}

#[track_caller]
fn worksheet(case: &Case, posting: &Value) -> Value {
    ok(case.owner.get(&case.url(&format!("/worksheets/{}", text(&posting["id"])))))
}

fn path(case: &Case, posting: &Value) -> String {
    case.url(&format!("/postings/{}", text(&posting["id"])))
}

fn lines(posting: &Value, kind: &str) -> Vec<String> {
    let lines = posting["lines"].as_array().unwrap().iter();
    lines.filter(|line| line["kind"] == kind).map(|line| text(&line["text"])).collect()
}

#[test]
fn duties_and_requirements_are_kept_and_boilerplate_is_left_out() {
    let office = Office::open();
    let case = office.case();
    let company = add(&case, COMPANY);
    assert_eq!(company["title"], "Warehouse Team Lead");
    assert_eq!(
        lines(&company, "duty"),
        [
            "Operate a forklift to load and unload trucks",
            "Count stock and correct the inventory records",
            "Explain employee benefits to new hires",
            "Train new handlers in safe lifting"
        ]
    );
    assert_eq!(
        lines(&company, "requirement"),
        [
            "High school diploma or GED",
            "Two years of warehouse experience",
            "Strong communication skills",
            "Must be able to lift 50 pounds"
        ]
    );

    let federal = add(&case, FEDERAL);
    assert_eq!(
        lines(&federal, "duty"),
        [
            "Drives vans and buses to carry patients between clinics.",
            "Inspects the vehicle before and after each trip, and reports any defect to the dispatcher.",
            "Keeps a log of mileage and fuel."
        ]
    );
    assert_eq!(
        lines(&federal, "requirement"),
        [
            "You must hold a commercial driver's license with a passenger endorsement.",
            "driving vehicles of over 26,000 pounds",
            "securing cargo for transport",
            "planning routes with maps."
        ]
    );

    // The second heading is no known one, and the third is a subheading.
    let odd = "Guard\n**You will:**\n* Verify badges\n\nARE YOU THE ONE\n* 2+ years in security\n* A guard card\n\nAt night:\n* Patrol the grounds";
    let odd = add(&case, odd);
    assert_eq!(lines(&odd, "duty"), ["Verify badges", "Patrol the grounds"]);
    assert_eq!(lines(&odd, "requirement"), ["2+ years in security", "A guard card"]);

    let prose = "Line Cook\nWe are a busy diner. You will grill meats and prepare sauces. A food handler's card is required. We offer paid time off.";
    let prose = add(&case, prose);
    assert_eq!(lines(&prose, "duty"), ["You will grill meats and prepare sauces."]);
    assert_eq!(lines(&prose, "requirement"), ["A food handler's card is required."]);
}

#[test]
fn a_postings_lines_are_rows_to_decide_and_never_evidence() {
    let office = Office::open();
    let case = office.case();
    let posting = add(&case, COMPANY);
    let sheet = worksheet(&case, &posting);
    let (forklift, stock) = (&sheet["rows"][0], &sheet["rows"][1]);
    assert_eq!([&forklift["status"], &stock["status"]], ["possible_match", "ask_the_veteran"]);
    assert_eq!(forklift["evidence"][0]["text"], FORKLIFT);
    assert_eq!([&forklift["requirement"]["layer"], &posting["layer"]], ["reference_passage"; 2]);

    let duty = text(&stock["requirement"]["text"]);
    assert_eq!(case.check(&duty)["outcome"], "no_evidence");
    assert_eq!(ok(case.post("/search", json!({"words": "inventory"})))["total"], 0);
    let confirm = json!({"verdict": "confirm", "duty": duty, "quote": duty});
    assert_refused(case.post("/findings", confirm), 400, "not a passage of this case");
    assert!(!case.agent.tool("get_case", json!({})).to_string().contains("inventory"));

    let duty = &forklift["requirement"]["text"];
    case.decide(json!({"verdict": "confirm", "duty": duty, "quote": FORKLIFT}));
    assert_eq!(column(&worksheet(&case, &posting)["resume"], "text"), [FORKLIFT]);
    let csv = case.owner.get(&case.url(&format!("/worksheets/{}/csv", text(&posting["id"])))).text;
    assert_has(&csv, "reference_passage,Job posting: Warehouse Team Lead");
    assert_eq!(csv.lines().count(), 9);
    assert_eq!(ok(case.owner.get(&case.url("/export")))["postings"], json!([posting]));

    let other = office.case();
    let foreign = other.owner.get(&other.url(&format!("/worksheets/{}", text(&posting["id"]))));
    assert_refused(foreign, 404, "no such posting");
}

#[test]
fn a_misread_line_is_corrected_and_bad_input_is_refused() {
    let office = Office::open();
    let case = office.case();
    let posting = add(&case, COMPANY);
    let mark = |lines, kind| {
        patch(&case.owner, &path(&case, &posting), json!({"lines": lines, "kind": kind}))
    };
    let first = worksheet(&case, &posting)["rows"][0]["requirement"].take();
    ok(mark(json!([first["line"]]), "left_out"));
    assert_ne!(worksheet(&case, &posting)["rows"][0]["requirement"], first);
    ok(mark(json!([first["line"]]), "duty"));
    assert_eq!(worksheet(&case, &posting)["rows"][0]["requirement"], first);
    assert_refused(mark(json!([999]), "duty"), 400, "no line 999");

    let paste = |text: &str| case.post("/postings", json!({"text": text}));
    assert_refused(paste("Benefits\nFree boots every year."), 400, "No duty or requirement");
    assert_refused(paste(&"Drive a truck. ".repeat(10_000)), 413, "100,000 characters");
    assert_eq!(ok(case.owner.get(&case.url("/postings"))).as_array().unwrap().len(), 1);
}

#[test]
fn a_deleted_posting_leaves_nothing_but_what_stands_without_it() {
    let office = Office::open();
    let case = office.case();
    let (earlier, shared, own) =
        ("Prepare the payroll", "Sort the sharedmarker mail", format!("Repair {MARKER} radios"));
    let answer = |duty: &str| {
        case.decide(json!({"verdict": "confirm", "duty": duty, "answer": "I did, for a year."}))
    };
    answer(earlier);
    let first = add(&case, &format!("{MARKER}\nDuties\n- {earlier}\n- {shared}\n- {own}"));
    let second = add(&case, &format!("Clerk\nDuties\n- {shared}"));
    answer(shared);
    answer(&own);
    assert!(!office.traces_of(MARKER).is_empty());

    ok(delete(&case.owner, &path(&case, &first)));
    assert_eq!(office.traces_of(MARKER), [""; 0]);
    assert_eq!(column(&case.read()["findings"], "duty"), [earlier, shared]);
    ok(delete(&case.owner, &path(&case, &second)));
    assert_eq!(office.traces_of("sharedmarker"), [""; 0]);
    assert_eq!(column(&case.read()["findings"], "duty"), [earlier]);
}

#[test]
fn a_decision_stays_on_its_line_when_a_name_in_it_is_masked() {
    let office = Office::open();
    let case = office.case();
    let duty = "Load trucks for Zebulon each day";
    let posting = add(&case, &format!("Loader\nDuties\n- {duty}"));
    case.decide(json!({"verdict": "confirm", "duty": duty, "quote": FORKLIFT}));
    ok(case.post("/mask", json!({"name": "Zebulon"})));
    assert_eq!(office.traces_of("Zebulon"), [""; 0]);
    assert_eq!(worksheet(&case, &posting)["rows"][0]["status"], "confirmed");
}

#[test]
fn the_commands_keep_a_posting_and_show_its_worksheet() {
    let office = Office::open();
    let token = text(&office.home.json(&["token", "add", "counselor"])["token"]);
    let case = office.case();
    let run = |command, rest: &[&str], input| {
        run_as(&office.home, &token, &[&["case", command, &case.id], rest].concat(), input)
    };
    assert_has(run("add-posting", &["-"], COMPANY), "Duties: 4. Requirements: 4.");
    let id = &text(&ok(case.owner.get(&case.url("/postings")))[0]["id"]);
    assert_has(run("postings", &[], ""), id);
    assert_has(run("mark-posting", &[id, "requirement", "1"], ""), "Requirements: 5.");
    assert_has(run("worksheet", &[id], ""), "Possible match: 1");
    assert_has(run("worksheet", &[id, "--by-deed"], ""), "monthly payroll");
    assert_has(run("worksheet", &["53-3032.00", "--export", "csv"], ""), "onet_code,");
    assert_has(run("search", &["payroll"], ""), "120 soldiers");
    run("delete-posting", &[id], "");
    assert_has(run("postings", &[], ""), "There are none.");
}
