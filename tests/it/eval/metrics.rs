//! The expected values are those of pytrec_eval (pytrec-eval-terrier 0.5.11) on the same cases.

use dutyref::eval::{Grades, Metric};

const METRICS: [&str; 8] =
    ["ndcg@3", "ndcg@10", "mrr@10", "map@10", "precision@3", "recall@3", "hit@1", "hit@3"];

fn measure(metric: &str, ranked: &str, grades: &[(&str, i32)]) -> f64 {
    let grades: Grades = grades.iter().map(|&(id, grade)| (id.into(), grade)).collect();
    metric.parse::<Metric>().unwrap().of(&ranked.split(' ').collect::<Vec<_>>(), &grades)
}

#[track_caller]
fn agrees(ranked: &str, grades: &[(&str, i32)], expected: [f64; 8]) {
    for (metric, expected) in METRICS.into_iter().zip(expected) {
        let found = measure(metric, ranked, grades);
        assert!((found - expected).abs() < 1e-6, "{metric} is {found}, not {expected}");
    }
}

#[test]
fn higher_grades_should_come_first() {
    let grades = [("a", 3), ("b", 2), ("c", 1)];
    agrees("a b c d e", &grades, [1.0; 8]);
    agrees("c x b y a", &grades, [0.420004, 0.663724, 1.0, 0.755556, 0.666667, 0.666667, 1.0, 1.0]);
}

#[test]
fn zero_and_negative_grades_are_not_relevant() {
    let grades = [("a", 2), ("b", 1), ("c", 0), ("x", 0)];
    agrees("x y z b", &grades, [0.0, 0.163697, 0.25, 0.125, 0.0, 0.0, 0.0, 0.0]);
    let grades = [("n", -1), ("a", 1), ("b", 2)];
    agrees("n a x b", &grades, [0.239812, 0.567207, 0.5, 0.5, 0.333333, 0.5, 0.0, 1.0]);
}

#[test]
fn a_short_ranking_is_measured_against_all_that_is_relevant() {
    let grades = [("a", 1), ("b", 1), ("c", 2), ("d", 3), ("e", 1)];
    agrees("a", &grades, [0.210002, 0.179231, 1.0, 0.2, 0.333333, 0.2, 1.0, 1.0]);
}

#[test]
fn nothing_relevant_found_or_to_find_scores_zero() {
    agrees("x y", &[("a", 1)], [0.0; 8]);
    agrees("a b", &[("a", 0), ("b", 0)], [0.0; 8]);
}

#[test]
fn the_reciprocal_rank_stops_at_its_cutoff() {
    assert_eq!(measure("mrr@3", "x y z a", &[("a", 1)]), 0.0);
}

#[test]
fn metrics_are_read_as_other_tools_spell_them() {
    let read = |typed: &str| typed.parse::<Metric>().map(|metric| metric.to_string()).ok();
    assert_eq!(read("nDCG@10"), read("ndcg_cut.10"));
    assert_eq!(read("P_5").unwrap(), "precision@5");
    assert_eq!([read("ndcg"), read("ndcg@0"), read("bleu@4")], [None, None, None]);
}
