//! `dutyref eval agent`.

use serde_json::{Value, json};

use super::provider::{Turn, say};
use super::{Desk, paramedics};
use crate::agents::column;
use crate::support::{Run, assert_has};

#[test]
fn tool_choice_arguments_and_rows_are_compared() {
    let desk = Desk::new("", "");
    let line = json!({"question": "What do paramedics do?", "tool": "get_occupation", "arguments": {"occupation": "paramedics"}});
    let file = desk.home.write(
        "questions.jsonl",
        format!("\u{feff}{line}\r\n\r\n{line}\n{line}\n{{\"text\": \"What does 68W map to?\"}}"),
    );
    let by_code = Turn::Call("get_occupation", json!({"occupation": "29-2043.00"}));
    let search = Turn::Call("search_references", json!({"query": "paramedics"}));
    desk.provider.will([
        paramedics(),
        say("Care."),
        by_code,
        say("Care."),
        search,
        say("Care."),
        say("Try 11-1011.00."),
    ]);
    let ended = Run::of(&mut desk.command(&["--json", "eval", "agent", &file]), "");
    let report: Value = serde_json::from_str(&ended.stdout).expect(&ended.stderr);
    let agreements = json!(column(&report["trials"], "agreement"));
    assert_eq!(column(&agreements, "tool"), [true, true, false, true]);
    assert_eq!(column(&agreements, "chosen_by_model"), [true, true, false, false]);
    assert_eq!(json!(column(&agreements, "arguments")), json!([true, false, false, null]));
    assert_eq!(column(&agreements, "rows"), [true, true, false, true]);
    assert_eq!(report["summary"]["same_arguments"], json!({"count": 1, "of": 3}));
    assert_eq!(report["summary"]["with_sentences_withheld"]["count"], 1);
}

#[test]
fn a_bad_line_is_named_before_the_model_is_asked() {
    let desk = Desk::new("", "");
    for (line, cause) in [
        ("What is 68W?", "line 2: it should be a JSON object"),
        (r#"{"question": "Hi", "tool": "ask"}"#, "line 2: give both"),
        (
            r#"{"question": "Hi", "tool": "get_occupation", "arguments": {}}"#,
            "question 2: `occupation` is required",
        ),
    ] {
        let file = desk
            .home
            .write("questions.jsonl", format!("{{\"question\": \"What is 68W?\"}}\n{line}"));
        assert_has(Run::of(&mut desk.command(&["eval", "agent", &file]), "").stderr, cause);
    }
    assert!(desk.provider.requests().is_empty());
}
