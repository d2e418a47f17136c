//! Correcting a worksheet without scripts, and without the model.

use super::decisions::send;
use super::{Browser, location};
use crate::support::{Home, assert_has};

const CHECKED: &str = "Checked tires, lights, brakes and couplings before each trip.";

/// The page from that row on.
fn from_row<'a>(page: &'a str, id: &str) -> &'a str {
    page.split_once(&format!(r#"id="{id}""#)).unwrap().1
}

#[test]
fn a_row_is_rejected_searched_from_and_ruled_out() {
    let home = Home::sample();
    let server = home.configure("[embedding]\nfolder = 'none'").serve();
    let first = Browser::first(&server);
    let case = first.open_case("a", &format!("{CHECKED} Fed the <b>zebras</b> daily."));
    let (sheet, decisions) = (format!("{case}/worksheets/53-3032.00"), format!("{case}/decisions"));
    let read = || first.get(&sheet).text;
    let press = |page: &str, button, verdict| {
        let row = from_row(page, "task-900198");
        let sent = send(&first, &decisions, row, button, &[("verdict", verdict)]);
        assert_eq!(location(&sent), format!("{sheet}#task-900198"));
        read()
    };
    assert_has(read(), "by its words");

    let rejected = press(&read(), ">Reject <", "reject");
    assert_has(&rejected, &format!("<s>{CHECKED}</s>"));
    assert_has(&rejected, "Possible match: 0");
    assert_has(press(&rejected, ">Undo<", "reopen"), "Possible match: 1");

    let ruled_out = press(&read(), "No, never did that", "reject");
    assert_has(&ruled_out, "Ruled out: 1");
    assert_has(press(&ruled_out, ">Undo<", "reopen"), "Ruled out: 0");

    let found = first.post(&sheet, &[("row", "task-900198"), ("words", "zebra")]).text;
    assert!(!found.contains("<b>zebras"));
    let attached = press(&found, ">Attach<", "confirm");
    assert_has(from_row(&attached, "resume"), "zebras");
    assert_has(first.get(&format!("{sheet}?view=deeds")).text, "What the veteran did");
}

#[test]
fn a_refused_posting_is_kept_in_its_box_and_a_deletion_asks_first() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.open_case("a", CHECKED);
    let refused = first.post(&format!("{case}/postings"), &[("posting", "Benefits\nFree zebras")]);
    assert_eq!(refused.status, 400);
    assert_has(refused.text, "Free zebras</textarea>");

    let posting = "<i>Driver</i>\nDuties\n- Check tires, lights and brakes";
    let sheet = first.submit(&format!("{case}/postings"), &[("posting", posting)]);
    let page = first.get(&sheet).text;
    assert!(!page.contains("<i>Driver"));
    let decided =
        send(&first, &format!("{case}/decisions"), &page, ">Confirm <", &[("verdict", "confirm")]);
    assert_has(first.get(&location(&decided)).text, "Confirmed: 1");

    let delete = format!("{}/delete", sheet.replace("worksheets", "postings"));
    assert_eq!(first.post(&delete, &[]).status, 400);
    first.submit(&delete, &[("certain", "yes")]);
    assert_eq!(first.get(&sheet).status, 404);
}
