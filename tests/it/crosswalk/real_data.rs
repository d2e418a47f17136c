//! On the publishers' files.

use serde_json::json;

use super::look_up_in;
use super::properties::assert_every_row_is_found;
use crate::support::Home;

#[test]
#[ignore = "needs the publishers' files, in DUTYREF_TEST_DATA"]
fn every_real_row_is_found() {
    assert_every_row_is_found(Home::real());
}

#[test]
#[ignore = "needs the publishers' files, in DUTYREF_TEST_DATA"]
fn the_medic_of_1995_is_not_given_the_mechanics_description() {
    let home = Home::real();
    let medic = look_up_in(home, "91B10", json!({"as_of": "1995"}));
    assert_eq!(
        (&medic["results"][0]["military_title"], &medic["descriptions"]),
        (&json!("Medical Specialist"), &json!(null))
    );
}

#[test]
#[ignore = "needs the publishers' files, in DUTYREF_TEST_DATA"]
fn a_navy_code_of_four_letters_is_an_nec() {
    let home = Home::real();
    assert_eq!(look_up_in(home, "MMDV", json!({}))["results"][0]["code_system"], "nec");
}
