mod comparing;
mod datasets;
mod metrics;
mod ranking;
mod runs;

use serde_json::{Value, json};

use crate::support::Home;

/// JSON lines of ids and texts.
fn json_lines(entries: &[(&str, &str)]) -> String {
    entries.iter().map(|(id, text)| format!("{}\n", json!({"_id": id, "text": text}))).collect()
}

/// A home with no release, whose folder `set` is a small dataset in BEIR's layout.
/// The first two queries share words with their documents, and the third only its meaning.
fn with_corpus() -> Home {
    let home = Home::empty();
    let corpus = [
        ("bread", "Knead the dough and bake the loaf in a hot oven."),
        ("tides", "The moon pulls the ocean, so the tide rises twice a day."),
        ("vet", "A veterinarian treats ill dogs and cats."),
    ];
    let queries = [("1", "bake a loaf"), ("2", "why the tide rises"), ("3", "sick puppy doctor")];
    home.write("set/corpus.jsonl", json_lines(&corpus));
    home.write("set/queries.jsonl", json_lines(&queries));
    home.write(
        "set/qrels/test.tsv",
        "query-id\tcorpus-id\tscore\n1\tbread\t1\n2\ttides\t2\n3\tvet\t1\n",
    );
    home
}

#[track_caller]
fn mean(report: &Value, run: &str, metric: &str) -> f64 {
    let run = report["runs"].as_array().unwrap().iter().find(|it| it["name"] == run);
    let mean = run.and_then(|run| run["metrics"][metric]["mean"].as_f64());
    mean.unwrap_or_else(|| panic!("no such run or metric in {report}"))
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}
