//! Outcomes, dates, descriptions and the reverse look-up.

use dutyref::base::reply::Source;
use dutyref::crosswalk::{CodeFilter, Crosswalk, LocalRow, PersonnelCategory, Service};
use serde_json::{Value, json};

use super::{look_up, look_up_in, look_up_with};
use crate::support::{Home, Sources, assert_has, each, notes};

fn army(code: &str, as_of: Option<&str>) -> Value {
    look_up_with(code, json!({"service": "army", "personnel_category": "enlisted", "as_of": as_of}))
}

#[test]
fn each_outcome_has_its_code() {
    let expected = [
        ("68W", "matched"),
        ("0840", "ambiguous"),
        ("3D052", "obsolete_only"),
        ("001854", "unmapped"),
        ("11B", "military_only"),
        ("ZZZ99", "not_found"),
    ];
    for (code, outcome) in expected {
        assert_eq!(look_up(code)["outcome"], outcome, "{code}");
    }
}

#[test]
fn a_row_carries_its_layer_source_and_occupations() {
    let row = &Home::shared().json(&["lookup", "68W", "--service", "U.S. Army"])["results"][0];
    assert_eq!(
        (&row["layer"], &row["source"]["name"]),
        (&json!("crosswalk"), &json!("DMDC MOC crosswalk"))
    );
    assert_eq!(
        (&row["code_system"], &row["status"], &row["start"]),
        (&json!("mos"), &json!("active"), &json!("2006-04"))
    );
    assert_eq!(row["occupations"][0]["onet_code"], "29-2043.00");
}

#[test]
fn an_ambiguous_code_names_the_argument_that_settles_it() {
    for (code, argument) in [("0840", "service"), ("92A", "personnel_category")] {
        let settled_by = &look_up(code)["codes"][0]["settled_by"];
        assert_eq!(settled_by["argument"], argument);
        for choice in settled_by["choices"].as_array().unwrap() {
            let settled = look_up_with(code, json!({argument: choice["value"]}));
            assert_ne!(settled["outcome"], "ambiguous");
            assert_eq!(settled["results"][0]["military_title"], choice["military_title"]);
        }
    }
}

#[test]
fn one_job_under_several_services_or_levels_is_not_ambiguous() {
    for code in ["IT", "BM", "3P051", "3P0X1"] {
        assert_eq!(look_up(code)["outcome"], "matched", "{code}");
    }
}

#[test]
fn a_limit_cuts_the_rows_but_not_the_outcome() {
    let reply = look_up_with("0840", json!({"limit": 1}));
    assert_eq!((&reply["outcome"], &reply["truncated"]), (&json!("ambiguous"), &json!(true)));
}

#[test]
fn a_date_picks_what_the_code_meant_then() {
    assert_eq!(each(&army("91B", Some("1995")), "military_title"), ["Medical Specialist"]);
    assert_eq!(each(&army("91B", Some("2015-06")), "military_title"), ["Wheeled Vehicle Mechanic"]);
    assert_eq!(army("91B", Some("1995"))["outcome"], "matched");
    assert_eq!(each(&army("91B (1995)", None), "military_title"), ["Medical Specialist"]);
}

#[test]
fn with_no_date_older_meanings_follow_and_a_note_asks_for_one() {
    let reply = army("91B", None);
    assert_eq!(each(&reply, "status"), ["active", "obsolete"]);
    assert_has(notes(&reply), "Medical Specialist (1992 to 2001)");
}

#[test]
fn a_date_that_no_row_covers_gets_the_periods() {
    let reply = army("91B", Some("2005"));
    assert_eq!(reply["outcome"], "not_found");
    assert_has(notes(&reply), "1992-05 to 2001-04");
    assert_has(Home::shared().fails(&["lookup", "91B", "--as-of", "1995-13"]), "as_of");
}

#[test]
fn a_code_of_another_service_is_only_a_note() {
    let reply = look_up_with("68W", json!({"service": "USMC"}));
    assert!(each(&reply, "military_code").is_empty());
    assert_has(notes(&reply), "Army enlisted MOS");
}

