//! A case's suggestions are ranked once, and kept until something that they depend on changes.

use rusqlite::Connection;

use super::{Browser, capture};
use crate::support::{Home, Sources, assert_has};

const DRIVING: &str = "Drove tractor-trailers of freight between depots.";
/// Planted in the stored ranking, so that a page which shows it was not ranked again.
const PLANTED: &str = "Planted Drivers";

fn records(home: &Home) -> Connection {
    Connection::open(home.path().join("records.db")).unwrap()
}

fn count(home: &Home, table: &str) -> u32 {
    records(home).query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

fn plant(home: &Home) {
    let sql =
        "UPDATE case_suggestions SET suggestions = json_set(suggestions, '$.results[0].title', ?)";
    assert_eq!(records(home).execute(sql, [PLANTED]).unwrap(), 1);
}

#[test]
fn they_follow_the_deeds_the_glossary_the_release_and_the_model() {
    let home = Home::sample();
    let mut server = home.serve();
    let mut first = Browser::first(&server);
    let case = first.open_case("a", DRIVING);
    let was_ranked_again = |browser: &Browser| {
        let page = browser.get(&case).text;
        assert_has(&page, "/worksheets/53-3032.00");
        plant(&home);
        !page.contains(PLANTED)
    };
    assert!(was_ranked_again(&first));
    assert!(!was_ranked_again(&first));
    first.submit(&format!("{case}/decisions"), &[("verdict", "reject"), ("duty", "weld")]);
    assert!(!was_ranked_again(&first));

    let more = [("text", "Hauled fuel in tankers."), ("basis", "self_reported")];
    first.submit(&format!("{case}/documents"), &more);
    assert!(was_ranked_again(&first));
    let term = first.submit("/library/terms", &[("term", "ZQT"), ("meaning", "crane")]);
    first.submit(term.split('?').next().unwrap(), &[("decision", "approve")]);
    assert!(was_ranked_again(&first));

    let mut restart = || {
        server = home.serve();
        first.client.url.clone_from(&server.url);
        was_ranked_again(&first)
    };
    assert!(!restart());
    home.ok(&["import", &Sources::copied().path("")]);
    assert!(restart());
    home.configure("[embedding]\npooling = 'cls'");
    assert!(restart());
}

#[test]
fn views_that_arrive_together_rank_once_and_a_deletion_erases_the_ranking() {
    let home = Home::sample();
    let server = home.serve();
    let first = Browser::first(&server);
    let deeds: String = (1..=60).map(|load| format!("Hauled load {load} by truck.\n\n")).collect();
    let case = first.open_case("a", &deeds);
    let counter = "CREATE TABLE rankings (one); CREATE TRIGGER counter AFTER INSERT
        ON case_suggestions BEGIN INSERT INTO rankings VALUES (1); END";
    records(&home).execute_batch(counter).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_has(first.get(&case).text, "/worksheets/53-"));
        }
    });
    assert_eq!([count(&home, "rankings"), count(&home, "case_suggestions")], [1, 1]);

    let document = capture(&first.get(&case).text, r#"href="(/cases/\w+/documents/\w+)""#);
    first.submit(&format!("{document}/delete"), &[("certain", "yes")]);
    assert_eq!(count(&home, "case_suggestions"), 0);
    assert!(!first.get(&case).text.contains("/worksheets/53-"));
}
