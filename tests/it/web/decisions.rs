//! Deciding from pages that may be stale, and what becomes of an undone answer.

use regex::Regex;
use serde_json::json;

use super::{Browser, secret};
use crate::support::{Home, Response, assert_has};

const TASK: &str = "Check tires, lights, brakes and couplings before each trip.";
const WORKSHEET: &str = "/worksheets/53-3032.00";

/// Sends the page's first form that holds `mark`, with its hidden fields and `more`.
#[track_caller]
pub fn send(
    browser: &Browser,
    path: &str,
    page: &str,
    mark: &str,
    more: &[(&str, &str)],
) -> Response {
    let mut forms = page.split("<form").skip(1).map(|rest| rest.split("</form>").next().unwrap());
    let form = forms.find(|form| form.contains(mark)).unwrap_or_else(|| panic!("{mark}: {page}"));
    let hidden = Regex::new(r#"type="hidden" name="(\w+)" value="([^"]*)""#).unwrap();
    let fields = hidden.captures_iter(form).map(|field| field.extract().1.into());
    browser.post(path, &fields.chain(more.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn every_page_with_a_decision_tells_of_a_colleagues_and_saves_nothing() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let (other, case) = (first.colleague("other", "counselor"), first.open_case("a", TASK));
    first.submit(&format!("{case}/settings/share"), &[("name", "other")]);
    let agent = server.with_token(&secret(&first.post(&format!("{case}/settings/tokens"), &[])));
    agent.tool("propose_evidence", json!({"duty": TASK, "quote": TASK}));
    let decisions = format!("{case}/decisions");
    let search = [("question", TASK), ("case", &case["/cases/".len()..])];
    let stale = [
        (other.get(&case).text, "<h2>Findings"),
        (other.get("/review").text, "<h1>Review"),
        (other.get(&format!("{case}{WORKSHEET}")).text, "For the resume"),
        (other.post("/search", &search).text, "<h2>Findings"),
    ];
    let decide = |browser, page: &str, verdict| {
        send(browser, &decisions, page, ">Reject <", &[("verdict", verdict)])
    };
    assert_eq!(decide(&first, &first.get("/review").text, "confirm").status, 303);

    for (page, shown_again) in &stale {
        let refused = decide(&other, page, "reject");
        assert_eq!(refused.status, 409);
        assert_has(&refused.text, "first confirmed this duty");
        assert_has(&refused.text, shown_again);
    }
    let row = stale[2].0.split(r#"id="task-900198""#).nth(1).unwrap();
    let answer = [("answer", "A long account."), ("verdict", "confirm")];
    let refused = send(&other, &decisions, row, "<textarea", &answer);
    assert_eq!(refused.status, 409);
    assert_eq!(agent.tool("check_evidence", json!({"duty": TASK}))["outcome"], "confirmed");

    let saved = send(&other, &decisions, &refused.text, "A long account.</textarea>", &answer);
    assert_eq!(saved.status, 303);
}

#[test]
fn an_undone_answer_is_seen_restored_and_deleted() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    for page in ["", WORKSHEET] {
        let case = first.open_case("a", "Fed the horses.");
        let answer = [("verdict", "confirm"), ("task", "900199"), ("answer", "I tarped a zebra.")];
        first.submit(&format!("{case}/decisions"), &answer);
        let read = || first.get(&format!("{case}{page}")).text;
        let press = |button, action, more: &[_]| {
            assert_eq!(send(&first, &format!("{case}{action}"), &read(), button, more).status, 303);
        };
        press(">Undo<", "/decisions", &[("verdict", "reopen")]);
        assert_has(read(), "I tarped a zebra.");
        press(r#"value="confirm">Restore<"#, "/decisions", &[("verdict", "confirm")]);
        assert_has(first.get(&format!("{case}{WORKSHEET}/csv")).text, "I tarped a zebra.");

        press(">Undo<", "/decisions", &[("verdict", "reopen")]);
        press(">Delete for good<", "/findings/delete", &[]);
        assert!(!first.get(&format!("{case}/export")).text.contains("zebra"));
    }
}

#[test]
fn a_task_that_the_release_has_dropped_stays_on_the_page_with_a_note() {
    let home = Home::sample();
    let server = home.serve();
    let mut first = Browser::first(&server);
    let case = first.open_case("a", "Fed the horses.");
    let answer = [("verdict", "confirm"), ("task", "900199"), ("answer", "I tarped a zebra.")];
    first.submit(&format!("{case}/decisions"), &answer);
    home.import_without("900199");
    let server = home.serve();
    first.client.url.clone_from(&server.url);

    let page = first.get(&format!("{case}{WORKSHEET}")).text;
    for part in <[&str; 2]>::from(page.split_once("<h2>For the resume").unwrap()) {
        assert_has(part, "I tarped a zebra.");
        assert_has(part, "does not list this task");
    }
}

#[test]
fn deleting_a_library_item_asks_first() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let item = first.submit("/library/terms", &[("term", "ZQT"), ("meaning", "zebra")]);
    let item = item.split('?').next().unwrap();
    let page = first.get(item).text;
    let delete = |more| send(&first, &format!("{item}/delete"), &page, "Delete the item", more);
    assert_eq!(delete(&[]).status, 400);
    assert_eq!(delete(&[("certain", "yes")]).status, 303);
    assert_eq!(first.get(item).status, 404);
}
