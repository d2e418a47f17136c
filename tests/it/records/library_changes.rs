//! Deleting library items, and what a decision on one costs the rest.

use serde_json::{Value, json};

use super::office::{Office, assert_refused, delete, ok, run_as, text};
use crate::support::{Client, assert_has, each};

/// Of no real person: the 000 area is never issued.
const SSN: &str = "000-12-3456";
const SPLICING: &str = "Splice and terminate fiber optic cable in underground vaults.";

fn submit(author: &Client, kind: &str, body: Value) -> String {
    let item = ok(author.post(&format!("/v1/library/{kind}"), body));
    format!("/v1/library/items/{}", text(&item["id"]))
}

fn decide(reviewer: &Client, item: &str, decision: &str) {
    ok(reviewer.post(&format!("{item}/{decision}"), json!({})));
}

fn add_reference(reviewer: &Client, words: &str) -> String {
    let item = submit(reviewer, "references", json!({"title": "Guide", "text": words}));
    decide(reviewer, &item, "approve");
    item
}

fn search(client: &Client) -> Value {
    client.tool("search_references", json!({"query": "spliced fiber cables", "source": "library"}))
}

#[test]
fn a_deleted_item_of_any_kind_and_status_leaves_no_trace() {
    let office = Office::open();
    let reviewer = office.hire("reviewer", "reviewer");
    add_reference(&reviewer, SPLICING);
    let row = json!({"military_code": "17E", "military_title": SSN, "service": "army",
        "personnel_category": "enlisted", "onet_codes": ["29-2043.00"], "source": "Notice"});
    let reference =
        json!({"title": SSN, "text": format!("SSN {SSN} spliced cables.\n\n").repeat(40)});
    for (kind, body, decisions) in [
        ("references", reference.clone(), &["reject"][..]),
        ("references", reference, &["approve"]),
        ("terms", json!({"term": "ZQT", "meaning": SSN}), &["approve", "retire"]),
        ("crosswalk-rows", row, &[]),
    ] {
        let item = submit(&office.counselor, kind, body);
        decisions.iter().for_each(|decision| decide(&reviewer, &item, decision));
        let revision = search(&reviewer)["library_revision"].as_u64();
        assert!(!office.traces_of(SSN).is_empty());

        ok(delete(&reviewer, &item));
        assert_eq!(office.traces_of(SSN), [""; 0], "{kind}");
        assert_eq!(reviewer.get(&item).status, 404);
        assert_eq!(each(&search(&reviewer), "text"), [SPLICING]);
        assert!(search(&reviewer)["library_revision"].as_u64() >= revision);
    }
    assert_eq!(office.home.ok(&["audit"]).matches("library.delete").count(), 4);
}

#[test]
fn an_author_deletes_their_own_item_unless_it_is_in_use() {
    let office = Office::open();
    let token = office.home.token_for("reviewer");
    let (reviewer, other) = (office.server.with_token(&token), office.hire("pat", "counselor"));
    let term = || submit(&office.counselor, "terms", json!({"term": "ZQT", "meaning": "crane"}));
    let (waiting, approved) = (term(), term());
    decide(&reviewer, &approved, "approve");
    assert_eq!(
        [delete(&other, &waiting).status, delete(&office.server, &waiting).status],
        [404, 401]
    );
    ok(delete(&office.counselor, &waiting));
    assert_refused(delete(&office.counselor, &approved), 403, "reviewer");

    let id = approved.rsplit('/').next().unwrap();
    assert_has(run_as(&office.home, &token, &["library", "delete", id], ""), "Deleted");
    assert_eq!(ok(reviewer.get("/v1/library/items")), json!([]));
}

#[test]
fn each_reference_is_indexed_once_and_ranks_as_in_one_index() {
    let office = Office::open();
    let token = office.home.token_for("reviewer");
    let reviewer = office.server.with_token(&token);
    let mut items = Vec::new();
    for words in [SPLICING, &format!("Test fiber lines. {SPLICING}"), "Pull cable.", "Cut fiber."] {
        items.push(add_reference(&reviewer, words));
        search(&reviewer);
    }
    let term = submit(&reviewer, "terms", json!({"term": "ZQT", "meaning": "crane"}));
    decide(&reviewer, &term, "approve");
    search(&reviewer);
    decide(&reviewer, &items[3], "retire");
    let found = search(&reviewer);
    assert_eq!(office.server.log().matches(r#""references":1}"#).count(), 4);
    assert_eq!(office.server.log().matches("indexed library references").count(), 4);

    assert_eq!(each(&found, "text").len(), 3);
    assert_eq!(found["results"][0]["occurrences"], 2);
    assert_eq!(found, search(&office.home.serve().with_token(&token)));
}
