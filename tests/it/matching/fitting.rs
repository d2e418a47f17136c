use serde_json::{Value, json};

use super::{COOKS, DIESEL_MECHANICS};
use crate::support::{Home, assert_has};

const MILITARY: [(&str, &str); 5] = [
    ("I fixed HEMTT engines in the motor pool", DIESEL_MECHANICS),
    ("Rebuilt 9 diesel engs--trucks FMC", DIESEL_MECHANICS),
    ("I cooked chow in the DFAC", COOKS),
    ("Prepared 900 meals in the galley", COOKS),
    ("Welded armor plate on MRAPs", "51-4121.00"),
];
const CIVILIAN: [(&str, &str); 5] = [
    ("overhauling the diesel engines of buses", DIESEL_MECHANICS),
    ("cooking meals in a school cafeteria", COOKS),
    ("writing and testing software", "15-1252.00"),
    ("operating a tower crane", "53-7021.00"),
    ("joining metal parts by welding", "51-4121.00"),
];

fn write_set(home: &Home, name: &str, duties: &[(&str, &str)]) {
    let queries = (0..)
        .zip(duties)
        .map(|(id, (text, _))| format!("{}\n", json!({"_id": format!("q{id}"), "text": text})));
    let judgments = (0..).zip(duties).map(|(id, (_, code))| format!("q{id}\t{code}\t1\n"));
    home.write(format!("{name}/queries.jsonl"), queries.collect::<String>());
    home.write(
        format!("{name}/qrels/test.tsv"),
        format!("query-id\tcorpus-id\tscore\n{}", judgments.collect::<String>()),
    );
}

fn home_with_sets() -> Home {
    let home = Home::sample();
    write_set(&home, "military", &MILITARY);
    write_set(&home, "civilian", &CIVILIAN);
    let chat =
        ["good night", "nice weather", "who won the game?", "happy birthday", "see you soon"];
    home.write("chat.jsonl", chat.map(|text| json!({"text": text}).to_string()).join("\n"));
    home
}

const FIT: [&str; 7] =
    ["fit", "--military", "military", "--civilian", "civilian", "--off-topic", "chat.jsonl"];

#[test]
fn writes_weights_of_the_built_in_form_and_cross_validates_them() {
    let home = home_with_sets();
    let fitted = home.json(&[&FIT[..], &["--out", "weights.json", "--ablate"]].concat());
    let written: Value =
        serde_json::from_slice(&std::fs::read(home.path().join("weights.json")).unwrap()).unwrap();
    let built_in: Value = serde_json::from_str(include_str!("../../../data/weights.json")).unwrap();
    let signals = |weights: &Value| {
        weights["military"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(signals(&written), signals(&built_in));
    assert_eq!(fitted["trials"].as_array().unwrap().len(), 1 + signals(&written).len());

    let figure = |set: usize, name| fitted["trials"][0]["figures"][set][name].as_f64().unwrap();
    assert!(figure(0, "mrr_at_10") > 0.7 && figure(1, "mrr_at_10") > 0.7, "{fitted}");
    assert!(figure(2, "matched") < figure(1, "matched"));
}

#[test]
fn names_what_is_wrong_with_a_set() {
    let home = home_with_sets();
    write_set(&home, "civilian", &CIVILIAN[..2]);
    assert_has(home.fails(&FIT), "civilian has fewer than 5 texts");
    write_set(&home, "civilian", &CIVILIAN.map(|(text, _)| (text, "doc7")));
    assert_has(home.fails(&FIT), "civilian: \"doc7\" is judged");
    write_set(&home, "civilian", &CIVILIAN.map(|(text, _)| (text, "99-9999.00")));
    assert_has(home.fails(&FIT), "none of the occupations that civilian names");
    home.write("chat.jsonl", "{\"text\": \"hi\"}\nhello");
    assert_has(home.fails(&FIT), "line 2");
}