#[test]
fn successors_stand_beside_the_results_as_inferences() {
    for (code, relation, other) in [
        ("8404", "successor", "L03A"),
        ("L03A", "predecessor", "8404"),
        ("91W", "successor", "68W"),
    ] {
        let reply = look_up(code);
        assert_eq!(
            (&reply["inferred"][0]["relation"], &reply["inferred"][0]["military_code"]),
            (&json!(relation), &json!(other))
        );
        assert!(!each(&reply, "military_code").contains(&other));
    }
}

#[test]
fn a_description_follows_its_job_through_a_new_title_but_not_to_a_reused_code() {
    let sources = Sources::copied();
    let home = Home::empty();
    home.ok(&["import", &sources.path("crosswalk.csv"), &sources.path("duty-descriptions.csv")]);
    let described = |code, as_of: Option<&str>| {
        let more = json!({"service": "army", "personnel_category": "enlisted", "as_of": as_of});
        look_up_in(&home, code, more)["descriptions"][0].clone()
    };
    assert_eq!(described("68W", None)["title"], "Health Care Specialist");
    assert_eq!(described("68W", None)["layer"], "reference_passage");
    assert_eq!(described("91B", None)["title"], "Wheeled Vehicle Repairer");
    assert_ne!(described("91B", Some("1995"))["text"], described("91B", None)["text"]);
    assert_eq!(described("35F", Some("1970")), Value::Null);
    // With no O*NET, DMDC's own titles are shown.
    assert_eq!(
        look_up_in(&home, "68W", json!({}))["results"][0]["occupations"][0]["civilian_title"],
        "Paramedics"
    );
    assert_has(notes(&look_up_in(&home, "99Z", json!({}))), "no codes newer than that");
}

#[test]
fn with_no_crosswalk_a_note_says_how_to_get_one() {
    let (sources, home) = (Sources::copied(), Home::empty());
    home.ok(&["import", &sources.path("2010_to_2019.csv")]);
    assert_has(notes(&look_up_in(&home, "68W", json!({}))), "dutyref setup");
}

#[test]
fn an_occupation_lists_its_codes_a_page_at_a_time() {
    let page = |offset: usize, limit: usize| {
        Home::shared().tool(
            "list_military_codes",
            json!({"occupation": "33-3051.00", "offset": offset, "limit": limit}),
        )
    };
    let (all, first, second) = (page(0, 100), page(0, 3), page(3, 100));
    assert_eq!(
        [each(&first, "military_code"), each(&second, "military_code")].concat(),
        each(&all, "military_code")
    );
    assert_eq!(
        (&first["next_offset"], &first["truncated"], &second["next_offset"]),
        (&json!(3), &json!(true), &Value::Null)
    );
    assert!(each(&all, "layer").iter().all(|layer| *layer == "crosswalk"));
    assert_eq!(
        each(
            &Home::shared().json(&["codes", "paramedics", "--service", "army", "--as-of", "2020"]),
            "military_code"
        ),
        ["68W"]
    );
}

#[test]
fn local_rows_stand_beside_official_ones() {
    let local = |code: &str| LocalRow {
        source: Source::new("Library", "1"),
        service: Service::Army,
        personnel_category: PersonnelCategory::Enlisted,
        military_code: code.into(),
        military_title: "Drone Repairer".into(),
        start: None,
        onet_codes: vec!["49-3011.00".parse().unwrap()],
    };
    let (context, rows, any) =
        (Home::shared().context(), [local("15X"), local("68W")], CodeFilter::default());
    let crosswalk = Crosswalk::new(&context.release.db, &rows);
    let sources = |typed| {
        crosswalk
            .look_up(typed, &any)
            .unwrap()
            .rows
            .iter()
            .map(|row| row.source.name.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(sources("15x20"), ["Library"]);
    assert_eq!(sources("68W"), ["DMDC MOC crosswalk", "Library"]);
    assert_eq!(sources("drone repairer").len(), 2);
    assert!(
        crosswalk
            .linked_to(&rows[0].onet_codes[0], &any)
            .unwrap()
            .iter()
            .any(|row| row.military_code == "15X")
    );
}
