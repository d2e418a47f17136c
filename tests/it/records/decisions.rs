//! A counselor's decision holds: against repeats, copies of its words, and stale readers.

use serde_json::{Value, json};

use super::office::{
    Case, FORKLIFT, Office, PAYROLL, assert_refused, column, delete, ok, patch, text,
};
use crate::support::{Response, Run, assert_has, each, notes};

const DUTY: &str = "Operate a forklift";

fn url(case: &Case, finding: &Value) -> String {
    case.url(&format!("/findings/{}", text(&finding["id"])))
}

fn review(case: &Case, finding: &Value, verdict: &str) -> Response {
    patch(&case.owner, &url(case, finding), json!({"verdict": verdict}))
}

fn statuses(case: &Case) -> Vec<Value> {
    column(&case.read()["findings"], "status")
}

fn is_ruled_out(case: &Case) -> bool {
    notes(&case.check(DUTY)).contains("did not confirm")
}

/// A decision on the first passage of the case's `document`th document.
fn on_passage(case: &Case, verdict: &str, document: usize) -> Value {
    let id = &case.read()["documents"][document]["id"];
    case.decide(json!({"verdict": verdict, "duty": DUTY, "document_id": id, "passage": 1}))
}

#[test]
fn what_has_been_decided_is_not_proposed_again() {
    let office = Office::open();
    for (decision, outcome) in [
        (json!({"verdict": "confirm", "duty": DUTY, "quote": FORKLIFT}), "confirmed"),
        (json!({"verdict": "reject", "duty": DUTY, "quote": FORKLIFT}), "no_evidence"),
        (json!({"verdict": "reject", "duty": DUTY}), "no_evidence"),
    ] {
        let case = office.case();
        let finding = case.decide(decision);
        let repeat = ok(case.propose("operate a FORKLIFT.", "load and unload trucks"));
        assert_eq!((&repeat["outcome"], &repeat["results"]), (&json!(outcome), &json!([finding])));
        assert_has(notes(&repeat), "nothing was added");
        assert_eq!(ok(case.owner.get("/v1/proposals")), json!([]));
    }
}

#[test]
fn other_words_and_other_duties_can_still_be_proposed() {
    let office = Office::open();
    let case = office.case();
    case.decide(json!({"verdict": "reject", "duty": DUTY, "quote": FORKLIFT}));
    for (duty, quote) in [(DUTY, PAYROLL), ("Load trucks", FORKLIFT)] {
        assert_eq!(ok(case.propose(duty, quote))["outcome"], "in_review");
    }
}

#[test]
fn a_rejection_covers_its_words_in_any_document_and_outlives_its_own() {
    let office = Office::open();
    let case = office.case();
    case.add(FORKLIFT, "self_reported");
    let rejection = on_passage(&case, "reject", 0);
    case.add("- OPERATED a forklift to load and\nunload trucks\n- Swept", "service_record");
    assert_eq!(case.check(DUTY)["outcome"], "no_evidence");
    assert_eq!(ok(case.propose(DUTY, "OPERATED a forklift"))["outcome"], "no_evidence");

    let first = text(&case.read()["documents"][0]["id"]);
    ok(delete(&case.owner, &case.url(&format!("/documents/{first}"))));
    assert_eq!(case.check(DUTY)["outcome"], "no_evidence");

    ok(review(&case, &rejection, "reopen"));
    assert_eq!(each(&case.check(DUTY), "text").len(), 2);
}

#[test]
fn the_same_words_never_hold_two_verdicts() {
    let office = Office::open();
    let case = office.case();
    case.add(FORKLIFT, "self_reported");
    let proposal = ok(case.propose(DUTY, FORKLIFT))["results"][0].take();
    assert_eq!(on_passage(&case, "confirm", 1)["quote"]["basis"], "self_reported");
    assert_eq!(statuses(&case), ["withdrawn", "confirmed"]);

    ok(review(&case, &proposal, "reject"));
    assert_eq!(statuses(&case), ["withdrawn", "confirmed"]);
    on_passage(&case, "confirm", 0);
    assert_eq!(statuses(&case), ["confirmed", "confirmed"]);
    on_passage(&case, "reject", 0);
    assert_eq!(statuses(&case), ["rejected", "rejected"]);
    on_passage(&case, "reopen", 1);
    assert_eq!(statuses(&case), ["withdrawn", "in_review"]);
}

