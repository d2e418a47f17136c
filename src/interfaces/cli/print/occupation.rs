//! What a role requires.

use serde_json::Value;

use super::json::{list, text};
use super::{Screen, Tone};
use crate::base::text::thousands;

/// `--json` has the rest of each list.
const SHOWN: usize = 10;

pub(super) fn requirements(screen: &mut Screen, occupation: &Value) {
    let name = |entry: &Value| text(&entry["name"]).to_owned();
    let rated = |entry: &Value| {
        format!("{} ({:.1})", name(entry), entry["importance"].as_f64().unwrap_or_default())
    };
    let share = |entry: &Value| {
        format!(
            "{:.0}% {}",
            entry["percent"].as_f64().unwrap_or_default(),
            level_name(text(&entry["level"]))
        )
    };
    let related =
        |entry: &Value| format!("{} {}", text(&entry["onet_code"]), text(&entry["title"]));
    let joined = |field: &str, show: &dyn Fn(&Value) -> String| {
        list(&occupation[field]).iter().take(SHOWN).map(show).collect::<Vec<_>>().join("; ")
    };

    if let tasks @ [_, ..] = list(&occupation["tasks"]) {
        heading(screen, "Tasks of the role");
        tasks.iter().for_each(|task| screen.item(4, "- ", Tone::Plain, text(&task["text"])));
    }
    let sections = [
        ("Preparation", name(&occupation["job_zone"])),
        ("Education that new hires need", joined("education", &share)),
        ("Skills, by importance out of 5", joined("skills", &rated)),
        ("Knowledge, by importance out of 5", joined("knowledge", &rated)),
        ("Software", joined("software", &name)),
        ("Also called", joined("job_titles", &|title| text(title).into())),
        ("Related occupations", joined("related_occupations", &related)),
        ("Wages", wages(&occupation["wages"]).unwrap_or_default()),
        ("Outlook", outlook(&occupation["outlook"]).unwrap_or_default()),
    ];
    for (title, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        heading(screen, title);
        screen.line(4, Tone::Plain, body);
    }
}

fn heading(screen: &mut Screen, title: &str) {
    screen.gap();
    screen.line(2, Tone::Heading, title);
}

/// O*NET follows a level's name with its definition.
fn level_name(level: &str) -> &str {
    level.split(" - ").next().unwrap_or(level)
}

fn wages(wages: &Value) -> Option<String> {
    let figure = |field: &str| {
        wages[field].as_u64().map_or_else(
            || text(&wages[field]).replace('_', "-"),
            |dollars| format!("${}", thousands(dollars)),
        )
    };
    let (low, median, high) = (figure("percentile_10"), figure("median"), figure("percentile_90"));
    Some(format!("Median {median} a year; 10th percentile {low}; 90th {high}. {}", credit(wages)?))
}

fn outlook(outlook: &Value) -> Option<String> {
    let (growth, openings) =
        (outlook["growth_percent"].as_f64()?, outlook["yearly_openings"].as_u64()?);
    Some(format!(
        "{growth:+.1}% jobs, with {} openings a year. {}",
        thousands(openings),
        credit(outlook)?
    ))
}

fn credit(figures: &Value) -> Option<String> {
    let source = &figures["source"];
    Some(format!(
        "({}, {}, for {})",
        source["name"].as_str()?,
        text(&source["version"]),
        text(&figures["soc_title"])
    ))
}
