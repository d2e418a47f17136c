//! Adding, previewing and trimming a case's documents.

use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use super::office::{Case, FORKLIFT, Office, PAYROLL, assert_refused, column, ok, patch};
use crate::support::{Response, each};

fn upload(case: &Case, name: &'static str, bytes: Vec<u8>, drop: &'static str) -> Response {
    let form = Form::new().text("basis", "service_record").text("drop", drop);
    let form = form.part("file", Part::bytes(bytes).file_name(name));
    Response::of(case.owner.request(Method::POST, &case.url("/documents")).multipart(form))
}

#[test]
fn nothing_private_is_ever_stored() {
    let office = Office::open();
    let case = office.case();
    let document = json!({"name": "DD-214 123-45-6789", "text": "SSN 123-45-6789. Drove trucks.", "basis": "service_record"});
    assert_eq!(
        ok(case.post("/documents", document))["masked"],
        json!({"social_security_number": 1})
    );
    case.decide(
        json!({"verdict": "confirm", "duty": "drive 123-45-6789", "answer": "Mine is 123-45-6789"}),
    );
    assert!(office.traces_of("123-45-6789").is_empty());
}

#[test]
fn a_preview_stores_nothing_and_numbers_the_passages_to_drop() {
    let office = Office::open();
    let case = Case::open(&office.counselor, "Preview");
    let words = format!("{FORKLIFT} Was treated for quixotitis.\u{c}{PAYROLL}");
    let preview = ok(case.post("/preview", json!({"text": words, "basis": "self_reported"})));
    assert_eq!(column(&preview["passages"], "page"), [1, 1, 2]);
    assert_eq!(case.read()["documents"], json!([]));

    let stored =
        ok(case.post("/documents", json!({"text": words, "basis": "self_reported", "drop": [2]})));
    assert_eq!(column(&stored["passages"], "number"), [1, 3]);
    let [start, end] =
        ["start", "end"].map(|field| stored["passages"][1][field].as_u64().unwrap() as usize);
    assert_eq!(&stored["text"].as_str().unwrap()[start..end], PAYROLL);
    assert!(office.traces_of("quixotitis").is_empty());
}

#[test]
fn passages_keep_their_findings_and_stay_searchable_when_another_is_dropped() {
    let office = Office::open();
    let case = Case::open(&office.counselor, "Trimmed");
    let drop = case.add(&format!("{FORKLIFT} {PAYROLL}"), "self_reported") + "/drop";
    ok(case.propose("drive", FORKLIFT));
    ok(case.propose("pay", PAYROLL));
    assert_refused(case.post(&drop, json!({"passages": [9]})), 400, "no passage 9");
    assert_refused(case.post(&drop, json!({"passages": [1, 2]})), 400, "every passage");

    ok(case.post(&drop, json!({"passages": [1]})));
    assert_eq!(column(&case.read()["findings"], "duty"), ["pay"]);
    assert_eq!(each(&case.check("prepare payroll"), "text"), [PAYROLL]);
    assert_eq!(case.check("operate a forklift")["outcome"], "no_evidence");
}

#[test]
fn a_file_is_uploaded_as_a_form() {
    let office = Office::open();
    let case = Case::open(&office.counselor, "Upload");
    let utf16 = format!("\u{feff}{FORKLIFT}\r\n\r\n{PAYROLL}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let document = ok(upload(&case, "NCOER.txt", utf16, "1"));
    assert_eq!(document["name"], "NCOER.txt");
    assert_eq!(column(&document["passages"], "text"), [PAYROLL]);
}

#[test]
fn a_bad_document_is_refused_with_the_cause() {
    let office = Office::open();
    let case = Case::open(&office.counselor, "Refusals");
    assert_refused(upload(&case, "eval.pdf", b"%PDF-1.7 cut off".into(), ""), 400, "aste");
    assert_refused(upload(&case, "big.txt", vec![b'a'; (20 << 20) + 1], ""), 413, "20 MB");
    assert_refused(upload(&case, "eval.txt", FORKLIFT.into(), "two"), 400, "`drop`");
    assert_refused(case.post("/documents", json!({"text": FORKLIFT})), 400, "basis");
    assert_refused(case.post("/documents", json!({"basis": "self_reported"})), 400, "`text`");
    assert_eq!(case.read()["documents"], json!([]));
}

#[test]
fn a_standard_description_is_never_evidence() {
    let office = Office::open();
    let (case, duty) = (Case::open(&office.counselor, "VMET"), "operate a forklift");
    let document = case.add(FORKLIFT, "service_record");
    let confirmation = json!({"verdict": "confirm", "duty": duty, "quote": FORKLIFT});
    case.decide(confirmation.clone());

    ok(patch(&case.owner, &case.url(&document), json!({"basis": "standard_description"})));
    assert_eq!(case.check(duty)["outcome"], "no_evidence");
    assert_refused(case.propose(duty, FORKLIFT), 400, "standard description");
    assert_refused(case.post("/findings", confirmation), 400, "standard description");
}
