use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use super::{Browser, capture, location, secret};
use crate::support::{Home, Response, assert_has};

#[test]
fn markup_stays_text_on_every_page_that_shows_it() {
    let home = Home::sample();
    let server = home.serve();
    let (first, markup) = (Browser::first(&server), r#"</textarea>"><img src=x onerror=zebra>"#);
    let case = first.open_case(markup, markup);
    first.submit(
        &format!("{case}/decisions"),
        &[("verdict", "confirm"), ("duty", markup), ("answer", markup)],
    );
    first.submit(&format!("{case}/history"), &[("military_code", markup)]);
    let item = first.submit("/library/terms", &[("term", markup), ("meaning", markup)]);
    let document = capture(&first.get(&case).text, r#"href="(/cases/\w+/documents/\w+)""#);
    let paths = ["/", "/cases", "/review", &case, &document, &item, &format!("{case}/settings")];
    for page in paths.map(|path| first.get(path).text).into_iter().chain([first.search(markup)]) {
        assert_has(&page, "onerror=zebra");
        assert!(!page.contains("<img"), "{page}");
    }
}

#[test]
fn a_preview_is_masked_and_a_ticked_passage_is_never_stored() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.submit("/cases", &[("label", "a")]);
    let form = [
        ("text", "SSN 000-12-3456.\n\nFed a zebra.\n\nWelded pipe."),
        ("basis", "self_reported"),
        ("drop-0", "2"),
    ];
    let preview = first.post(&format!("{case}/preview"), &form).text;
    assert!(preview.contains("zebra") && !preview.contains("3456"));
    first.submit(&format!("{case}/documents"), &form);
    let export = first.get(&format!("{case}/export")).text;
    assert!(export.contains("Welded pipe.") && !export.contains("zebra"));
}

#[test]
fn several_files_are_uploaded_at_once_and_an_empty_file_field_is_ignored() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.submit("/cases", &[("label", "a")]);
    let mut form = Form::new().text("csrf", first.csrf.clone()).text("basis", "self_reported");
    for (name, text) in [("one.txt", "Welded pipe."), ("", ""), ("two.txt", "Fed a zebra.")] {
        form = form.part("file", Part::text(text).file_name(name));
    }
    let upload = first.request(Method::POST, &format!("{case}/documents")).multipart(form);
    let page = first.get(&location(&Response::of(upload))).text;
    assert!(page.contains("one.txt") && page.contains("two.txt"), "{page}");
}

#[test]
fn a_stored_passage_is_dropped_and_its_document_deleted() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.open_case("a", "Fed a zebra.\n\nWelded pipe.");
    let document = capture(&first.get(&case).text, r#"href="(/cases/\w+/documents/\w+)""#);
    let page = first.get(&first.submit(&format!("{document}/drop"), &[("passage", "1")])).text;
    assert!(page.contains("Welded pipe.") && !page.contains("zebra"));
    first.submit(&format!("{document}/delete"), &[("certain", "yes")]);
    assert_eq!(first.get(&document).status, 404);
}

#[test]
fn a_refused_form_keeps_what_was_typed() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.submit("/cases", &[("label", "a")]);
    let refused = first.post(&format!("{case}/documents"), &[("text", "A long account.")]);
    assert_eq!(refused.status, 400);
    assert_has(&refused.text, "Choose whose word");
    assert_has(&refused.text, "A long account.</textarea>");
    assert_eq!(first.post(&format!("{case}/settings/delete"), &[]).status, 400);
    first.submit(&format!("{case}/settings/delete"), &[("certain", "yes")]);
    assert_eq!(first.get(&case).status, 404);
}

#[test]
fn an_agents_proposal_waits_in_the_queue_until_it_is_confirmed() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let case = first.open_case("a", "Welded steel pipe.");
    let agent = server.with_token(&secret(&first.post(&format!("{case}/settings/tokens"), &[])));
    agent.tool("propose_evidence", json!({"duty": "weld pipe", "quote": "Welded steel pipe."}));
    let finding = capture(&first.get("/review").text, r#"name="finding" value="(\w+)""#);
    first.submit(&format!("{case}/decisions"), &[("finding", &finding), ("verdict", "confirm")]);
    assert_eq!(agent.tool("check_evidence", json!({"duty": "weld pipe"}))["outcome"], "confirmed");
}
