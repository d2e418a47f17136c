use super::{json_lines, mean, read, with_corpus};
use crate::support::{Home, assert_has, each, notes};

const NO_MODEL: &str = "[embedding]\ndownload = false\nfolder = \"nowhere\"";
const DUTIES: [(&str, &str); 2] =
    [("a", "Ran PMCS and repaired diesel truck engines"), ("b", "cooked meals for the crew")];

/// The sample, with a folder `set` of duties and no corpus.
fn with_duties(qrels: &str) -> Home {
    let home = Home::sample();
    home.write("set/queries.jsonl", json_lines(&DUTIES));
    home.write("set/qrels.txt", qrels);
    home
}

/// One query's documents in a run file.
fn ranked(home: &Home, run: &str, query: &str) -> Vec<String> {
    let lines = read(home, run);
    let rows = lines.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    rows.filter(|row| row[0] == query).map(|row| row[2].to_owned()).collect()
}

#[test]
fn a_corpus_is_ranked_in_three_modes_without_a_release() {
    let home = with_corpus();
    let report = home.json(&["eval", "set"]);
    let hits = ["lexical", "dense", "hybrid"].map(|mode| mean(&report, mode, "hit@1"));
    assert_eq!(hits, [2.0 / 3.0, 1.0, 1.0]);
    assert_eq!(report["corpus"]["documents"], 3);
    assert_eq!(report["model"]["repository"], "Xenova/all-MiniLM-L6-v2");
    assert!(!home.path().join("index").exists());
    let readable = home.ok(&["eval", "set"]);
    assert_has(readable, "hit@1       0.667 [0.000, 1.000]  1.000 [1.000, 1.000]");
}

#[test]
fn the_end_of_a_long_document_counts() {
    let home = with_corpus();
    let opening = "The committee met and approved the minutes of its last meeting. ".repeat(40);
    let long = opening.clone() + &"A veterinarian treats ill dogs and cats. ".repeat(12);
    home.write("set/corpus.jsonl", json_lines(&[("minutes", &opening), ("vet", &long)]));
    home.write("set/queries.jsonl", json_lines(&[("3", "veterinarian")]));
    let report = home.json(&["eval", "set"]);
    assert_eq!(["lexical", "dense"].map(|mode| mean(&report, mode, "hit@1")), [1.0, 1.0]);
}

#[test]
fn a_second_run_reuses_the_vectors_and_gives_the_same_files() {
    let home = with_corpus();
    home.ok(&["eval", "set", "--out=one"]);
    let again = home.run(&["eval", "set", "--out=two"]);
    assert!(!again.stderr.contains("Embedding"), "{}", again.stderr);
    for file in ["lexical.run", "dense.run", "hybrid.run", "report.json"] {
        assert_eq!(read(&home, &format!("one/{file}")), read(&home, &format!("two/{file}")));
    }
}

#[test]
fn twins_keep_their_order_in_the_run_file() {
    let home = with_corpus();
    home.write("set/corpus.jsonl", json_lines(&[("twin", "A loaf."), ("bread", "A loaf.")]));
    let report = home.json(&["eval", "set", "--mode=lexical", "--out=out"]);
    let rescored = home.json(&["eval", "score", "set", "out/lexical.run"]);
    assert_eq!(ranked(&home, "out/lexical.run", "1"), ["bread", "twin"]);
    assert_eq!(report["runs"][0]["metrics"], rescored["runs"][0]["metrics"]);
    assert_has(notes(&report), "not in the corpus: 2 (the first is tides on line 3)");
}

#[test]
fn a_querys_own_document_can_be_left_out() {
    let home = with_corpus();
    home.write("set/corpus.jsonl", json_lines(&[("1", "bake a loaf"), ("bread", "A loaf.")]));
    home.ok(&["eval", "set", "--mode=lexical", "--skip-own-id", "--out=out"]);
    assert_eq!(ranked(&home, "out/lexical.run", "1"), ["bread"]);
}

#[test]
fn a_mean_under_its_threshold_fails_after_the_report() {
    let home = with_corpus();
    home.ok(&["eval", "set", "--fail-under=hit@1=1"]);
    let run = home.run(&["eval", "set", "--mode=lexical", "--fail-under=hit@2=0.7"]);
    assert_eq!(run.code, Some(1));
    assert_has(run.stdout, "hit@2 ");
    assert_has(run.stderr, "hit@2 of lexical is 0.6667, under 0.7");
    assert_has(home.fails(&["eval", "set", "--fail-under=hit@1=70"]), "from 0 to 1");
    assert_has(
        home.fails(&["eval", "set", "--mode=bm25", "--fail-under=dense:hit@1=0"]),
        "leaves it out",
    );
}

#[test]
fn without_a_model_words_never_pass_for_hybrid() {
    let home = with_corpus();
    let report = home.configure(NO_MODEL).json(&["eval", "set"]);
    assert_eq!(report["settings"]["modes"], serde_json::json!(["lexical"]));
    assert_has(notes(&report), "Dense and hybrid were not run");
    assert_has(home.fails(&["eval", "set", "--mode=hybrid"]), "need the model");
    assert_has(home.fails(&["eval", "set", "--fail-under=hit@1=0.1"]), "not among the runs");
}

#[test]
fn occupations_are_ranked_as_match_ranks_them() {
    let home = with_duties("a 0 49-3031.00 1\nb 0 35-2012.00 1\n");
    let report = home.json(&["eval", "set", "--out=out"]);
    let matched = home.json(&["match", DUTIES[0].1, "--limit=100"]);
    assert_eq!(ranked(&home, "out/hybrid.run", "a"), each(&matched, "onet_code"));
    assert_eq!(["lexical", "dense", "hybrid"].map(|mode| mean(&report, mode, "hit@5")), [1.0; 3]);
    let orders =
        ["lexical", "dense", "hybrid"].map(|it| ranked(&home, &format!("out/{it}.run"), "a"));
    assert!(orders[0] != orders[2] && orders[1] != orders[2], "{orders:?}");
    assert_eq!(report["release"]["id"], home.json(&["status"])["active"]);
    assert_has(notes(&report), "of the built-in sample");
}

#[test]
fn a_forgotten_corpus_is_named() {
    let message = with_duties("a 0 doc9 1\n").fails(&["eval", "set"]);
    assert_has(&message, "qrels.txt, line 1: neither doc9 nor any other");
    assert_has(&message, "no corpus.jsonl");
}
