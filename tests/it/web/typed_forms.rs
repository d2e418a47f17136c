//! Forms that are read into the input types of the API and the command line.

use super::Browser;
use crate::support::{Home, assert_has};

#[test]
fn a_list_is_typed_in_one_box_and_a_blank_box_is_left_out() {
    let home = Home::sample();
    let server = home.serve();
    let browser = Browser::first(&server);
    let row = |codes| {
        [
            ("military_code", " 99z "),
            ("military_title", "Medic & driver, 100% + more"),
            ("service", "Army"),
            ("personnel_category", "enlisted"),
            ("since", ""),
            ("onet_codes", codes),
            ("source", "An invented notice"),
        ]
    };
    let page = browser.get(&browser.submit("/library/rows", &row("29-2042.00; 53-3032"))).text;
    for shown in ["99Z", "driver, 100% + more", "29-2042.00", "53-3032.00"] {
        assert_has(&page, shown);
    }
    for codes in ["29-2042.00, nurse", " "] {
        let refused = browser.post("/library/rows", &row(codes));
        assert_eq!(refused.status, 400);
        assert_has(&refused.text, "The onet codes can");
        assert_has(&refused.text, "looks like 29-2043.00");
    }
}

#[test]
fn a_refusal_names_the_box_and_not_the_field() {
    let home = Home::sample();
    let server = home.serve();
    let browser = Browser::first(&server);
    let history = browser.submit("/cases", &[("label", "File 1")]) + "/history";
    let refused = browser.post(&history, &[("military_code", "88M"), ("end_date", "soon")]);
    assert_eq!(refused.status, 400);
    assert_has(&refused.text, "The end date can");
    assert_has(&refused.text, "a year or a month");
}
