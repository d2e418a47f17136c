//! Findings and library items that were stored in format 1.

use serde_json::{Value, json};

use super::former_tasks::DRIVERS;
use super::office::{Case, Office, column, database, delete, ok, patch, text};
use crate::support::{Home, assert_has, each, notes};

const MARKER: &str = "xylomarker";
const FORMAT_1: &str = concat!(
    "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;
     PRAGMA synchronous = OFF; PRAGMA application_id = 0x44555459; PRAGMA user_version = 1;",
    include_str!("../../../src/records/migrations/1-accounts.sql"),
    include_str!("../../../src/records/migrations/1-cases.sql"),
    include_str!("../../../src/records/migrations/1-library.sql"),
    include_str!("../../../fixtures/findings-format-1.sql"),
);

fn old_home() -> Home {
    let home = Home::sample();
    database(&home).execute_batch(FORMAT_1).unwrap();
    home
}

fn open(home: Home) -> (Office, Case) {
    let token = text(&home.json(&["token", "add", "counselor"])["token"]);
    let server = home.serve();
    let counselor = server.with_token(&token);
    let id = text(&ok(counselor.get("/v1/cases"))[0]["id"]);
    let case = Case { id, owner: counselor.clone(), agent: counselor.clone() };
    (Office { server, home, counselor }, case)
}

fn check(case: &Case, duty: &str) -> Value {
    ok(case.post("/check", json!({"duty": duty})))
}

#[test]
fn a_repeat_leaves_the_queue_and_cannot_cancel_what_it_repeats() {
    let (_office, case) = open(old_home());
    let queue = ok(case.owner.get("/v1/proposals"));
    assert_eq!(column(&queue[0]["findings"], "duty"), ["Load trucks"]);
    let findings = case.read()["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 10);

    let repeat = case.url(&format!("/findings/{}", text(&findings[1]["id"])));
    for verdict in ["reject", "reopen"] {
        assert_eq!(
            ok(patch(&case.owner, &repeat, json!({"verdict": verdict})))["status"],
            "withdrawn"
        );
    }
    assert_eq!(check(&case, "Operate a forklift")["outcome"], "confirmed");
    assert_eq!(check(&case, "Prepare payroll")["outcome"], "no_evidence");
}

#[test]
fn a_ruling_holds_until_it_is_taken_back_and_no_longer() {
    let (_office, case) = open(old_home());
    let welding = check(&case, "Weld pipe");
    assert_eq!(column(&welding["findings"], "status"), ["withdrawn"; 2]);
    assert_eq!(welding["findings"][0]["history"][1]["with_duty"], true);

    assert_has(notes(&check(&case, "Unload trucks")), "did not confirm");
    case.decide(json!({"verdict": "reopen", "duty": "Unload trucks"}));
    let findings = check(&case, "Unload trucks")["findings"].take();
    assert_eq!(column(&findings, "status"), ["in_review", "withdrawn"]);
}

#[test]
fn a_dropped_task_is_placed_by_an_earlier_release_or_else_shown_everywhere() {
    for keeps_earlier_release in [true, false] {
        let home = old_home();
        let sample = std::fs::read_to_string(home.path().join("index/CURRENT")).unwrap();
        home.import_without("900199");
        if !keeps_earlier_release {
            std::fs::remove_dir_all(home.path().join("index").join(sample.trim())).unwrap();
        }
        let (office, case) = open(home);
        let resume = |path| ok(case.owner.get(&case.url(path)))["resume"].take();
        assert_has(text(&resume(DRIVERS)[0]["text"]), MARKER);
        assert_eq!(resume("/worksheets/29-2043.00") == json!([]), keeps_earlier_release);

        ok(delete(&case.owner, &case.url("")));
        assert_eq!(office.traces_of(MARKER), [""; 0]);
    }
}

fn old_library() -> Home {
    let home = old_home();
    let db = database(&home);
    db.execute_batch("PRAGMA secure_delete = ON; PRAGMA synchronous = OFF").unwrap();
    for (revision, id, word) in [(1, "kept", "aardwolf"), (2, "doomed", "zorilla")] {
        let content = json!({"kind": "reference", "title": word}).to_string();
        let item = "INSERT INTO library_items VALUES (?, 'approved', ?, 'counselor', 1, 'counselor', 1, ?)";
        db.execute(item, (id, content, revision)).unwrap();
        for position in 1..=60 {
            let words = format!("Feed the {word} {}times.", "many ".repeat(position % 23));
            let passage = "INSERT INTO library_passages VALUES (?, ?, ?, NULL, NULL)";
            db.execute(passage, (id, position as u32, words)).unwrap();
        }
    }
    // Rows that grow, as they did on approval, are moved between pages and leave stale copies.
    db.execute_batch("UPDATE library_passages SET model = 'old', vector = zeroblob(300)").unwrap();
    home
}

#[test]
fn a_library_item_is_kept_whole_and_then_deleted_without_a_trace() {
    assert_deletes_without_a_trace(old_library());
}

#[test]
fn so_is_one_from_a_backup() {
    let (old, home) = (old_library(), Home::sample());
    database(&old).execute_batch("PRAGMA journal_mode = DELETE").unwrap();
    home.ok(&["restore", old.path().join("records.db").to_str().unwrap()]);
    assert_deletes_without_a_trace(home);
}

fn assert_deletes_without_a_trace(home: Home) {
    let (office, Case { owner, .. }) = open(home);
    assert_eq!(column(&ok(owner.get("/v1/library/items")), "id"), ["doomed", "kept"]);
    let search =
        || owner.tool("search_references", json!({"query": "zorilla", "source": "library"}));
    assert_eq!(
        (each(&search(), "title")[0], &search()["library_revision"]),
        ("zorilla", &json!(2))
    );

    ok(delete(&owner, "/v1/library/items/doomed"));
    assert_eq!(office.traces_of("zorilla"), [""; 0]);
    assert!(!each(&search(), "title").contains(&"zorilla"));
    assert_eq!(ok(owner.get("/v1/library/items/kept"))["passages"].as_array().unwrap().len(), 60);
}
