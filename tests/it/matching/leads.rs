use serde_json::{Value, json};

use super::{COOKS, match_with};
use crate::support::{assert_has, each, notes};

fn leads(code: &str) -> Value {
    match_with(json!({"military_code": code, "service": "army", "limit": 4}))
}

#[test]
fn infantry_leads_to_protective_service_and_supervision() {
    let reply = leads("11B");
    for code in ["33-3051.00", "33-9032.00", "33-1012.00"] {
        assert!(each(&reply, "onet_code").contains(&code), "{code} is not in {reply}");
    }
    assert!(each(&reply, "layer").iter().all(|layer| *layer == "reference_passage"));
    assert_has(notes(&reply), "not recorded links");
}

#[test]
fn a_code_linked_only_to_a_catch_all_leads_to_specific_occupations() {
    let reply = leads("25B");
    assert_eq!(reply["military_job"]["military_code"], "25B");
    assert!(each(&reply, "onet_code")[..2].iter().all(|code| code.starts_with("15-12")), "{reply}");
}

#[test]
fn a_code_is_read_as_people_write_it() {
    assert_eq!(leads("MOS 11b20")["results"], leads("11B")["results"]);
}

#[test]
fn says_which_job_a_code_with_several_was_taken_for() {
    let reply = match_with(json!({"military_code": "11B, 25B", "service": "army"}));
    assert_has(notes(&reply), "taken to be 11B Infantryman");
}

#[test]
fn an_unknown_code_has_no_leads() {
    let reply = leads("99Q");
    assert_eq!((&reply["outcome"], &reply["results"]), (&json!("not_found"), &json!([])));
}

#[test]
fn beside_a_duty_a_code_lifts_its_leads_but_never_overrules() {
    let place = |duty, code: Option<&str>, wanted| {
        let reply = match_with(json!({"duty": duty, "military_code": code, "service": "army"}));
        each(&reply, "onet_code").iter().position(|found| *found == wanted).unwrap()
    };
    let (vague, aircraft_mechanics) = ("replaced worn parts", "49-3011.00");
    assert!(place(vague, Some("15T"), aircraft_mechanics) < place(vague, None, aircraft_mechanics));
    assert_eq!(place("cooked meals for the dining facility", Some("15T"), COOKS), 0);
}
