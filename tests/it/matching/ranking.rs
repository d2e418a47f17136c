use proptest::prelude::*;
use serde_json::json;

use super::{COOKS, DIESEL_MECHANICS, match_duty, match_with, try_match};
use crate::support::{Home, Sources, assert_has, each, notes, seeded};

#[test]
fn finds_the_occupation_in_plain_words_speech_and_shorthand() {
    for (duty, code) in [
        ("diagnose and overhaul diesel engines in heavy trucks", DIESEL_MECHANICS),
        ("I cooked chow for the whole battalion in the DFAC", COOKS),
        ("Insp'd 14 acft; R2'd landing gear assy--zero late sorties", "49-3011.00"),
        ("weldid steel brakets and cut plate with a torch", "51-4121.00"),
    ] {
        let reply = match_duty(duty);
        assert_eq!(each(&reply, "onet_code")[0], code, "{duty}");
        assert_eq!(reply["outcome"], "matched", "{duty}");
    }
}

#[test]
fn each_result_quotes_two_or_three_of_its_own_passages() {
    for result in match_duty("repair brakes on trucks")["results"].as_array().unwrap() {
        assert_eq!(
            (&result["layer"], &result["source"]["version"]),
            (&json!("reference_passage"), &json!("sample"))
        );
        let passages = result["passages"].as_array().unwrap();
        assert!((2..=3).contains(&passages.len()));
        assert!(passages.iter().all(|passage| passage["onet_code"] == result["onet_code"]));
    }
}

#[test]
fn the_nearest_passage_comes_first() {
    let task = "Tear down and rebuild diesel engines, transmissions and axles.";
    assert_eq!(match_duty(task)["results"][0]["passages"][0]["text"], task);
}

#[test]
fn a_short_list_is_a_prefix_of_a_long_one() {
    let [short, long] =
        [3, 100].map(|limit| match_with(json!({"duty": "order spare parts", "limit": limit})));
    assert_eq!(each(&short, "onet_code"), each(&long, "onet_code")[..3]);
    assert_eq!((&short["truncated"], &long["truncated"]), (&json!(true), &json!(false)));
}

#[test]
fn never_suggests_a_military_or_catch_all_occupation() {
    let reply = match_with(json!({"duty": "fire artillery and missiles in combat", "limit": 100}));
    assert!(!each(&reply, "onet_code").is_empty());
    assert!(
        each(&reply, "onet_code")
            .iter()
            .all(|code| !code.starts_with("55-") && *code != "15-1299.00")
    );
}

#[test]
fn a_weak_match_shows_its_results_and_says_so() {
    let reply = match_duty("my neighbor's truck is a nice shade of blue");
    assert_eq!(reply["outcome"], "weak_match");
    assert!(!each(&reply, "onet_code").is_empty());
    assert_has(notes(&reply), "loosely related");
}

#[test]
fn text_that_is_no_duty_finds_nothing_and_gets_a_next_step() {
    for text in ["zzkq wwpf", "!!!", "and the of", "good morning, how are you?"] {
        let reply = match_duty(text);
        assert_eq!(
            (&reply["outcome"], &reply["results"]),
            (&json!("not_found"), &json!([])),
            "{text}"
        );
        assert_has(notes(&reply), "Describe the work");
    }
}

#[test]
fn needs_a_duty_or_a_code() {
    assert_has(try_match(json!({"duty": " "})).unwrap_err().to_string(), "`military_code`");
}

#[test]
fn without_the_model_words_alone_give_a_weak_match() {
    let home = Home::sample();
    home.configure("[embedding]\nfolder = 'missing'");
    let reply = home.json(&["match", "rebuild diesel engines"]);
    assert_eq!(
        (&reply["outcome"], each(&reply, "onet_code")[0]),
        (&json!("weak_match"), DIESEL_MECHANICS)
    );
    assert_has(reply["results"][0]["passages"][0]["text"].to_string(), "rebuild diesel");
    assert_has(notes(&reply), "lexical only");
}

#[test]
fn a_release_without_onet_finds_nothing() {
    let home = Home::sample();
    home.ok(&["import", &Sources::copied().path("crosswalk.csv")]);
    assert_eq!(home.json(&["match", "rebuild diesel engines"])["outcome"], "not_found");
    assert_eq!(home.json(&["match", "--military-code", "11B"])["outcome"], "not_found");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_text_gets_falling_scores(text in r"(\PC{1,12}|repair|trucks|T/S|ID'd|\$1\.5M|İé|[-;./\n ]){1,24}") {
        let reply = match_duty(&format!("{text}x"));
        let scores = reply["results"].as_array().unwrap().iter().map(|result| result["score"].as_f64().unwrap());
        prop_assert!(scores.is_sorted_by(|a, b| a >= b));
    }
}
