//! Figures and names as a page words them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::Error;
use crate::base::text::thousands;
use crate::references::labor_market::{Wage, Wages};
use crate::release::sample;

/// What a tool's notes tell programs, and beside it what a person at a page does for the same end.
static REWORDINGS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let compile = |(pattern, words)| (Regex::new(pattern).expect("sound"), words);
    pairs(include_str!("rewordings.tsv")).map(compile).collect()
});
/// What a page says after a form has worked, by the key that stands in its address.
const CONFIRMATIONS: &str = include_str!("confirmations.tsv");

static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new("`([a-z_]+)`").expect("sound"));

/// A note or refusal without the names of tools and arguments.
fn for_people(message: &str) -> String {
    let reword = |message: String, (pattern, words): &(Regex, &str)| {
        pattern.replace_all(&message, *words).into()
    };
    let message = REWORDINGS.iter().fold(message.to_owned(), reword);
    let message = ARGUMENT.replace_all(&message, |name: &Captures| name[1].replace('_', " "));
    capitalized(message.replace('`', ""))
}

pub fn refusal(error: &Error) -> String {
    for_people(&error.public_message())
}

/// A reply's notes, without the one that the sample's banner stands for.
pub fn notes(notes: &[String]) -> Vec<String> {
    notes.iter().filter(|note| *note != sample::NOTICE).map(|note| for_people(note)).collect()
}

pub fn confirmation(key: &str) -> Option<&'static str> {
    pairs(CONFIRMATIONS).find(|(other, _)| *other == key).map(|(_, message)| message)
}

fn pairs(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().map(|line| line.split_once('\t').unwrap_or((line, "")))
}

/// "1 task", "2 tasks".
pub fn count(count: impl ToString, noun: &str) -> String {
    let count = thousands(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A name from JSON as a label: `rater_attested` is "Rater attested".
pub fn label(name: impl ToString) -> String {
    capitalized(name.to_string().replace('_', " "))
}

fn capitalized(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

pub fn wage(wage: &Wage) -> String {
    match wage {
        Wage::Dollars(dollars) => format!("${}", thousands(dollars)),
        Wage::TopCoded => "Above what BLS reports".into(),
        Wage::Suppressed => "Not published".into(),
    }
}

/// From the 10th percentile to the 90th.
pub fn wage_range(wages: &Wages) -> String {
    match (&wages.percentile_10, &wages.percentile_90) {
        (low @ Wage::Dollars(_), high @ Wage::Dollars(_)) => {
            format!("8 in 10 earn {} to {}", wage(low), wage(high))
        }
        (low @ Wage::Dollars(_), _) => format!("9 in 10 earn over {}", wage(low)),
        _ => "BLS publishes no range".into(),
    }
}

pub fn change(percent: &f64) -> String {
    format!("{percent:+.1}%").replace('-', "−")
}

/// O*NET follows each level's name with a long definition.
pub fn education_level(level: &str) -> &str {
    level.split(" - ").next().and_then(|name| name.split(" (").next()).unwrap_or(level)
}

/// A JSON value with no quotes around a string, and nothing for null.
pub fn plain(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
