use std::collections::BTreeSet;
use std::fs;

use dutyref::references::jargon::{Basis, LocalTerm, Reading};
use serde_json::json;

use super::{SAMPLE, match_duty};
use crate::support::{Home, Sources, assert_has};

fn read(text: &str, local_terms: &[LocalTerm]) -> Reading {
    SAMPLE.release.indexes().unwrap().jargon.read(text, local_terms)
}

fn plain(text: &str) -> String {
    read(text, &[]).text
}

#[test]
fn the_reply_shows_how_each_term_was_read() {
    let reading = &match_duty("acft mx and acft inspektions")["reading"];
    assert_eq!(reading["text"], "aircraft maintenance and aircraft inspections");
    let terms = json!([
        {"written": "acft", "meaning": "aircraft", "basis": "glossary"},
        {"written": "mx", "meaning": "maintenance", "basis": "glossary"},
        {"written": "inspektions", "meaning": "inspections", "basis": "spelling"},
    ]);
    assert_eq!(reading["terms"], terms);
}

#[test]
fn reads_plurals_and_any_way_of_parting_a_term() {
    assert_eq!(plain("HEMTTs"), plain("hemtt"));
    assert_eq!(plain("the HEMTT’s"), plain("the HEMTT"));
    assert_eq!(plain("tag-out"), plain("tag out"));
    assert_eq!(plain("lost my tag. Out of luck"), "lost my tag. Out of luck");
}

#[test]
fn capitals_tell_a_term_from_a_word() {
    assert_eq!(plain("checked their age"), "checked their age");
    assert_has(plain("checked their AGE"), "ground support equipment");
    assert_has(plain("set up PCs"), "computer");
    assert_has(plain("set up a PCS"), "relocation");
    assert_eq!(plain("VERIFIED THE AGE OF ACFT"), "VERIFIED THE AGE OF aircraft");
}

#[test]
fn the_other_words_choose_between_senses() {
    assert_has(plain("earned an ATO for the network"), "security authorization");
    assert_has(plain("met the ATO"), "flight schedule");
}

#[test]
fn drops_praise_and_quantities_unless_nothing_else_is_left() {
    assert_eq!(plain("stellar SSgt repaired 1,200 radios worth $3.5M"), "repaired radios worth");
    assert_eq!(plain("SSgt"), "SSgt");
}

#[test]
fn repairs_typos_but_not_words_that_the_references_merely_lack() {
    assert_eq!(plain("maintanence of vehicels"), "maintenance of vehicles");
    assert_eq!(plain("violins, tulips and Kowalczyk"), "violins, tulips and Kowalczyk");
}

#[test]
fn search_keeps_a_term_beside_its_meaning() {
    assert_eq!(read("fixed 3 acft", &[]).expanded, "fixed 3 acft (aircraft)");
    let found = Home::shared().json(&["search", "acft", "--mode", "lexical"]);
    assert_has(found["results"][0]["text"].to_string().to_lowercase(), "aircraft");
}

#[test]
fn an_organisations_term_comes_before_the_glossary() {
    let own = [LocalTerm { term: "acft wash".into(), meaning: "cleaning".into() }];
    let reading = read("ran the ACFT-wash for acft", &own);
    assert_eq!(
        (reading.text.as_str(), reading.terms[0].basis),
        ("ran the cleaning for aircraft", Basis::Library)
    );
}

#[test]
fn learns_abbreviations_that_the_references_define() {
    let (home, sources) = (Home::sample(), Sources::copied());
    let defined = "Run the Quick Axle and Wheel Tester (QAWT) and rebuild";
    sources.edit("onet/Task Statements.txt", "Tear down and rebuild", defined);
    home.ok(&["import", &sources.path("")]);
    let term = json!({"written": "QAWTs", "meaning": "quick axle and wheel tester", "basis": "references"});
    assert_eq!(home.json(&["match", "calibrated QAWTs"])["reading"]["terms"], json!([term]));
}

#[test]
fn each_glossary_row_is_well_formed_and_no_term_has_two_defaults() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/glossary")).unwrap();
    let tables = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "tsv"));
    let mut defaults = BTreeSet::new();
    for table in tables.map(|path| fs::read_to_string(path).unwrap()) {
        for row in table.lines().skip(1) {
            let [term, _, "any" | "exact", cues] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("malformed: {row}")
            };
            assert!(
                !cues.is_empty() || defaults.insert(term.to_lowercase()),
                "a second default: {row}"
            );
        }
    }
    assert!(defaults.len() > 1000);
}
