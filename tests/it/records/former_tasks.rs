//! A confirmation outlasts the release that listed its task.

use std::io::{Cursor, Read};

use reqwest::Method;
use serde_json::{Value, json};

use super::office::{Case, FORKLIFT, Office, column, ok, patch, text};
use crate::support::{assert_has, notes};

pub const DRIVERS: &str = "/worksheets/53-3032.00";
const CARGO: u32 = 900_199;
const ANSWER: &str = "I chained down every load.";

/// The case, on a new server of the home's present release.
fn restart(office: &mut Office, case: &mut Case) {
    office.server = office.home.serve();
    case.owner.url.clone_from(&office.server.url);
}

fn worksheet(case: &Case, path: &str) -> Value {
    ok(case.owner.get(&case.url(path)))
}

#[test]
fn a_dropped_task_keeps_its_row_and_resume_line_in_every_format() {
    let mut office = Office::open();
    let mut case = office.case();
    let finding = case.decide(json!({"verdict": "confirm", "task_id": CARGO, "answer": ANSWER}));
    let words = text(&finding["duty"]).to_lowercase();
    case.decide(json!({"verdict": "confirm", "duty": words, "quote": FORKLIFT}));
    office.home.import_without(&CARGO.to_string());
    restart(&mut office, &mut case);

    let sheet = worksheet(&case, DRIVERS);
    let row = &sheet["rows"][5];
    assert_eq!(column(&sheet["resume"], "text"), [ANSWER, FORKLIFT]);
    assert_eq!(
        (&row["status"], &row["requirement"]["task_id"]),
        (&json!("confirmed"), &json!(CARGO))
    );
    assert_eq!(row["requirement"]["source"]["version"], "sample");
    assert_has(notes(&sheet), "no longer lists");
    let note = text(&sheet["resume"][0]["note"]);
    assert_eq!(worksheet(&case, "/worksheets/29-2043.00")["resume"], json!([]));

    let csv = case.owner.get(&case.url(&format!("{DRIVERS}/csv"))).text;
    assert_has(csv.lines().find(|line| line.contains(ANSWER)).unwrap(), &note);
    let docx = case.owner.request(Method::GET, &case.url(&format!("{DRIVERS}/docx")));
    let mut docx =
        zip::ZipArchive::new(Cursor::new(docx.send().unwrap().bytes().unwrap())).unwrap();
    let mut xml = String::new();
    docx.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
    let resume = xml.split_once("For the resume").unwrap().1;
    assert!(resume.contains(ANSWER) && resume.contains(&note));

    let url = case.url(&format!("/findings/{}", text(&finding["id"])));
    ok(patch(&case.owner, &url, json!({"verdict": "reopen"})));
    assert_eq!(column(&worksheet(&case, DRIVERS)["resume"], "text"), [FORKLIFT]);
}

#[test]
fn so_does_a_task_whose_whole_occupation_is_dropped() {
    let mut office = Office::open();
    let mut case = office.case();
    case.decide(json!({"verdict": "confirm", "task_id": CARGO, "answer": ANSWER}));
    let before = worksheet(&case, DRIVERS);
    office.home.import_without("53-3032.00");
    restart(&mut office, &mut case);

    let sheet = worksheet(&case, DRIVERS);
    assert_eq!(sheet["occupation"]["title"], before["occupation"]["title"]);
    assert_eq!(column(&sheet["rows"], "status"), ["confirmed"]);
    assert_eq!(column(&sheet["resume"], "text"), [ANSWER]);
}
