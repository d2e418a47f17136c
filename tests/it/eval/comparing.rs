use dutyref::eval::{Estimate, Statistics};
use serde_json::json;

use crate::support::{Home, assert_has};

/// Eight queries. In each run, the one relevant document stands at the rank given for its query.
fn with_runs(runs: &[(&str, [usize; 8])]) -> Home {
    let home = Home::empty();
    home.write("topics.tsv", (1..=8).map(|id| format!("{id}\tduty {id}\n")).collect::<String>());
    home.write("qrels.txt", (1..=8).map(|id| format!("{id} 0 right 1\n")).collect::<String>());
    for (name, ranks) in runs {
        let lines = (1..).zip(ranks).flat_map(|(query, &rank)| {
            let wrong =
                (1..rank).map(move |above| format!("{query} Q0 wrong{above} {above} 2 x\n"));
            wrong.chain([format!("{query} Q0 right {rank} 1 x\n")])
        });
        home.write(name, lines.collect::<String>());
    }
    home
}

#[test]
fn a_comparison_lists_the_queries_that_moved_most() {
    let home = with_runs(&[("old", [2, 4, 1, 1, 1, 1, 1, 1]), ("new", [1, 1, 2, 1, 1, 1, 1, 1])]);
    let found = home.json(&["eval", "compare", ".", "old", "new", "--metric=mrr@10", "--top=1"]);
    assert_eq!([&found["wins"], &found["losses"], &found["ties"]], [2, 1, 5]);
    assert_eq!(found["difference"]["mean"], 0.75 / 8.0);
    assert_eq!(found["verdict"], "no_clear_difference");
    let most = json!({"query": "2", "text": "duty 2", "difference": 0.75,
        "baseline": {"value": 0.25, "first_relevant": 4},
        "candidate": {"value": 1.0, "first_relevant": 1}});
    assert_eq!(found["gained"], json!([most]));
    assert_has(home.ok(&["eval", "compare", ".", "old", "new"]), "3, first relevant rank 1 to 2");
}

#[test]
fn only_a_significant_loss_fails() {
    let home = with_runs(&[("good", [1; 8]), ("bad", [2; 8]), ("slip", [3, 1, 1, 1, 1, 1, 1, 1])]);
    let gate = |old, new| home.run(&["eval", "compare", ".", old, new, "--fail-if-worse"]);
    assert_has(gate("bad", "good").stdout, "better (paired randomization test, p = 0.0078)");
    let codes = [("bad", "good"), ("good", "good"), ("good", "slip"), ("good", "bad")];
    assert_eq!(codes.map(|(old, new)| gate(old, new).code.unwrap()), [0, 0, 0, 1]);
}

#[test]
fn the_paired_test_agrees_with_the_sign_test_where_all_moves_are_of_one_size() {
    let p = |up, down| Statistics::seeded(0).p_value(&[vec![1.0; up], vec![-1.0; down]].concat());
    assert_eq!([p(0, 0), p(8, 2), p(2, 8)], [1.0, 112.0 / 1024.0, 112.0 / 1024.0]);
    // Sampled. The binomial distribution gives 0.0428.
    assert!((p(21, 9) - 0.0428).abs() < 0.005, "{}", p(21, 9));
}

#[test]
fn an_interval_is_about_two_standard_errors_each_way() {
    let values: Vec<f64> = (0..400).map(|place| f64::from(place % 2)).collect();
    let Estimate { mean, low, high } = Statistics::seeded(0).estimate(&values);
    assert_eq!(mean, 0.5);
    assert!((low - 0.451).abs() < 0.006 && (high - 0.549).abs() < 0.006, "{low} to {high}");
}

#[test]
fn an_interval_depends_on_the_seed_alone() {
    let values: Vec<f64> = (1..40).map(|rank| 1.0 / f64::from(rank)).collect();
    let estimate = |seed| Statistics::seeded(seed).estimate(&values);
    assert_eq!(estimate(1), estimate(1));
    assert_ne!(estimate(1), estimate(2));
}
