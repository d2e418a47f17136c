//! Any tool's reply, laid out from its JSON, so that the terminal shows nothing that the API doesn't.

use serde_json::Value;

use super::json::{joined, list, text};
use super::{Screen, Tone, cards};

pub fn reply(screen: &mut Screen, reply: &Value) {
    screen.item(0, "Outcome: ", Tone::Heading, text(&reply["outcome"]));
    for (label, about) in how_it_was_read(reply).into_iter().filter(|(_, about)| !about.is_empty())
    {
        screen.item(0, label, Tone::Faint, about);
    }
    section(screen, "Duties", &reply["duties"], |screen, duty| {
        let leads =
            joined(list(&duty["occupations"]).iter().map(|lead| text(&lead["title"]).into()), "; ");
        screen.item(2, &format!("{}. ", duty["number"]), Tone::Plain, text(&duty["text"]));
        screen.line(5, Tone::Faint, if leads.is_empty() { text(&duty["outcome"]) } else { &leads });
    });
    for field in ["results", "candidates", "descriptions"] {
        list(&reply[field]).iter().for_each(|result| cards::card(screen, result));
    }
    section(
        screen,
        "Leads: suggested by the references, not recorded links",
        &reply["leads"],
        cards::card,
    );
    section(screen, "Inferred, not recorded", &reply["inferred"], |screen, inference| {
        let [relation, of, code, title, years, basis] =
            ["relation", "of", "military_code", "military_title", "years", "basis"]
                .map(|field| text(&inference[field]));
        screen.item(
            2,
            "- ",
            Tone::Plain,
            format!("Likely {relation} of {of}: {code} {title}, {years} ({basis})"),
        );
    });

    screen.gap();
    if let Some(offset) = reply["next_offset"].as_u64() {
        screen.line(
            0,
            Tone::Faint,
            format!("There are {} in all. --offset {offset} shows the next.", reply["total"]),
        );
    } else if reply["truncated"] == true {
        screen.line(0, Tone::Faint, "There are more results. --limit shows up to 100.");
    }
    list(&reply["notes"]).iter().for_each(|note| screen.item(0, "Note: ", Tone::Note, text(note)));
}

fn how_it_was_read(reply: &Value) -> [(&'static str, String); 4] {
    let meaning = |term: &Value| match text(&term["meaning"]) {
        "" => format!("{} (ignored)", text(&term["written"])),
        meaning => format!("{} = {meaning}", text(&term["written"])),
    };
    let several = Some(list(&reply["codes"])).filter(|codes| codes.len() > 1).unwrap_or_default();
    let job = &reply["military_job"];
    [
        ("Route: ", joined(["route", "why"].map(|field| text(&reply[field]).into()), ". ")),
        (
            "Codes: ",
            joined(
                several
                    .iter()
                    .map(|code| format!("{} {}", text(&code["code"]), text(&code["outcome"]))),
                ", ",
            ),
        ),
        (
            "For: ",
            joined(
                ["service", "military_code", "military_title"]
                    .map(|field| text(&job[field]).into()),
                " ",
            ),
        ),
        ("Read as: ", joined(list(&reply["reading"]["terms"]).iter().map(meaning), "; ")),
    ]
}

fn section(
    screen: &mut Screen,
    heading: &str,
    entries: &Value,
    lay_out: impl Fn(&mut Screen, &Value),
) {
    if !list(entries).is_empty() {
        screen.gap();
        screen.line(0, Tone::Heading, heading);
        list(entries).iter().for_each(|entry| lay_out(screen, entry));
    }
}
