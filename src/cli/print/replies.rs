//! Any tool's reply, laid out from its JSON, so that the terminal shows nothing that the API doesn't.

use serde_json::Value;

use super::{Screen, Tone, occupation};

pub fn reply(screen: &mut Screen, reply: &Value) {
    screen.line(0, Tone::Heading, format!("Outcome: {}", text(&reply["outcome"])));
    for result in list(&reply["results"]) {
        screen.gap();
        card(screen, result);
    }
    screen.gap();
    for note in list(&reply["notes"]) {
        screen.item(0, "Note: ", Tone::Note, text(note));
    }
}

fn card(screen: &mut Screen, result: &Value) {
    let tone = match text(&result["layer"]) {
        "crosswalk" => Tone::Crosswalk,
        "case_evidence" => Tone::Evidence,
        _ => Tone::Reference,
    };
    screen.line(
        0,
        tone,
        format!(
            "[{}] {} {}",
            text(&result["layer"]),
            text(&result["onet_code"]),
            text(&result["title"])
        ),
    );
    screen.line(2, Tone::Plain, text(&result["text"]));
    occupation::requirements(screen, result);
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
