//! A model proposes; a person approves.

use serde_json::{Value, json};

use super::office::{Case, FORKLIFT, Office, PAYROLL, assert_refused, column, ok, patch, text};
use crate::support::{assert_has, each, notes};

const DUTY: &str = "Operate a forklift";

fn review(case: &Case, finding: &Value, verdict: &str) -> Value {
    let url = case.url(&format!("/findings/{}", text(&finding["id"])));
    ok(patch(&case.owner, &url, json!({"verdict": verdict})))
}

#[test]
fn a_check_quotes_the_case_or_gives_a_question_to_ask() {
    let office = Office::open();
    let case = office.case();
    let found = case.check(DUTY);
    assert_eq!(found["outcome"], "needs_confirmation");
    let quote = ["layer", "text", "document", "basis"].map(|field| each(&found, field)[0]);
    assert_eq!(quote, ["case_evidence", FORKLIFT, "notes", "rater_attested"]);
    assert_eq!(ok(case.post("/check", json!({"duty": DUTY}))), found);

    let unfound = case.check("Weld steel pipe");
    assert_eq!((&unfound["outcome"], &unfound["results"]), (&json!("no_evidence"), &json!([])));
    assert_has(text(&unfound["question"]), "Weld steel pipe");
}

#[test]
fn a_proposal_waits_in_the_queue_until_a_counselor_confirms_it() {
    let office = Office::open();
    let case = office.case();
    let proposal = ok(case.propose(DUTY, FORKLIFT));
    assert_eq!(proposal["outcome"], "in_review");
    assert_eq!(ok(case.propose(DUTY, FORKLIFT))["results"], proposal["results"]);
    assert_eq!(case.check(DUTY)["outcome"], "needs_confirmation");
    assert_eq!(ok(case.owner.get("/v1/proposals"))[0]["findings"], proposal["results"]);

    review(&case, &proposal["results"][0], "confirm");
    assert_eq!(case.check(DUTY)["outcome"], "confirmed");
    assert_eq!(ok(case.owner.get("/v1/proposals")), json!([]));
}

#[test]
fn a_proposal_must_quote_the_case_and_keeps_its_whole_passage() {
    let office = Office::open();
    let case = office.case();
    case.add("Never operated a crane.", "self_reported");
    for quote in ["Operated a crane daily.", "operated a forklift", "a", ".*"] {
        assert_refused(case.propose(DUTY, quote), 400, "`quote`");
    }
    let quoted = |words| ok(case.propose(DUTY, words))["results"][0]["quote"]["text"].clone();
    assert_eq!(quoted("operated  a\ncrane"), "Never operated a crane.");
}

#[test]
fn a_confirmation_holds_for_that_very_duty_in_that_case_only() {
    let office = Office::open();
    let (case, other) = (office.case(), office.case());
    case.decide(json!({"verdict": "confirm", "duty": DUTY, "quote": FORKLIFT}));
    assert_eq!(case.check(" operate a  FORKLIFT. ")["outcome"], "confirmed");
    assert_eq!(case.check("Operate forklifts")["outcome"], "needs_confirmation");
    assert_eq!(other.check(DUTY)["outcome"], "needs_confirmation");
}

#[test]
fn a_task_id_stands_for_its_own_wording() {
    let office = Office::open();
    let case = office.case();
    let occupation = case.agent.tool("get_occupation", json!({"occupation": "53-3032.00"}));
    let task = &occupation["results"][0]["tasks"][0];
    case.decide(
        json!({"verdict": "confirm", "task_id": task["task_id"], "answer": "Daily, for years."}),
    );
    assert_eq!(case.check(&text(&task["text"]))["outcome"], "confirmed");
    let by_id =
        case.agent.tool("check_evidence", json!({"duty": "Fly jets", "task_id": task["task_id"]}));
    assert_eq!((&by_id["outcome"], &by_id["duty"]), (&json!("confirmed"), &task["text"]));
    assert_refused(
        case.post("/findings", json!({"verdict": "reject", "task_id": 99_999_999})),
        400,
        "task",
    );
}

#[test]
fn a_confirmation_rests_on_a_quote_or_the_veterans_own_answer() {
    let office = Office::open();
    let (case, duty) = (office.case(), "Weld steel pipe");
    assert_refused(
        case.post("/findings", json!({"verdict": "confirm", "duty": duty})),
        400,
        "answer",
    );
    let both = json!({"verdict": "confirm", "duty": duty, "quote": PAYROLL, "answer": "Yes"});
    assert_refused(case.post("/findings", both), 400, "only one");

    case.decide(json!({"verdict": "confirm", "duty": duty, "answer": "I welded fuel lines."}));
    let reply = case.check(duty);
    assert_eq!(reply["outcome"], "confirmed");
    assert_eq!(
        [each(&reply, "text"), each(&reply, "basis")],
        [["I welded fuel lines."], ["self_reported"]]
    );
}

#[test]
fn a_rejected_quote_stays_out_whatever_is_proposed_until_a_counselor_reopens_it() {
    let office = Office::open();
    let case = office.case();
    let document = case.read()["documents"][0]["id"].clone();
    let finding = case
        .decide(json!({"verdict": "reject", "duty": DUTY, "document_id": document, "passage": 1}));
    assert_eq!(ok(case.propose(DUTY, FORKLIFT))["results"][0]["status"], "rejected");
    assert_eq!(case.check(DUTY)["outcome"], "no_evidence");

    let reopened = review(&case, &finding, "reopen");
    assert_eq!(column(&reopened["history"], "status"), ["rejected", "in_review"]);
    assert_eq!(each(&case.check(DUTY), "text"), [FORKLIFT]);
}

#[test]
fn the_latest_decision_on_a_duty_stands() {
    let office = Office::open();
    let case = office.case();
    let confirmation = json!({"verdict": "confirm", "duty": DUTY, "quote": FORKLIFT});
    case.decide(confirmation.clone());
    case.decide(json!({"verdict": "reject", "duty": DUTY, "answer": "That was my sergeant."}));
    assert_eq!(case.check(DUTY)["outcome"], "no_evidence");
    assert_has(notes(&case.check(DUTY)), "did not confirm");

    let history = case.decide(confirmation)["history"].clone();
    assert_eq!(column(&history, "status"), ["confirmed", "rejected", "confirmed"]);
    assert_eq!(case.check(DUTY)["outcome"], "confirmed");
}
