//! `search_references`, and the faults that other search engines have shipped.

use dutyref::retrieval::{HybridIndex, Mode, Query, Vectors, normalize};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Home, Sources, assert_has, each, notes, seeded};

fn search(arguments: Value) -> Value {
    Home::shared().tool("search_references", arguments)
}

#[test]
fn a_paraphrase_finds_the_tasks_with_their_layer_source_and_scores() {
    let reply = search(
        json!({"query": "kept the platoon's trucks running and fixed their brakes", "kind": "task"}),
    );
    let best = &reply["results"][0];
    assert_eq!(
        (&reply["outcome"], &best["layer"]),
        (&json!("matched"), &json!("reference_passage"))
    );
    assert!(best["onet_code"].as_str().unwrap().starts_with("49-30"));
    assert_eq!(best["source"], json!({"name": "O*NET Database", "version": "sample"}));
    assert!(best["lexical_score"].as_f64() > Some(0.0) && best["dense_score"].as_f64() > Some(0.0));
}

#[test]
fn each_mode_ranks_by_its_own_score() {
    for (mode, score) in
        [("lexical", "lexical_score"), ("dense", "dense_score"), ("hybrid", "score")]
    {
        let reply = search(json!({"query": "repair aircraft engines", "mode": mode}));
        let scores: Vec<f64> = reply["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result[score].as_f64().unwrap())
            .collect();
        assert!(scores.len() == 10 && scores.is_sorted_by(|a, b| a >= b), "{mode}: {scores:?}");
    }
}

#[test]
fn no_character_is_query_syntax() {
    for query in [
        "the following: weld",
        "https://example.org/weld?x=1",
        "-weld",
        "a:(^ weld",
        "\"weld",
        "weld AND NOT *",
    ] {
        assert_has(
            each(&search(json!({"query": query, "mode": "lexical"})), "text")
                .join(" ")
                .to_lowercase(),
            "weld",
        );
    }
}

#[test]
fn codes_and_hyphenated_words_are_split_as_they_were_indexed() {
    let first =
        |query: &str| search(json!({"query": query, "mode": "lexical"}))["results"][0].clone();
    assert_eq!(first("15-1252.00")["id"], "description:15-1252.00");
    assert_has(first("real-time")["text"].as_str().unwrap(), "real-time");
    assert_has(first("F-16")["text"].as_str().unwrap(), "F-16");
    assert_has(first("f16")["text"].as_str().unwrap(), "F-16");
}

#[test]
fn filters_apply_before_ranking() {
    let of_welders = search(
        json!({"query": "care for patients and inspect their wounds", "occupation": "welder", "limit": 3}),
    );
    assert_eq!(each(&of_welders, "onet_code"), ["51-4121.00"; 3]);
    assert_eq!(
        each(&search(json!({"query": "repair brakes", "kind": "description", "limit": 3})), "kind"),
        ["description"; 3]
    );
    assert_eq!(
        each(&search(json!({"query": "repair brakes", "source": "dod", "limit": 3})), "kind"),
        ["military_duty"; 3]
    );
}

#[test]
fn a_repeated_text_is_one_result() {
    let text = "Tell the receiving hospital what happened to the patient and what care was given.";
    let reply = search(json!({"query": text}));
    assert_eq!(each(&reply, "text").iter().filter(|found| **found == text).count(), 1);
    assert_eq!(
        (&reply["results"][0]["occurrences"], &reply["results"][0]["also_in"]),
        (&json!(2), &json!(["29-2043.00"]))
    );
    assert_eq!(
        each(&search(json!({"query": text, "occupation": "29-2043.00"})), "onet_code")[0],
        "29-2043.00"
    );
}

#[test]
fn a_short_list_is_a_prefix_of_a_long_one() {
    for mode in ["lexical", "dense", "hybrid"] {
        let [short, long] = [5, 100].map(|limit| {
            search(json!({"query": "inspect and repair equipment", "mode": mode, "limit": limit}))
        });
        assert_eq!(each(&short, "id"), each(&long, "id")[..5]);
        assert_eq!(short["truncated"], true);
    }
}

#[test]
fn nonsense_is_not_matched() {
    for query in ["zxqv blorp", "?!", "of the"] {
        let reply = search(json!({"query": query}));
        assert_eq!(
            (&reply["outcome"], &reply["results"]),
            (&json!("not_found"), &json!([])),
            "{query}"
        );
        assert_has(notes(&reply), "Describe the work");
    }
}

#[test]
fn neither_the_files_order_nor_earlier_imports_change_a_ranking() {
    let (home, sources) = (Home::sample(), Sources::copied());
    let tasks = sources.read("onet/Task Statements.txt");
    let mut lines: Vec<&str> = tasks.trim().lines().collect();
    sources.write(
        "onet/Task Statements.txt",
        format!("{tasks}51-4121.00\t1\tInspect and inspect again.\n"),
    );
    home.ok(&["import", &sources.path("")]);
    lines[1..].reverse();
    sources.write("onet/Task Statements.txt", lines.join("\n"));
    home.ok(&["import", &sources.path("")]);
    let ranking = |home: &Home| {
        let reply = home
            .tool("search_references", json!({"query": "inspect", "mode": "lexical", "limit": 50}));
        reply["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| format!("{} {}", result["id"], result["score"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(ranking(&home), ranking(Home::shared()));
}

#[test]
fn the_sketch_shortlist_finds_near_vectors_under_any_filter() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<Vec<f32>> =
        (0..3000).map(|_| normalize((0..128).map(|_| random.f32() - 0.5).collect())).collect();
    let mut index = HybridIndex::in_memory(&vec!["word"; rows.len()], None).unwrap();
    index.vectors = Some(Vectors::from_rows(&rows).unwrap());
    let query = Query {
        terms: Vec::new(),
        vector: Some(dutyref::retrieval::QueryVector::new(rows[1234].clone())),
    };
    assert_eq!(index.search(&query, Mode::Dense, 1, |_| true).unwrap()[0].document, 1234);
    assert_eq!(
        index.search(&query, Mode::Dense, 9, |document| document % 1000 == 7).unwrap().len(),
        3
    );
}

#[test]
fn any_text_gets_an_answer() {
    let context = Home::shared().context();
    let search = dutyref::tools::find("search_references").unwrap().call;
    proptest!(seeded(64), |(query in "[a-z]\\PC{0,400}")| prop_assert!(search(&context, json!({"query": query})).is_ok(), "no answer"));
}