#[test]
fn every_way_of_taking_a_ruling_back_ends_it_and_reopens_what_went_with_it() {
    let office = Office::open();
    let ways: [fn(&Case, &Value, &Value) -> Response; 4] = [
        |case, _, _| case.post("/findings", json!({"verdict": "reopen", "duty": DUTY})),
        |case, _, ruling| review(case, ruling, "reopen"),
        |case, answer, _| review(case, answer, "reopen"),
        |case, _, ruling| delete(&case.owner, &url(case, ruling)),
    ];
    for take_back in ways {
        let case = office.case();
        let answer = case.decide(json!({"verdict": "confirm", "duty": DUTY, "answer": "Daily."}));
        ok(case.propose(DUTY, FORKLIFT));
        case.decide(json!({"verdict": "reject", "duty": DUTY, "quote": PAYROLL}));
        let ruling = case.decide(json!({"verdict": "reject", "duty": DUTY}));
        assert!(is_ruled_out(&case));

        ok(take_back(&case, &answer, &ruling));
        assert_eq!(statuses(&case)[..3], ["withdrawn", "in_review", "rejected"]);
        assert_eq!(each(&case.check(DUTY), "text"), [FORKLIFT]);
    }
}

#[test]
fn deleting_an_answer_that_went_with_a_ruling_leaves_the_ruling() {
    let office = Office::open();
    let case = office.case();
    let answer = case.decide(json!({"verdict": "confirm", "duty": DUTY, "answer": "Daily."}));
    case.decide(json!({"verdict": "reject", "duty": DUTY, "answer": "It was my sergeant."}));
    ok(delete(&case.owner, &url(&case, &answer)));
    assert!(is_ruled_out(&case));
    case.decide(json!({"verdict": "reopen", "duty": DUTY}));
    assert!(!is_ruled_out(&case));
}

#[test]
fn a_decision_that_names_a_revision_is_refused_once_a_colleague_has_decided_its_duty() {
    let office = Office::open();
    let case = office.case();
    let token = text(&office.home.json(&["user", "add", "pat", "--role", "counselor"])["token"]);
    let colleague = office.server.with_token(&token);
    ok(case.post("/counselors", json!({"name": "pat"})));
    let seen = case.read()["revision"].take();
    let proposal = ok(case.propose(DUTY, FORKLIFT))["results"][0].take();
    let confirm = json!({"verdict": "confirm", "revision": seen});
    for _ in 0..2 {
        ok(patch(&case.owner, &url(&case, &proposal), confirm.clone()));
    }

    let reject = json!({"verdict": "reject", "revision": seen});
    for client in [&colleague, &case.owner] {
        let refused = patch(client, &url(&case, &proposal), reject.clone());
        assert_refused(refused, 409, "counselor confirmed this duty");
    }
    let rule_out = |duty, revision: &Value| {
        let decision = json!({"verdict": "reject", "duty": duty, "revision": revision});
        colleague.post(&case.url("/findings"), decision)
    };
    assert_refused(rule_out(DUTY, &seen), 409, "Nothing was saved");
    let arguments = ["case", "decide", &case.id, "reject", DUTY, "--revision", &seen.to_string()];
    let run = Run::of(office.home.command(&arguments).env("DUTYREF_TOKEN", &token), "");
    assert_has(run.stderr, "Nothing was saved");
    assert_eq!(case.check(DUTY)["outcome"], "confirmed");

    ok(rule_out("Weld pipe", &seen));
    ok(rule_out(DUTY, &case.read()["revision"]));
    assert!(is_ruled_out(&case));
}
