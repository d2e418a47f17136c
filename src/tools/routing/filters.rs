//! The service, category and date that a sentence gives for its codes.

use super::codes::Mentions;
use super::cues::{CUES, says};
use super::sentence::Sentence;
use crate::Result;
use crate::crosswalk::{AsOf, CodeFilter, CodeStatus, Crosswalk, Month, PersonnelCategory};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// "Warrant officer" and "petty officer" must be tried before "officer".
const CATEGORIES: [PersonnelCategory; 3] =
    [PersonnelCategory::WarrantOfficer, PersonnelCategory::Enlisted, PersonnelCategory::Officer];

/// A service or category that doesn't fit the codes is about something else, as in "a 31B who would be a police officer".
pub fn given(sentence: &Sentence, mentions: &Mentions, crosswalk: Crosswalk) -> Result<CodeFilter> {
    let best_statuses = |filter: &CodeFilter| -> Result<Vec<Option<CodeStatus>>> {
        let best = |typed: &String| {
            Ok(crosswalk.look_up(typed, filter)?.rows.iter().map(|row| row.status).min())
        };
        mentions.typed.iter().map(best).collect()
    };
    let mut filter = CodeFilter { service: sentence.service(), ..CodeFilter::default() };
    if best_statuses(&filter)?.contains(&None) {
        filter.service = None;
    }
    let personnel_category =
        CATEGORIES.into_iter().find(|category| says(category.as_str(), sentence.text));
    if personnel_category.is_some()
        && best_statuses(&CodeFilter { personnel_category, ..filter })? == best_statuses(&filter)?
    {
        filter.personnel_category = personnel_category;
    }
    let is_code =
        |at: usize| mentions.places.iter().any(|place| sentence.words[*place].span.contains(&at));
    let mut dates = CUES["date"]
        .captures_iter(sentence.text)
        .filter(|date| !is_code(date.get_match().end() - 1));
    Ok(CodeFilter { as_of: dates.find_map(|date| read_date(&date)), ..filter })
}

/// A decade stands for its middle year.
fn read_date(date: &regex::Captures) -> Option<AsOf> {
    let number = |names: &[&str]| {
        names.iter().find_map(|name| date.name(name)?.as_str().parse::<u32>().ok())
    };
    let word = |name| date.name(name).map(|word| word.as_str().to_lowercase());
    let short = number(&["short", "clipped", "tens"])
        .map(|year| year + if year < 40 { 2000 } else { 1900 });
    let mut year = number(&["year"]).or(short)?;
    match word("bound").as_deref() {
        Some("before" | "pre") => year -= 1,
        Some(_) => year += 1,
        None if word("decade").or(word("tens")).is_some() => year += 5,
        None => {}
    }
    let named = (1..).zip(MONTHS).find(|(_, name)| word("month").as_deref() == Some(name));
    match named.map(|(month, _)| month).or(number(&["leading", "trailing"])) {
        Some(month) => Some(Month(year * 100 + month).into()),
        None => year.to_string().parse().ok(),
    }
}
