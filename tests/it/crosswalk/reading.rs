//! Codes as people write them.

use dutyref::crosswalk::{CodeFilter, Crosswalk};
use serde_json::json;

use super::{look_up, look_up_with};
use crate::support::{Home, assert_has, each, notes};

/// Each is what was typed, and the codes of its first rows.
#[track_caller]
fn assert_read(cases: &[(&str, &[&str])]) {
    for (typed, expected) in cases {
        let reply = look_up(typed);
        let mut codes = each(&reply, "military_code");
        codes.dedup();
        assert!(codes.starts_with(expected), "{typed:?} gave {codes:?}");
    }
}

#[test]
fn army_suffixes_are_read_and_named() {
    let forms = ["11C30", "11c3o", "11C 3V", "11C-20", "11C2PB4", "11C B4", "11C2OYYGM", "11Cs"];
    assert_read(&forms.map(|typed| (typed, &["11C"][..])));
    assert_read(&[("11A00", &["11A"]), ("153AP", &["153A"])]);
    assert_eq!(
        look_up("11B2PB4")["results"][0]["read_as"],
        "11B, skill level 2, parachutist (SQI P), sniper (ASI B4)"
    );
    assert_eq!(look_up("19K10 M1 ARMOR CREWMAN")["results"][0]["read_as"], "19K, skill level 1");
}

#[test]
fn a_skill_level_rules_out_the_officer_code() {
    assert_eq!(each(&look_up("92A30"), "personnel_category"), ["enlisted"]);
    assert_eq!(each(&look_up("92A00"), "personnel_category"), ["officer"]);
}

#[test]
fn spoken_and_spaced_codes_are_put_together() {
    assert_read(&[
        ("88 Mike", &["88M"]),
        ("sixty-eight whiskey", &["68W"]),
        ("nineteen delta two zero", &["19D"]),
        ("oh three thirty-one", &["0331"]),
        ("4N0 71", &["4N071"]),
        ("GM 2", &["GM"]),
    ]);
}

#[test]
fn air_force_levels_prefixes_and_shredouts_are_read() {
    assert_read(&[
        ("1d7x1", &["1D731", "1D751", "1D771"]),
        ("3P0X1A", &["3P051A"]),
        ("2A353", &["2A353M"]),
        ("K3P071", &["3P071"]),
        ("3PO71", &["3P071"]),
    ]);
    assert_has(
        look_up("K3P071")["results"][0]["read_as"].as_str().unwrap(),
        "instructor (prefix K)",
    );
    assert_has(look_up("4N071Z")["results"][0]["read_as"].as_str().unwrap(), "without shredout Z");
}

#[test]
fn a_lost_leading_zero_is_said_openly() {
    for typed in ["331", "331.0"] {
        assert_eq!(
            look_up(typed)["results"][0]["read_as"],
            "0331, taking 331 to have lost a leading zero"
        );
    }
}

#[test]
fn ratings_are_read_with_grades_insignia_and_necs() {
    assert_read(&[
        ("GM1", &["GM"]),
        ("macs", &["MA"]),
        ("ADAN", &["AD"]),
        ("AMTCM", &["AMT"]),
        ("MA2 (EXW/SW)", &["MA"]),
        ("EM(NUC)", &["EM(NUC)"]),
        ("HM3/L03A", &["HM", "L03A"]),
        ("HM8404", &["HM", "8404"]),
        ("1115", &["111"]),
        ("111X", &["111"]),
    ]);
}

#[test]
fn labels_ranks_and_transcript_ids_are_seen_through() {
    assert_read(&[
        ("PMOS: 42A", &["42A"]),
        ("MOS42A", &["42A"]),
        ("SGT, E-5, 42A", &["42A"]),
        ("MCE-0331-002", &["0331"]),
        ("NER-GM-004", &["GM"]),
        ("Hospital Corpsman (HM)", &["HM"]),
    ]);
    assert_eq!(each(&look_up("NEC 0311"), "service"), ["navy"]);
    assert_eq!(each(&look_up("Coast Guard BM2"), "service"), ["coast_guard"]);
    assert_eq!(each(&look_up("GS-0840"), "code_system"), ["opm_series"]);
}

#[test]
fn each_code_of_a_dd_214_gets_its_own_outcome() {
    let reply = look_up(
        "19D2O CAVALRY SCOUT--4 YRS-11 MOS//15T10 00 UH-60 HELICOPTER REPAIRER - 2 YRS 0 MOS//NOTHING FOLLOWS",
    );
    assert_eq!(each(&reply, "military_code"), ["19D", "15T"]);
    assert_eq!(
        (&reply["outcome"], &reply["codes"][1]["outcome"]),
        (&json!("military_only"), &json!("matched"))
    );
    assert_eq!(look_up("68W, 99Z")["codes"][1]["outcome"], "not_found");
}

#[test]
fn the_title_beside_a_reused_code_picks_its_job() {
    assert_eq!(
        each(&look_up("91B10 MEDICAL SPECIALIST 3 YRS"), "military_title"),
        ["Medical Specialist"]
    );
}

#[test]
fn ranks_equipment_and_course_ids_are_not_codes() {
    for typed in [
        "E5",
        "e-7",
        "O3",
        "CW2",
        "GySgt",
        "Staff Sergeant",
        "GS-12",
        "MK-19",
        "C-130",
        "RE-1",
        "N/A",
        "MC-3531-0105",
        "68W99",
    ] {
        let reply = look_up(typed);
        assert_eq!(
            (&reply["outcome"], &reply["results"]),
            (&json!("not_found"), &json!([])),
            "{typed}"
        );
    }
    assert_has(notes(&look_up("E5")), "pay grade");
    assert!(!each(&look_up_with("E5", json!({"code_system": "asi"})), "military_code").is_empty());
}

#[test]
fn false_friends_never_lead() {
    assert_read(&[("11B2P", &["11B", "11B2P"])]);
    assert!(each(&look_up("BM3"), "military_code").iter().all(|code| *code == "BM"));
    assert_has(notes(&look_up("BM3")), "Navy officer AQD");
    assert_read(&[("B4", &["B4"]), ("NA", &["NA"])]);
}

#[test]
fn a_military_title_finds_its_codes() {
    assert_read(&[
        ("combat medic", &["68W"]),
        ("Corpsmen", &["HM"]),
        ("marine military police", &["5811"]),
    ]);
}

#[test]
fn a_near_miss_is_suggested_and_never_returned() {
    for (typed, meant) in [("86W", "68W"), ("3P052", "3P051"), ("cavalery scout", "19D")] {
        let reply = look_up(typed);
        assert_eq!(reply["results"], json!([]));
        assert_has(notes(&reply), &format!("Did you mean: {meant}"));
    }
}

#[test]
fn codes_and_titles_are_completed() {
    let context = Home::shared().context();
    let completed = |typed| {
        let rows = Crosswalk::new(&context.release.db, &[])
            .completions(typed, &CodeFilter::default(), 2)
            .unwrap();
        rows.into_iter().map(|row| row.military_code).collect::<Vec<_>>()
    };
    assert_eq!(completed("19"), ["19D", "19K"]);
    assert_eq!(completed("combat med"), ["68W"]);
}
