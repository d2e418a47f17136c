use serde_json::{Value, json};

use super::{COOKS, DIESEL_MECHANICS, match_duty, try_match};
use crate::support::{assert_has, each};

const REPAIRS: &str = "Overhauled diesel engines and transmissions on heavy cargo trucks";
const COOKING: &str = "Cooked meals in large batches and kept the cafeteria kitchen sanitary";

fn duties(reply: &Value) -> Vec<&str> {
    let duties = reply["duties"].as_array().into_iter().flatten();
    duties.map(|duty| duty["text"].as_str().unwrap()).collect()
}

#[test]
fn says_which_duty_supports_which_occupation() {
    let reply = match_duty(&format!("- {REPAIRS}\r\n- Enjoys long walks\r\n\r\n3. {COOKING}"));
    assert_eq!(duties(&reply), [REPAIRS, "Enjoys long walks", COOKING]);
    let supporters = |code| {
        let place = each(&reply, "onet_code").iter().position(|found| *found == code).unwrap();
        &reply["results"][place]["duties"]
    };
    assert_eq!((supporters(DIESEL_MECHANICS), supporters(COOKS)), (&json!([1]), &json!([3])));
    assert_eq!(reply["duties"][1]["occupations"], json!([]));
}

#[test]
fn a_bullet_with_its_result_is_one_duty() {
    assert!(
        duties(&match_duty(
            "Rebuilt 6 diesel engines; cut the backlog--trucks ready on time. Well done."
        ))
        .is_empty()
    );
}

#[test]
fn a_wrapped_line_is_one_duty() {
    let reply = match_duty(&format!("• {REPAIRS}\nand trailers\n• {COOKING}"));
    assert_eq!(duties(&reply), [&format!("{REPAIRS} and trailers"), COOKING]);
}

#[test]
fn the_last_duty_of_a_long_paste_still_counts() {
    let reply = match_duty(&format!("{}{COOKING}.", format!("{REPAIRS}. ").repeat(60)));
    assert_eq!(duties(&reply).len(), 61);
    assert_eq!(reply["duties"][60]["occupations"][0]["onet_code"], COOKS);
    assert!(each(&reply, "onet_code").contains(&COOKS));
}

#[test]
fn no_word_is_lost_however_a_paste_is_punctuated() {
    for parting in [" ", "; ", ". ", ". Yes. ", "\n"] {
        let paste = [REPAIRS, COOKING].repeat(9).join(parting);
        let reply = match_duty(&paste);
        assert_eq!(duties(&reply).join(" "), paste.replace('\n', " "), "{parting:?}");
    }
}

#[test]
fn a_long_text_about_no_work_is_not_matched() {
    let story = "We drove to the lake on Sunday. The water was cold and the kids laughed. Grandma brought a pie. ";
    assert_ne!(match_duty(&story.repeat(6))["outcome"], "matched");
}

#[test]
fn too_many_duties_are_refused_not_cut() {
    let refusal = try_match(json!({"duty": "Fixed trucks\n".repeat(501)})).unwrap_err();
    assert_has(refusal.to_string(), "501 duties, and the limit is 500");
}
