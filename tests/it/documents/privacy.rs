//! All people are invented.

use dutyref::documents::{private_marks, private_score, withhold_private};

#[track_caller]
fn assert_marks(is_private: bool, passages: &[&str]) {
    let wrong = passages.iter().filter(|passage| private_marks([**passage]) != [is_private]);
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<&&str>::new());
}

#[test]
fn the_veterans_own_troubles_are_private() {
    assert_marks(
        true,
        &[
            "Rated 70% for PTSD and takes sertraline.",
            "His knee gives out on stairs.",
            "Received an Article 15 in 2016 for missing movement.",
            "I got a DUI after I came home.",
            "She is three months behind on rent.",
            "Going through a divorce, and has custody of two children.",
            "Despite a back injury, he repaired 40 trucks.",
        ],
    );
}

#[test]
fn so_are_those_told_without_naming_them() {
    assert_marks(
        true,
        &[
            "I wake up screaming most nights.",
            "He has not had a drink in three years.",
            "We can't pay the electric bill.",
            "[masked] was locked up for a year.",
        ],
    );
}

#[test]
fn work_on_other_peoples_troubles_is_not() {
    assert_marks(
        false,
        &[
            "Treated 40 patients for combat wounds and screened them for TBI.",
            "Administered medications and changed dressings.",
            "Prepared 200 Article 15 packets for the commander.",
            "Counseled Soldiers on debt and divorce.",
            "Diagnosed engine faults on the FMTV family of vehicles.",
            "Drove 20,000 miles with zero injuries.",
        ],
    );
}

#[test]
fn all_under_a_private_heading_is_private() {
    let passages = ["Medical history", "Left ear, since 2014", "Work History", "Drove trucks."];
    assert_eq!(private_marks(passages), [true, true, false, false]);
}

#[test]
fn a_typed_answer_loses_only_its_private_sentences() {
    assert_eq!(withhold_private("I welded hulls. My back hurts now."), "I welded hulls. [private]");
}

#[test]
fn scores_are_those_of_the_training_script() {
    for line in include_str!("../../../training/privacy/probes.tsv").lines() {
        let columns: Vec<&str> = line.split('\t').collect();
        let expected: f32 = columns[2].parse().unwrap();
        assert!((private_score(columns[0]) - expected).abs() < 0.001, "{line}");
    }
}
