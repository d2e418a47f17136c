//! A program, a terminal and a page are each told the next step in their own words.

use serde_json::json;

use super::Browser;
use crate::support::{Home, assert_has};

#[test]
fn each_interface_words_a_note_for_its_reader() {
    let home = Home::shared();
    let reply = home.tool("lookup_crosswalk", json!({"military_code": "99Z9"}));
    assert_has(
        reply["notes"][0].as_str().unwrap(),
        "that. Check it against the DD-214, or describe the duties to match_occupations.",
    );
    assert_eq!(home.json(&["lookup", "99Z9"])["notes"], reply["notes"]);
    assert_has(
        Browser::anonymous(&home.serve()).search("99Z9"),
        "describe the duties in the search box.",
    );

    for command in [["lookup", "99Z9"], ["ask", "11B"], ["lookup", "91B"], ["occupation", "zzqx"]] {
        let printed = home.ok(&command);
        assert_has(&printed, "`dutyref");
        assert!(!printed.contains("match_occupations") && !printed.contains("as_of"), "{printed}");
    }
}

#[test]
fn a_refused_query_names_no_tool_on_the_page() {
    let home = Home::sample();
    let server = home.serve();
    let page = Browser::first(&server).post("/explore", &[("sql", "SELECT * FROM nowhere")]);
    assert_has(
        &page.text,
        "no such table: nowhere. Check it against the list of tables and columns.",
    );
}
